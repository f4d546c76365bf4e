import unittest

from railyard import (
    LayoutError,
    OperationError,
    RailwaySimulation,
    RouteRefusedError,
    Timetable,
    TrackLayout,
)


def build_layout():
    """Ash (A1, A2) - J - M - Birch (B1, B2) - Cedar (C1), and a siding from X to Y."""
    layout = TrackLayout()
    for name, length, station in [
        ("A2", 300, "Ash"),
        ("A1", 200, "Ash"),
        ("J", 100, None),
        ("M", 200, None),
        ("B1", 300, "Birch"),
        ("B2", 200, "Birch"),
        ("C1", 300, "Cedar"),
        ("X", 100, None),
        ("Y", 100, None),
    ]:
        layout.add_section(name, length, station=station)
    layout.add_points("PB", throw_ticks=1)
    layout.add_points("PA")
    layout.add_link("A1", "J", {"PA": "normal"})
    layout.add_link("A2", "J", {"PA": "reverse"})
    layout.add_link("M", "B1", {"PB": "reverse"})
    layout.add_link("M", "B2", {"PB": "normal"})
    for link in ["J M", "B1 C1", "B2 C1", "X Y"]:
        layout.add_link(*link.split())
    for section in ["M", "A1", "A2", "B1", "B2", "X"]:
        layout.add_signal("S" + section, section)
    for route in ["A1-J-M", "A2-J-M", "M-B1", "M-B2", "B1-C1", "B2-C1"]:
        layout.add_route(route, route.split("-"))
    layout.add_route("X-Y", ["X", "Y"], flank_points={"PA": "normal"})
    return layout


class SignalBoxTestCase(unittest.TestCase):
    def setUp(self):
        self.simulation = RailwaySimulation(build_layout(), Timetable())
        self.track = self.simulation.track
        self.points = self.simulation.points
        self.interlocking = self.simulation.interlocking

    def refusal_of(self, route_name):
        with self.assertRaises(RouteRefusedError) as caught:
            self.interlocking.request_route(route_name)
        return caught.exception.reason

    def history(self, kind, subject=None):
        events = self.simulation.event_log.select_events(kind, subject)
        return [(event.tick, event.detail) for event in events]


class TestTrack(SignalBoxTestCase):
    def test_occupation_is_reported(self):
        self.track.occupy_section("J", "T")
        self.assertEqual(self.track.occupant_of("J"), "T")
        self.track.vacate_section("J")
        self.assertIsNone(self.track.occupant_of("J"))
        self.assertEqual(
            self.simulation.event_log.format_lines(),
            ["0000 section_occupied J T", "0000 section_vacated J T"],
        )

    def test_impossible_occupation_changes(self):
        self.track.occupy_section("J", "T")
        with self.assertRaises(OperationError):
            self.track.occupy_section("J", "U")
        with self.assertRaises(OperationError):
            self.track.vacate_section("M")

    def test_closing_and_reopening_are_idempotent(self):
        self.track.close_section("J")
        self.track.close_section("J")
        self.assertIs(self.track.is_closed("J"), True)
        self.track.reopen_section("J")
        self.track.reopen_section("J")
        self.assertEqual(
            self.simulation.event_log.format_lines(),
            ["0000 section_closed J", "0000 section_reopened J"],
        )

    def test_restriction_is_replaced_and_lifted(self):
        self.track.restrict_speed("M", 1)
        self.track.restrict_speed("M", 40)
        self.assertEqual(self.track.permitted_speed_in("M"), 40)
        self.track.restrict_speed("M", None)
        self.assertEqual(self.track.permitted_speed_in("M"), 100)

    def test_restriction_never_raises_the_limit(self):
        self.track.restrict_speed("M", 150)
        self.assertEqual(self.track.permitted_speed_in("M"), 100)
        with self.assertRaises(OperationError):
            self.track.restrict_speed("M", 0)

    def test_unknown_names(self):
        with self.assertRaises(LayoutError):
            self.track.occupant_of("Q")
        with self.assertRaises(LayoutError):
            self.points.detected_position_of("Q")
        with self.assertRaises(LayoutError):
            self.simulation.signals.aspect_of("Q")
        with self.assertRaises(LayoutError):
            self.interlocking.state_of_route("Q")
        with self.assertRaises(LayoutError):
            self.interlocking.request_route("Q")
        with self.assertRaises(LayoutError):
            self.interlocking.route_locking_section("Q")

    def test_log_filters(self):
        self.track.close_section("J")
        self.simulation.advance(2)
        self.track.close_section("M")
        self.track.reopen_section("J")
        self.assertEqual(
            self.simulation.event_log.select_events("section_closed", since_tick=2),
            [(2, "section_closed", "M", "")],
        )
        self.assertEqual(
            [event.tick for event in self.simulation.event_log.select_events(subject="J")], [0, 2]
        )


