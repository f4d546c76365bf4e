import unittest
from datetime import date, timedelta

from stockroom import (
    Item,
    Kind,
    StateError,
    Warehouse,
)


def day(number):
    return date(2030, 1, 1) + timedelta(days=number)


class Site(unittest.TestCase):
    def setUp(self):
        self.w = Warehouse(day(0))
        self.w.bins.add("A-1-1")
        self.w.bins.add("A-2-1")
        self.w.bins.add("C-1-1", Kind.BULK)
        self.w.bins.add("C-2-1", Kind.BULK)
        self.w.bins.add("Q-1-1", Kind.QUARANTINE)
        self.tea = self.w.add_item(Item("TEA", 100, price=250))
        self.tea.define_unit("box", 6)
        self.jam = self.w.add_item(Item("JAM", 500, price=310, shelf_life=20))
        self.jam.define_unit("tray", 10)

    def stock(self, code, quantity, into="A-1-1", sku="TEA", **details):
        return self.w.receive(code, sku, quantity, into=into, **details)

    def order(self, number, quantity, sku="TEA", **terms):
        order = self.w.open_order(number, **terms)
        order.add(sku, quantity)
        return order

    def reserved(self, number, quantity, sku="TEA", **terms):
        order = self.order(number, quantity, sku, **terms)
        self.w.reservations.reserve(order)
        return order

    def fulfil(self):
        self.w.reservations.reserve_all()
        wave = self.w.waves.plan()
        for task in wave.tasks:
            wave.confirm(task)
        return wave.ship()

    def entries(self):
        return [(entry.reason, entry.bin, entry.lot, entry.change) for entry in self.w.journal]


