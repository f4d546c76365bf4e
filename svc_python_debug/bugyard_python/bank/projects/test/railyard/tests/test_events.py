import unittest

from railyard import (
    Event,
    EventBus,
)


class BusTestCase(unittest.TestCase):
    def setUp(self):
        self.bus = EventBus()
        self.seen = []

    def note(self, event):
        self.seen.append(event.subject)


class TestDelivery(BusTestCase):
    def test_event_fields(self):
        self.bus.subscribe(self.seen.append)
        self.bus.publish("bell", "box")
        self.assertEqual(self.seen, [Event(0, "bell", "box", "")])

    def test_only_chosen_kinds_are_delivered(self):
        self.bus.subscribe(self.note, "bell", "horn")
        self.bus.publish("horn", "a")
        self.bus.publish("lamp", "b")
        self.bus.publish("bell", "c")
        self.assertEqual(self.seen, ["a", "c"])

    def test_observers_hear_in_subscription_order(self):
        self.bus.subscribe(lambda event: self.seen.append("first"), "bell")
        self.bus.subscribe(self.note)
        self.bus.publish("bell", "second")
        self.assertEqual(self.seen, ["first", "second"])

    def test_unsubscribing_leaves_other_observers(self):
        self.bus.subscribe(self.note)
        self.bus.subscribe(lambda event: self.seen.append("other"))
        self.bus.unsubscribe(self.note)
        self.bus.publish("bell", "a")
        self.assertEqual(self.seen, ["other"])

    def test_nested_event_waits_its_turn(self):
        self.bus.subscribe(lambda event: self.bus.publish("echo", "reply"), "bell")
        self.bus.subscribe(self.note)
        self.bus.publish("bell", "call")
        self.assertEqual(self.seen, ["call", "reply"])

    def test_nested_events_keep_their_order(self):
        self.bus.subscribe(lambda event: self.bus.publish("echo", "one"), "bell")
        self.bus.subscribe(lambda event: self.bus.publish("echo", "two"), "bell")
        self.bus.subscribe(self.note, "echo")
        self.bus.publish("bell", "call")
        self.assertEqual(self.seen, ["one", "two"])

    def test_new_observer_starts_with_the_next_event(self):
        self.bus.subscribe(lambda event: self.bus.subscribe(self.note), "join")
        self.bus.publish("join", "a")
        self.bus.publish("bell", "b")
        self.assertEqual(self.seen, ["b"])

    def test_bus_survives_a_failing_observer(self):
        self.bus.subscribe(lambda event: int(event.subject), "number")
        self.bus.subscribe(self.note, "bell")
        with self.assertRaises(ValueError):
            self.bus.publish("number", "x")
        self.bus.publish("bell", "after")
        self.assertEqual(self.seen, ["after"])