class TestPoints(SignalBoxTestCase):
    def test_throw_takes_its_ticks(self):
        self.points.move_points("PA", "reverse")
        self.simulation.advance()
        self.assertIsNone(self.points.detected_position_of("PA"))
        self.simulation.advance()
        self.assertEqual(self.points.detected_position_of("PA"), "reverse")
        self.assertEqual(self.history("points_moving"), [(0, "reverse")])

    def test_moving_to_the_same_position_does_nothing(self):
        self.points.move_points("PA", "normal")
        self.assertEqual(self.points.detected_position_of("PA"), "normal")
        self.assertEqual(self.history("points_moving"), [])

    def test_repeated_command_does_not_restart_the_throw(self):
        self.points.move_points("PA", "reverse")
        self.simulation.advance()
        self.points.move_points("PA", "reverse")
        self.simulation.advance(3)
        self.assertEqual(self.history("points_detected"), [(2, "reverse")])

    def test_reversal_in_mid_move_restarts_the_throw(self):
        self.points.move_points("PA", "reverse")
        self.simulation.advance()
        self.points.move_points("PA", "normal")
        self.simulation.advance(3)
        self.assertEqual(self.history("points_detected"), [(3, "normal")])

    def test_points_advance_in_name_order(self):
        self.points.move_points("PA", "reverse")
        self.simulation.advance()
        self.points.move_points("PB", "reverse")
        self.simulation.advance()
        self.assertEqual(
            [event.subject for event in self.simulation.event_log.select_events("points_detected")],
            ["PA", "PB"],
        )

    def test_failure_pauses_a_throw(self):
        self.points.move_points("PA", "reverse")
        self.simulation.advance()
        self.points.fail_points("PA")
        self.simulation.advance(4)
        self.points.repair_points("PA")
        self.simulation.advance(2)
        self.assertEqual(self.history("points_detected"), [(6, "reverse")])

    def test_failed_points_refuse_commands(self):
        self.points.fail_points("PB")
        self.assertIsNone(self.points.detected_position_of("PB"))
        with self.assertRaisesRegex(OperationError, "PB failed"):
            self.points.move_points("PB", "normal")

    def test_unknown_position(self):
        with self.assertRaises(OperationError):
            self.points.move_points("PA", "left")

    def test_locked_points_refuse_to_move(self):
        self.interlocking.request_route("M-B2")
        with self.assertRaisesRegex(OperationError, "PB locked"):
            self.points.move_points("PB", "reverse")


class TestRouteSetting(SignalBoxTestCase):
    def test_route_locks_sections_and_points(self):
        self.interlocking.request_route("A1-J-M")
        self.assertEqual(self.interlocking.state_of_route("A1-J-M"), "set")
        self.assertEqual(
            [self.interlocking.route_locking_section(name) for name in ["A1", "J", "M", "B1"]],
            [None, "A1-J-M", "A1-J-M", None],
        )
        self.assertEqual(self.points.routes_locking("PA"), ["A1-J-M"])

    def test_signal_serves_one_route(self):
        self.interlocking.request_route("M-B1")
        self.assertEqual(self.refusal_of("M-B2"), "SM engaged")
        with self.assertRaisesRegex(OperationError, "^route refused: SM engaged$"):
            self.interlocking.request_route("M-B1")

    def test_converging_routes_conflict(self):
        self.interlocking.request_route("B1-C1")
        self.assertEqual(self.refusal_of("B2-C1"), "C1 locked")

    def test_closed_comes_before_occupied(self):
        self.track.occupy_section("M", "T")
        self.assertEqual(self.refusal_of("A1-J-M"), "M occupied")
        self.track.close_section("M")
        self.assertEqual(self.refusal_of("A1-J-M"), "M closed")

    def test_sections_are_checked_in_turn(self):
        self.track.close_section("M")
        self.track.occupy_section("J", "T")
        self.points.fail_points("PA")
        self.assertEqual(self.refusal_of("A2-J-M"), "J occupied")

    def test_failed_points_refuse_a_route(self):
        self.points.fail_points("PB")
        self.assertEqual(self.refusal_of("M-B2"), "PB failed")
        self.assertEqual(self.interlocking.state_of_route("M-B2"), "free")

    def test_flank_points_block_a_route(self):
        self.interlocking.request_route("X-Y")
        self.assertEqual(self.refusal_of("A2-J-M"), "PA locked")

    def test_routes_share_a_points_lock(self):
        self.interlocking.request_route("X-Y")
        self.interlocking.request_route("A1-J-M")
        self.assertEqual(self.points.routes_locking("PA"), ["A1-J-M", "X-Y"])

    def test_cancelling_one_sharer_keeps_the_other_lock(self):
        self.interlocking.request_route("X-Y")
        self.interlocking.request_route("A1-J-M")
        self.interlocking.cancel_route("X-Y")
        self.assertEqual(self.points.routes_locking("PA"), ["A1-J-M"])

    def test_flank_lock_outlives_a_cancelled_neighbour(self):
        self.interlocking.request_route("A1-J-M")
        self.interlocking.request_route("X-Y")
        self.interlocking.cancel_route("A1-J-M")
        self.assertEqual(self.refusal_of("A2-J-M"), "PA locked")

    def test_locks_belong_to_their_own_points(self):
        self.interlocking.request_route("M-B1")
        self.assertEqual(self.points.routes_locking("PA"), [])