class PlanTest(Site):
    def test_nothing_ready(self):
        self.order("O1", 1)
        self.assertIsNone(self.w.waves.plan())
        self.assertEqual(self.w.waves.history, [])

    def test_plan_takes_over_reservations(self):
        self.stock("L1", 10)
        placed = self.reserved("O1", 4)
        wave = self.w.waves.plan()
        line = placed.lines["TEA"]
        self.assertEqual(
            (wave.number, wave.state, wave.orders, placed.status),
            ("W1", "open", [placed], "picking"),
        )
        self.assertEqual(
            (line.reserved, line.picking, line.outstanding, self.w.available("TEA")), (0, 4, 0, 6)
        )

    def test_four_orders_by_default(self):
        self.stock("L1", 10)
        orders = [self.reserved(f"O{n}", 1) for n in range(5)]
        first, second = self.w.waves.plan(), self.w.waves.plan()
        self.assertEqual(
            (first.orders, second.orders, second.number), (orders[:4], orders[4:], "W2")
        )
        self.assertEqual(self.w.waves.history, [first, second])

    def test_order_limit(self):
        self.stock("L1", 10)
        self.reserved("O1", 1)
        urgent = self.reserved("O2", 1, priority=1)
        with self.assertRaises(ValueError):
            self.w.waves.plan(max_orders=0)
        self.assertEqual(self.w.waves.plan(max_orders=1).orders, [urgent])

    def test_heavy_order_is_skipped(self):
        self.stock("L1", 30)
        orders = [self.reserved(f"O{n}", size) for n, size in enumerate((4, 7, 6, 1))]
        self.assertEqual(self.w.waves.plan(max_weight=1000).orders, [orders[0], orders[2]])

    def test_default_weight_limit(self):
        self.w.add_item(Item("PIN", 1))
        self.stock("L1", 60_000, sku="PIN")
        orders = [self.reserved(f"O{n}", size, "PIN") for n, size in enumerate((49_999, 1, 1))]
        self.assertEqual(self.w.waves.plan().orders, orders[:2])

    def test_first_order_may_be_overweight(self):
        self.stock("L1", 30)
        first = self.reserved("O1", 20)
        self.reserved("O2", 1)
        self.assertEqual(self.w.waves.plan(max_weight=500).orders, [first])

    def test_only_reserved_weight_counts(self):
        self.stock("L1", 5)
        orders = [self.reserved("O1", 2), self.reserved("O2", 90)]
        self.assertEqual(self.w.waves.plan(max_weight=500).orders, orders)

    def test_short_complete_order_waits(self):
        self.stock("L1", 4)
        placed = self.reserved("O1", 4, partial=False)
        placed.add("TEA", 1)
        self.assertIsNone(self.w.waves.plan())

    def test_complete_order_is_planned(self):
        self.stock("L1", 4)
        placed = self.reserved("O1", 4, partial=False)
        self.assertEqual(self.w.waves.plan().orders, [placed])

    def test_held_lot_is_not_planned(self):
        lot = self.stock("L1", 4)
        self.reserved("O1", 4)
        lot.hold("audit")
        self.assertIsNone(self.w.waves.plan())

    def test_wave_omits_the_held_part(self):
        lot = self.stock("L1", 2)
        self.stock("L2", 9)
        self.reserved("O1", 5)
        lot.hold("damp")
        self.assertEqual(
            [task.label for task in self.w.waves.plan().tasks], ["A-1-1 TEA/L2: 3 each"]
        )

    def test_hold_keeps_one_order_out_of_the_wave(self):
        self.stock("L1", 2)
        lot = self.stock("J1", 3, sku="JAM")
        first = self.reserved("O1", 2)
        self.reserved("O2", 3, "JAM")
        lot.hold("label")
        self.assertEqual(self.w.waves.plan().orders, [first])

    def test_tasks_merge_orders(self):
        self.stock("L1", 20)
        self.reserved("O1", 5)
        self.reserved("O2", 9)
        self.assertEqual(
            [(task.label, task.quantity, task.picked) for task in self.w.waves.plan().tasks],
            [("A-1-1 TEA/L1: 2 box + 2 each", 14, None)],
        )

    def test_tasks_follow_route_then_lot(self):
        self.stock("L1", 1, "C-1-1")
        self.stock("L2", 1, "C-2-1")
        self.stock("L4", 1, expires=day(5))
        self.stock("L3", 1)
        self.reserved("O1", 4)
        self.assertEqual(
            [task.label[:12] for task in self.w.waves.plan().tasks],
            ["A-1-1 TEA/L3", "A-1-1 TEA/L4", "C-2-1 TEA/L2", "C-1-1 TEA/L1"],
        )

    def test_tasks_follow_a_changed_route(self):
        self.stock("L1", 1, "C-1-1")
        self.stock("L2", 1, "C-2-1")
        self.reserved("O1", 2)
        self.w.waves.plan().abort()
        self.w.bins.add("B-4-1")
        self.assertEqual([task.label[:5] for task in self.w.waves.plan().tasks], ["C-1-1", "C-2-1"])

    def test_picking_order_cannot_be_cancelled(self):
        self.stock("L1", 4)
        placed = self.reserved("O1", 4)
        self.w.waves.plan()
        self.assertEqual(self.w.advance(9), [])
        with self.assertRaisesRegex(StateError, "order O1 is picking"):
            placed.cancel()