class TestAspects(SignalBoxTestCase):
    def test_signals_start_red(self):
        self.assertEqual(self.simulation.signals.aspect_of("SA1"), "red")

    def test_yellow_then_green(self):
        self.interlocking.request_route("A1-J-M")
        self.assertEqual(self.simulation.signals.aspect_of("SA1"), "yellow")
        self.interlocking.request_route("M-B2")
        self.assertEqual(
            [self.simulation.signals.aspect_of("SA1"), self.simulation.signals.aspect_of("SM")],
            ["green", "yellow"],
        )

    def test_changes_are_logged_after_their_cause(self):
        self.interlocking.request_route("A1-J-M")
        self.interlocking.request_route("M-B2")
        self.assertEqual(
            self.simulation.event_log.format_lines()[2:],
            [
                "0000 route_set M-B2",
                "0000 signal_changed SA1 green",
                "0000 signal_changed SM yellow",
            ],
        )

    def test_signal_waits_for_detection(self):
        self.interlocking.request_route("A2-J-M")
        self.simulation.advance(3)
        self.assertEqual(self.history("signal_changed"), [(2, "yellow")])

    def test_points_failure_and_repair(self):
        self.interlocking.request_route("M-B2")
        self.points.fail_points("PB")
        self.simulation.advance()
        self.points.repair_points("PB")
        self.assertEqual(self.history("signal_changed"), [(0, "yellow"), (0, "red"), (1, "yellow")])

    def test_flank_repair_clears_the_signal(self):
        self.interlocking.request_route("X-Y")
        self.points.fail_points("PA")
        self.assertEqual(self.simulation.signals.aspect_of("SX"), "red")
        self.points.repair_points("PA")
        self.assertEqual(self.simulation.signals.aspect_of("SX"), "yellow")

    def test_repair_ahead_restores_green(self):
        self.interlocking.request_route("A1-J-M")
        self.interlocking.request_route("M-B2")
        self.points.fail_points("PB")
        self.assertEqual(self.simulation.signals.aspect_of("SA1"), "yellow")
        self.points.repair_points("PB")
        self.assertEqual(self.simulation.signals.aspect_of("SA1"), "green")

    def test_obstruction_puts_the_signal_back(self):
        self.interlocking.request_route("A1-J-M")
        self.track.occupy_section("M", "wagon")
        self.assertEqual(self.simulation.signals.aspect_of("SA1"), "red")
        self.track.vacate_section("M")
        self.assertEqual(self.simulation.signals.aspect_of("SA1"), "yellow")

    def test_closure_puts_the_signal_back(self):
        self.interlocking.request_route("B1-C1")
        self.track.close_section("C1")
        self.assertEqual(self.simulation.signals.aspect_of("SB1"), "red")
        self.track.reopen_section("C1")
        self.assertEqual(self.simulation.signals.aspect_of("SB1"), "yellow")


class TestRelease(SignalBoxTestCase):
    def test_entering_a_route(self):
        self.track.occupy_section("A1", "T")
        self.interlocking.request_route("A1-J-M")
        self.track.occupy_section("J", "T")
        self.assertEqual(
            [self.interlocking.state_of_route("A1-J-M"), self.simulation.signals.aspect_of("SA1")],
            ["in_use", "red"],
        )
        self.assertEqual(self.history("route_entered", "A1-J-M"), [(0, "T")])

    def test_stranger_does_not_enter_a_route(self):
        self.track.occupy_section("A1", "T")
        self.interlocking.request_route("A1-J-M")
        self.track.occupy_section("J", "wagon")
        self.assertEqual(self.interlocking.state_of_route("A1-J-M"), "set")

    def test_only_the_next_section_enters_a_route(self):
        self.track.occupy_section("A1", "T")
        self.interlocking.request_route("A1-J-M")
        self.track.occupy_section("M", "T")
        self.track.vacate_section("A1")
        self.assertEqual(
            [self.interlocking.state_of_route("A1-J-M"), self.points.routes_locking("PA")],
            ["set", ["A1-J-M"]],
        )

    def test_sections_are_released_behind_the_train(self):
        self.track.occupy_section("A1", "T")
        self.interlocking.request_route("A1-J-M")
        self.track.occupy_section("J", "T")
        self.track.vacate_section("A1")
        self.assertEqual(
            [self.points.routes_locking("PA"), self.interlocking.route_locking_section("J")],
            [[], "A1-J-M"],
        )
        self.track.occupy_section("M", "T")
        self.track.vacate_section("J")
        self.assertEqual(
            [
                self.interlocking.state_of_route("A1-J-M"),
                self.interlocking.route_locking_section("J"),
                self.interlocking.route_locking_section("M"),
            ],
            ["free", None, None],
        )

    def test_vacating_out_of_order_releases_nothing(self):
        self.track.occupy_section("A1", "T")
        self.interlocking.request_route("A1-J-M")
        self.track.occupy_section("J", "T")
        self.track.vacate_section("J")
        self.assertEqual(
            [self.points.routes_locking("PA"), self.simulation.signals.aspect_of("SA1")],
            [["A1-J-M"], "red"],
        )

    def test_flank_points_are_freed_with_the_route(self):
        self.track.occupy_section("X", "T")
        self.interlocking.request_route("X-Y")
        self.track.occupy_section("Y", "T")
        self.assertEqual(self.points.routes_locking("PA"), ["X-Y"])
        self.track.vacate_section("X")
        self.assertEqual(self.points.routes_locking("PA"), [])

    def test_passing_train_leaves_a_flank_lock(self):
        self.interlocking.request_route("X-Y")
        self.track.occupy_section("A1", "T")
        self.interlocking.request_route("A1-J-M")
        self.track.occupy_section("J", "T")
        self.track.vacate_section("A1")
        self.assertEqual(self.points.routes_locking("PA"), ["X-Y"])

    def test_route_in_use_does_not_engage_its_signal(self):
        self.track.occupy_section("M", "T")
        self.interlocking.request_route("M-B2")
        self.track.occupy_section("B2", "T")
        self.assertEqual(self.refusal_of("M-B1"), "PB locked")

    def test_only_set_routes_can_be_cancelled(self):
        with self.assertRaises(OperationError):
            self.interlocking.cancel_route("X-Y")
        self.track.occupy_section("X", "T")
        self.interlocking.request_route("X-Y")
        self.track.occupy_section("Y", "T")
        with self.assertRaises(OperationError):
            self.interlocking.cancel_route("X-Y")

    def test_cancelling_with_no_train_is_immediate(self):
        self.interlocking.request_route("M-B2")
        self.interlocking.cancel_route("M-B2")
        self.assertEqual(
            [
                self.interlocking.state_of_route("M-B2"),
                self.simulation.signals.aspect_of("SM"),
                self.points.routes_locking("PB"),
            ],
            ["free", "red", []],
        )

    def test_cancelling_at_a_red_signal_is_immediate(self):
        self.track.occupy_section("M", "T")
        self.interlocking.request_route("M-B1")
        self.interlocking.cancel_route("M-B1")
        self.assertEqual(self.interlocking.state_of_route("M-B1"), "free")

    def test_approach_locking_keeps_the_locks(self):
        self.track.occupy_section("M", "T")
        self.interlocking.request_route("M-B2")
        self.interlocking.cancel_route("M-B2")
        self.assertEqual(
            [
                self.simulation.signals.aspect_of("SM"),
                self.interlocking.route_locking_section("B2"),
                self.points.routes_locking("PB"),
            ],
            ["red", "M-B2", ["M-B2"]],
        )
        self.simulation.advance(2)
        self.assertEqual(self.refusal_of("M-B1"), "SM engaged")
        self.simulation.advance()
        self.assertEqual(self.interlocking.state_of_route("M-B2"), "free")

    def test_approach_locking_counts_from_the_cancellation(self):
        self.track.occupy_section("X", "T")
        self.interlocking.request_route("X-Y")
        self.simulation.advance(5)
        self.interlocking.cancel_route("X-Y")
        self.simulation.advance(5)
        self.assertEqual(
            self.history("route_cancelling") + self.history("route_released"), [(5, ""), (8, "")]
        )

    def test_route_cancelled_a_tick_later_waits_in_full(self):
        self.track.occupy_section("B1", "T")
        self.interlocking.request_route("B1-C1")
        self.simulation.advance()
        self.interlocking.cancel_route("B1-C1")
        self.simulation.advance(2)
        self.assertEqual(self.interlocking.state_of_route("B1-C1"), "cancelling")

    def test_cancelling_route_is_not_entered(self):
        self.track.occupy_section("X", "T")
        self.interlocking.request_route("X-Y")
        self.interlocking.cancel_route("X-Y")
        self.track.occupy_section("Y", "T")
        self.assertEqual(self.interlocking.state_of_route("X-Y"), "cancelling")