class PickTest(Site):
    def test_confirm_removes_stock(self):
        self.stock("L1", 10)
        self.reserved("O1", 4)
        wave = self.w.waves.plan()
        wave.confirm(wave.tasks[0])
        self.assertEqual(
            (wave.pending, wave.tasks[0].picked, self.entries()[1:]),
            ([], 4, [("pick", "A-1-1", "L1", -4)]),
        )
        self.assertEqual((self.w.on_hand("TEA"), self.w.available("TEA")), (6, 6))

    def test_short_pick_writes_off_the_rest(self):
        self.stock("L1", 10)
        self.reserved("O1", 4)
        wave = self.w.waves.plan()
        wave.confirm(wave.tasks[0], 1)
        self.assertEqual(
            self.entries()[1:], [("pick", "A-1-1", "L1", -1), ("missing", "A-1-1", "L1", -3)]
        )
        self.assertEqual(self.w.available("TEA"), 6)

    def test_pick_range(self):
        self.stock("L1", 10)
        self.reserved("O1", 4)
        wave = self.w.waves.plan()
        with self.assertRaises(ValueError):
            wave.confirm(wave.tasks[0], 5)
        with self.assertRaises(ValueError):
            wave.confirm(wave.tasks[0], -1)
        self.assertEqual(wave.pending, wave.tasks)

    def test_task_is_confirmed_once(self):
        self.stock("L1", 10)
        self.reserved("O1", 4)
        wave = self.w.waves.plan()
        wave.confirm(wave.tasks[0], 0)
        with self.assertRaises(StateError):
            wave.confirm(wave.tasks[0])

    def test_ship_needs_every_task(self):
        self.stock("L1", 1)
        self.stock("L2", 1)
        self.reserved("O1", 2)
        wave = self.w.waves.plan()
        wave.confirm(wave.tasks[0])
        with self.assertRaises(StateError):
            wave.ship()
        with self.assertRaises(StateError):
            wave.abort()

    def test_ship_completes_the_order(self):
        self.stock("L1", 10)
        placed = self.order("O1", 4)
        self.w.advance()
        self.assertEqual(self.fulfil(), {"O1": 4})
        self.assertEqual(
            (placed.status, placed.shipped_on, placed.reserved_until), ("shipped", day(1), None)
        )

    def test_wave_ships_once(self):
        self.stock("L1", 10)
        self.order("O1", 4)
        self.fulfil()
        wave = self.w.waves.history[0]
        self.assertEqual(wave.state, "shipped")
        with self.assertRaises(StateError):
            wave.ship()

    def test_shortfall_hits_the_least_urgent(self):
        self.stock("L1", 10)
        low = self.reserved("O1", 4)
        self.reserved("O2", 5, priority=1)
        wave = self.w.waves.plan()
        wave.confirm(wave.tasks[0], 6)
        self.assertEqual(wave.ship(), {"O2": 5, "O1": 1})
        self.assertEqual(
            (low.status, low.lines["TEA"].outstanding, self.w.available("TEA")), ("open", 3, 1)
        )

    def test_empty_handed_order_has_not_shipped(self):
        lot = self.stock("L1", 3)
        placed = self.reserved("O1", 3)
        wave = self.w.waves.plan()
        wave.confirm(wave.tasks[0], 0)
        self.assertEqual(wave.ship(), {"O1": 0})
        self.assertEqual((placed.shipped_on, self.w.recall(lot)), (None, {}))

    def test_short_pick_is_made_up_from_the_same_bin(self):
        self.stock("J1", 12, sku="JAM")
        placed = self.reserved("O1", 7, "JAM")
        wave = self.w.waves.plan()
        wave.confirm(wave.tasks[0], 2)
        wave.ship()
        self.assertEqual(self.fulfil(), {"O1": 5})
        self.assertEqual((placed.status, self.w.on_hand("JAM")), ("shipped", 0))

    def test_back_order_ships_later(self):
        self.stock("L1", 3)
        placed = self.order("O1", 5)
        self.fulfil()
        self.stock("L2", 9)
        self.w.advance(6)
        self.assertEqual(self.fulfil(), {"O1": 2})
        self.assertEqual((placed.status, placed.shipped_on), ("shipped", day(6)))

    def test_one_shipped_line_is_not_enough(self):
        self.stock("L1", 3)
        placed = self.order("O1", 3)
        placed.add("JAM", 1)
        self.fulfil()
        self.assertEqual(placed.status, "open")


class AbortTest(Site):
    def test_abort_restores_reservations(self):
        self.stock("L1", 10)
        placed = self.reserved("O1", 4)
        wave = self.w.waves.plan()
        wave.abort()
        self.assertEqual(
            (wave.state, placed.status, placed.lines["TEA"].sources),
            ("aborted", "reserved", {("A-1-1", "L1"): 4}),
        )
        self.assertEqual(self.w.available("TEA"), 6)

    def test_aborted_wave_is_closed(self):
        self.stock("L1", 10)
        self.reserved("O1", 4)
        wave = self.w.waves.plan()
        wave.abort()
        with self.assertRaises(StateError):
            wave.abort()
        with self.assertRaises(StateError):
            wave.confirm(wave.tasks[0])

    def test_cancel_after_abort_frees_everything(self):
        self.stock("J1", 7, sku="JAM")
        placed = self.reserved("O1", 5, "JAM")
        self.w.waves.plan().abort()
        placed.cancel()
        self.assertEqual(self.w.available("JAM"), 7)

    def test_abort_keeps_the_deadline(self):
        self.stock("L1", 9)
        placed = self.reserved("O1", 2)
        self.w.waves.plan().abort()
        self.assertEqual(placed.reserved_until, day(3))
        self.assertEqual(self.w.advance(4), ["O1"])
        self.assertEqual(self.w.available("TEA"), 9)
