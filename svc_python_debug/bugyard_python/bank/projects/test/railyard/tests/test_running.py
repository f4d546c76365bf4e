import unittest

from railyard import (
    OperationError,
    RailwaySimulation,
    StationCall,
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


class RunningTestCase(unittest.TestCase):
    def setUp(self):
        self.layout = build_layout()
        self.timetable = Timetable()

    def add(self, name, schedule, **options):
        """Add a service from text such as "Ash 1 2, Birch 6 7 B1"."""
        calls = []
        for call in schedule.split(","):
            station, arrival, departure, *platform = call.split()
            calls.append(StationCall(station, int(arrival), int(departure), *platform))
        self.timetable.add_service(name, calls, **options)

    def start(self, tick_count, **options):
        self.simulation = RailwaySimulation(self.layout, self.timetable, **options)
        self.simulation.advance(tick_count)

    def history(self, kind, subject=None):
        events = self.simulation.event_log.select_events(kind, subject)
        return [(event.tick, event.detail) for event in events]


class TestMovement(RunningTestCase):
    def test_statuses_through_a_journey(self):
        self.add("T", "Ash 2 3, Birch 7 9")
        self.start(0)
        statuses = []
        for _ in range(8):
            self.simulation.advance()
            statuses.append(self.simulation.status_of_train("T"))
        self.assertEqual(
            statuses, ["scheduled", "at_platform", *["running"] * 4, "at_platform", "finished"]
        )

    def test_three_station_journey(self):
        self.add("T", "Ash 1 2, Birch 6 8, Cedar 10 10")
        self.start(0)
        self.assertEqual(self.simulation.run_until_finished(), 11)
        self.assertEqual(self.history("train_arrived"), [(1, "Ash"), (6, "Birch"), (10, "Cedar")])
        self.assertEqual(self.history("train_departed"), [(2, "Ash"), (8, "Birch")])
        self.assertEqual(self.history("train_finished", "T"), [(11, "")])

    def test_no_position_off_the_track(self):
        self.add("T", "Birch 1 2, Cedar 4 4")
        self.start(0)
        self.assertEqual(self.simulation.position_of_train("T"), ([], 0))
        self.simulation.run_until_finished()
        self.assertEqual(
            [self.simulation.position_of_train("T"), self.simulation.track.occupant_of("C1")],
            [([], 0), None],
        )

    def test_tail_leaves_exactly_at_the_end(self):
        self.add("T", "Ash 1 2, Birch 6 6")
        self.start(2)
        self.assertEqual(self.simulation.position_of_train("T"), (["J"], 0))

    def test_one_more_metre_keeps_the_section(self):
        self.add("T", "Ash 1 2, Birch 6 6", length_in_metres=101)
        self.start(2)
        self.assertEqual(self.simulation.position_of_train("T"), (["A1", "J"], 0))

    def test_slow_train_straddles_sections(self):
        self.add("T", "Ash 1 2, Birch 20 20", maximum_speed=60)
        self.start(3)
        self.assertEqual(self.simulation.position_of_train("T"), (["J", "M"], 180))

    def test_line_speed_caps_a_fast_train(self):
        self.add("T", "Birch 1 2, Cedar 4 4", maximum_speed=250)
        self.start(2)
        self.assertEqual(self.simulation.position_of_train("T"), (["C1"], 200))

    def test_default_speed_on_a_fast_line(self):
        self.layout.add_section("D1", 200, 500, "Dale")
        self.layout.add_section("E1", 900, 500, "Elm")
        self.layout.add_link("D1", "E1")
        self.layout.add_signal("SD1", "D1")
        self.layout.add_route("D1-E1", ["D1", "E1"])
        self.add("T", "Dale 1 2, Elm 9 9")
        self.start(3)
        self.assertEqual(self.simulation.position_of_train("T"), (["E1"], 700))

    def test_restriction_applies_from_the_next_turn(self):
        self.add("T", "Birch 1 2, Cedar 4 4")
        self.start(0)
        self.simulation.track.restrict_speed("C1", 30)
        self.simulation.advance(3)
        self.assertEqual(self.simulation.position_of_train("T"), (["C1"], 170))

    def test_restriction_under_the_tail_still_applies(self):
        self.add("T", "Birch 1 2, Cedar 4 4")
        self.start(0)
        self.simulation.track.restrict_speed("B2", 40)
        self.simulation.advance(3)
        self.assertEqual(self.simulation.position_of_train("T"), (["B2", "C1"], 220))

    def test_long_train_crawls_until_clear_of_a_restriction(self):
        self.add("T", "Ash 1 2, Birch 6 6", length_in_metres=200)
        self.start(0)
        self.simulation.track.restrict_speed("J", 50)
        self.assertEqual(self.simulation.run_until_finished(), 9)

    def test_restriction_makes_a_train_late(self):
        self.add("T", "Ash 1 2, Birch 6 6")
        self.start(0)
        self.simulation.track.restrict_speed("A1", 25)
        self.simulation.track.restrict_speed("J", 50)
        self.simulation.run_until_finished()
        self.assertEqual(self.simulation.punctuality.current_delay_of("T"), 4)

    def test_train_stops_at_a_red_signal(self):
        self.add("T", "Ash 1 2, Birch 6 6", maximum_speed=70)
        self.start(0)
        self.simulation.points.fail_points("PB")
        self.simulation.advance(9)
        self.assertEqual(
            [self.simulation.position_of_train("T"), self.simulation.status_of_train("T")],
            [(["M"], 0), "running"],
        )

    def test_train_stops_short_of_an_obstruction(self):
        self.add("T", "Ash 1 2, Birch 6 6")
        self.start(2)
        self.simulation.track.occupy_section("M", "wagon")
        self.simulation.advance(2)
        self.assertEqual(self.simulation.position_of_train("T"), (["J"], 0))
        self.simulation.track.vacate_section("M")
        self.assertEqual(self.simulation.run_until_finished(), 9)

    def test_train_ignores_a_route_that_is_not_its_own(self):
        self.add("T", "Ash 1 2, Birch 6 6")
        self.start(0)
        self.simulation.interlocking.request_route("M-B1")
        self.simulation.advance(8)
        self.assertEqual(self.simulation.position_of_train("T"), (["M"], 0))

    def test_departure_waits_for_points(self):
        self.add("T", "Ash 1 2 A2, Birch 6 6")
        self.start(5)
        self.assertEqual(self.history("train_departed"), [(4, "Ash")])

    def test_longer_minimum_dwell(self):
        self.add("T", "Birch 1 2, Cedar 4 4")
        self.start(0, minimum_dwell_ticks=3)
        self.assertEqual(self.simulation.run_until_finished(), 9)

    def test_late_train_still_dwells(self):
        self.add("T", "Ash 1 2, Birch 3 4, Cedar 9 9")
        self.start(10, minimum_dwell_ticks=2)
        self.assertEqual(self.history("train_departed"), [(3, "Ash"), (9, "Birch")])

    def test_late_starter_still_dwells(self):
        self.add("T", "Birch 1 2, Cedar 4 4")
        self.start(0, minimum_dwell_ticks=4)
        self.simulation.hold_train("T", 5)
        self.simulation.advance(12)
        self.assertEqual(self.history("train_departed"), [(10, "Birch")])

    def test_early_train_finishes_early(self):
        self.add("T", "Birch 1 2, Cedar 30 40")
        self.start(0)
        self.assertEqual(self.simulation.run_until_finished(), 5)

    def test_run_gives_up_at_the_last_tick(self):
        self.add("T", "Birch 1 2, Cedar 4 4")
        self.start(0)
        with self.assertRaises(OperationError):
            self.simulation.run_until_finished(4)
        self.assertEqual(
            [self.simulation.current_tick, self.simulation.run_until_finished(5)], [4, 5]
        )

    def test_default_last_tick(self):
        self.add("T", "Birch 900 900, Cedar 904 904")
        self.start(0)
        with self.assertRaises(OperationError):
            self.simulation.run_until_finished()
        self.assertEqual(self.simulation.current_tick, 200)

    def test_unknown_train(self):
        self.start(0)
        with self.assertRaises(OperationError):
            self.simulation.status_of_train("T")


class TestDispatching(RunningTestCase):
    def test_two_routes_are_requested_ahead(self):
        self.add("T", "Ash 1 2, Cedar 9 9")
        self.start(2)
        self.assertEqual(
            [
                self.simulation.interlocking.state_of_route(name)
                for name in ["A1-J-M", "M-B2", "B2-C1"]
            ],
            ["in_use", "set", "free"],
        )

    def test_nothing_is_requested_beyond_a_refusal(self):
        self.add("T", "Ash 1 2, Birch 6 6")
        self.start(0)
        self.simulation.points.fail_points("PA")
        self.simulation.advance(3)
        self.assertEqual(self.history("route_set"), [])

    def test_priority_goes_first(self):
        self.add("T", "Birch 1 2, Cedar 4 4")
        self.add("U", "Birch 1 2, Cedar 4 4", priority=1)
        self.start(9)
        self.assertEqual(
            self.history("train_departed", "U") + self.history("train_departed", "T"),
            [(2, "Birch"), (5, "Birch")],
        )

    def test_names_break_priority_ties(self):
        self.add("U", "Birch 1 2, Cedar 4 4")
        self.add("T", "Birch 1 2, Cedar 4 4", priority=0)
        self.start(1)
        self.assertEqual(self.simulation.platforms.current_reservations(), {"B2": "T", "B1": "U"})

    def test_negative_priority_goes_last(self):
        self.add("T", "Ash 1 2, Birch 6 6", priority=-1)
        self.add("U", "Ash 1 2, Birch 6 6")
        self.start(1)
        self.assertEqual(self.simulation.platforms.current_reservations(), {"A1": "U", "A2": "T"})

    def test_second_train_follows_over_the_same_route(self):
        self.add("T", "Ash 1 2, Birch 6 6")
        self.add("U", "Ash 10 11, Birch 15 15")
        self.start(0)
        self.assertEqual(self.simulation.run_until_finished(), 16)

    def test_passing_a_station_is_no_call(self):
        self.add("T", "Ash 1 2, Cedar 9 9")
        self.start(10)
        self.assertEqual(self.history("train_arrived"), [(1, "Ash"), (9, "Cedar")])

    def test_cancelled_route_is_requested_again(self):
        self.add("T", "Ash 1 2, Birch 6 6")
        self.start(3)
        self.simulation.interlocking.cancel_route("M-B2")
        self.simulation.advance(4)
        self.assertEqual(self.history("route_set", "M-B2"), [(2, ""), (6, "")])

    def test_shortest_approach_locking(self):
        self.add("T", "Ash 1 2, Birch 6 6")
        self.start(3, approach_locking_ticks=1)
        self.simulation.interlocking.cancel_route("M-B2")
        self.assertEqual(self.simulation.run_until_finished(), 7)

    def test_train_leaves_when_the_line_reopens(self):
        self.add("T", "Ash 1 2, Birch 6 6")
        self.start(0)
        self.simulation.track.close_section("M")
        self.simulation.advance(4)
        self.assertEqual(self.simulation.platforms.current_reservations(), {"A1": "T"})
        self.simulation.track.reopen_section("M")
        self.simulation.advance()
        self.assertEqual(self.history("train_departed"), [(5, "Ash")])

    def test_hold_stops_a_running_train(self):
        self.add("T", "Birch 1 2, Cedar 4 4")
        self.start(2)
        self.simulation.hold_train("T", 1)
        self.assertEqual(self.simulation.run_until_finished(), 6)
        self.assertEqual(self.history("train_held", "T"), [(2, "1")])

    def test_shorter_hold_does_not_cut_a_longer_one(self):
        self.add("T", "Birch 1 2, Cedar 4 4")
        self.start(1)
        self.simulation.hold_train("T", 5)
        self.simulation.hold_train("T", 2)
        self.simulation.advance(8)
        self.assertEqual(self.history("train_departed"), [(7, "Birch")])

    def test_overlapping_holds_do_not_add_up(self):
        self.add("T", "Birch 1 2, Cedar 4 4")
        self.start(0)
        self.simulation.hold_train("T", 3)
        self.simulation.advance(2)
        self.simulation.hold_train("T", 3)
        self.simulation.advance(4)
        self.assertEqual(self.history("train_arrived"), [(6, "Birch")])

    def test_repeated_hold_changes_nothing(self):
        self.add("T", "Ash 1 2, Birch 6 6")
        self.start(3)
        self.simulation.hold_train("T", 2)
        self.simulation.hold_train("T", 2)
        self.assertEqual(self.simulation.run_until_finished(), 9)

    def test_hold_must_last(self):
        self.add("T", "Birch 1 2, Cedar 4 4")
        self.start(0)
        with self.assertRaises(OperationError):
            self.simulation.hold_train("T", 0)


class TestPlatforms(RunningTestCase):
    def test_shortest_platform_that_fits(self):
        self.add("T", "Ash 1 2, Birch 6 6", length_in_metres=200)
        self.start(2)
        self.assertEqual(self.history("platform_assigned", "T"), [(1, "A1"), (2, "B2")])

    def test_long_train_overrides_its_preference(self):
        self.add("T", "Ash 1 2 A1, Birch 6 6 B2", length_in_metres=300)
        self.start(2)
        self.assertEqual(self.simulation.platforms.current_reservations(), {"A2": "T", "B1": "T"})

    def test_preferred_platform_is_used(self):
        self.add("T", "Ash 1 2, Birch 7 7 B1")
        self.start(7)
        self.assertEqual(self.simulation.position_of_train("T"), (["B1"], 0))

    def test_equal_platforms_go_by_name(self):
        self.layout.add_section("A0", 200, station="Ash")
        self.add("T", "Ash 1 2, Birch 6 6")
        self.start(1)
        self.assertEqual(self.simulation.platforms.current_reservations(), {"A0": "T"})

    def test_unreachable_platform_is_passed_over(self):
        self.layout.add_section("B0", 100, station="Birch")
        self.add("T", "Ash 1 2, Birch 6 6 B0")
        self.start(2)
        self.assertEqual(self.simulation.platforms.current_reservations(), {"B2": "T"})

    def test_train_does_not_appear_on_an_occupied_platform(self):
        self.add("T", "Ash 1 2, Birch 6 6")
        self.start(0)
        self.simulation.track.occupy_section("A1", "wagon")
        self.simulation.advance()
        self.assertEqual(self.simulation.position_of_train("T"), (["A2"], 0))

    def test_train_does_not_appear_on_a_locked_or_closed_platform(self):
        self.add("T", "Birch 1 2, Cedar 4 4")
        self.start(0)
        self.simulation.interlocking.request_route("M-B2")
        self.simulation.track.close_section("B1")
        self.simulation.advance(3)
        self.assertEqual(self.simulation.status_of_train("T"), "scheduled")

    def test_platform_is_reserved_once_while_waiting(self):
        self.add("T", "Ash 1 2 A2, Birch 6 6")
        self.start(4)
        self.assertEqual(self.history("platform_assigned"), [(1, "A2"), (2, "B2")])

    def test_waiting_at_a_failure_takes_one_platform(self):
        self.add("T", "Ash 1 2, Birch 6 6")
        self.start(0)
        self.simulation.points.fail_points("PA")
        self.simulation.advance(5)
        self.assertEqual(self.simulation.platforms.current_reservations(), {"A1": "T", "B2": "T"})

    def test_only_platform_ahead_is_kept_while_waiting(self):
        self.add("T", "Birch 1 2, Cedar 4 4")
        self.start(0)
        self.simulation.track.occupy_section("C1", "wagon")
        self.simulation.advance(3)
        self.simulation.track.vacate_section("C1")
        self.assertEqual(self.simulation.run_until_finished(20), 7)

    def test_train_without_a_platform_ahead_ignores_a_clear_signal(self):
        self.add("T", "Ash 1 2, Birch 6 6")
        self.start(1)
        self.simulation.track.close_section("B1")
        self.simulation.track.close_section("B2")
        self.simulation.interlocking.request_route("A1-J-M")
        self.simulation.advance(3)
        self.assertEqual(self.simulation.position_of_train("T"), (["A1"], 0))

    def test_reservations_end_with_the_journey(self):
        self.add("T", "Ash 1 2, Birch 6 7, Cedar 9 9")
        self.start(10)
        self.assertEqual(self.simulation.platforms.current_reservations(), {})

    def test_shunting_does_not_end_a_reservation(self):
        self.add("T", "Ash 1 2, Birch 6 6")
        self.start(2)
        self.simulation.track.occupy_section("B2", "wagon")
        self.simulation.track.vacate_section("B2")
        self.assertEqual(self.simulation.platforms.current_reservations(), {"B2": "T"})

    def test_through_train_does_not_end_a_reservation(self):
        self.add("T", "Ash 1 2, Cedar 9 9")
        self.add("U", "Ash 3 4, Birch 12 12")
        self.start(7)
        self.assertEqual(self.simulation.platforms.current_reservations(), {"C1": "T", "B2": "U"})

    def test_reserved_platform_stays_unavailable_after_shunting(self):
        self.add("T", "Birch 1 2, Cedar 4 4")
        self.add("U", "Cedar 4 5, Birch 9 9")
        self.start(0)
        self.simulation.track.occupy_section("C1", "wagon")
        self.simulation.advance(2)
        self.simulation.hold_train("T", 5)
        self.simulation.track.vacate_section("C1")
        self.simulation.advance(3)
        self.assertEqual(self.simulation.status_of_train("U"), "scheduled")

    def test_reservations_are_a_snapshot(self):
        self.add("T", "Birch 1 2, Cedar 4 4")
        self.start(1)
        snapshot = self.simulation.platforms.current_reservations()
        self.simulation.advance()
        self.assertEqual(snapshot, {"B2": "T"})


class TestConnections(RunningTestCase):
    def test_onward_train_waits_for_passengers(self):
        self.add("F", "Ash 1 2, Birch 6 6")
        self.add("N", "Birch 1 3 B1, Cedar 5 5")
        self.timetable.add_connection("F", "N", "Birch")
        self.start(9)
        self.assertEqual(self.history("train_departed"), [(2, "Ash"), (8, "Birch")])

    def test_longer_change_time(self):
        self.add("F", "Ash 1 2, Birch 6 6")
        self.add("N", "Birch 1 7 B1, Cedar 9 9")
        self.timetable.add_connection("F", "N", "Birch", change_ticks=5)
        self.start(12)
        self.assertEqual(self.history("train_departed", "N"), [(11, "Birch")])

    def test_early_feeder_releases_the_connection_early(self):
        self.add("F", "Ash 1 2, Birch 12 12")
        self.add("N", "Birch 1 5 B1, Cedar 9 9")
        self.timetable.add_connection("F", "N", "Birch", change_ticks=1)
        self.start(9)
        self.assertEqual(self.history("train_departed", "N"), [(7, "Birch")])

    def test_late_feeder_passes_on_its_delay(self):
        self.add("F", "Ash 1 2, Birch 6 6")
        self.add("N", "Birch 1 8 B1, Cedar 10 10")
        self.timetable.add_connection("F", "N", "Birch")
        self.start(1)
        self.simulation.hold_train("F", 3)
        self.simulation.run_until_finished()
        self.assertEqual(
            [
                self.simulation.punctuality.current_delay_of("F"),
                self.simulation.punctuality.current_delay_of("N"),
            ],
            [3, 3],
        )

    def test_slow_feeder_is_given_the_full_change_time(self):
        self.add("F", "Ash 1 2, Birch 6 6", maximum_speed=50)
        self.add("N", "Birch 1 9 B1, Cedar 11 11")
        self.timetable.add_connection("F", "N", "Birch", change_ticks=3)
        self.start(15)
        self.assertEqual(self.history("train_departed", "N"), [(14, "Birch")])

    def test_default_maximum_wait(self):
        self.add("F", "Ash 50 51, Birch 55 55")
        self.add("N", "Birch 1 3, Cedar 5 5")
        self.timetable.add_connection("F", "N", "Birch")
        self.start(14)
        self.assertEqual(self.history("train_departed"), [(13, "Birch")])

    def test_maximum_wait_cuts_the_change_short(self):
        self.add("F", "Ash 1 2, Birch 6 6")
        self.add("N", "Birch 1 3 B1, Cedar 5 5")
        self.timetable.add_connection("F", "N", "Birch", maximum_wait_ticks=4)
        self.start(9)
        self.assertEqual(self.history("train_departed", "N"), [(7, "Birch")])

    def test_connection_holds_only_at_its_station(self):
        self.add("F", "Birch 30 31, Cedar 35 35")
        self.add("N", "Ash 1 2, Birch 6 7, Cedar 9 9")
        self.timetable.add_connection("F", "N", "Birch", maximum_wait_ticks=2)
        self.start(10)
        self.assertEqual(self.history("train_departed"), [(2, "Ash"), (9, "Birch")])

    def test_every_connection_is_honoured(self):
        self.add("F", "Ash 1 2, Birch 6 6")
        self.add("N", "Birch 1 3 B1, Cedar 5 5")
        self.timetable.add_connection("N", "F", "Birch")
        self.timetable.add_connection("F", "N", "Birch", change_ticks=0)
        self.timetable.add_connection("F", "N", "Birch", change_ticks=3)
        self.start(10)
        self.assertEqual(self.history("train_departed", "N"), [(9, "Birch")])


class TestPunctuality(RunningTestCase):
    def test_nothing_to_report_at_first(self):
        self.add("T", "Ash 1 2, Birch 6 6")
        self.start(0)
        self.assertEqual(self.simulation.punctuality.current_delay_of("T"), 0)
        self.simulation.advance(3)
        self.assertIsNone(self.simulation.punctuality.percentage_on_time())

    def test_late_departure_is_a_delay(self):
        self.add("T", "Ash 1 2 A2, Birch 20 20")
        self.start(4)
        self.assertEqual(self.simulation.punctuality.current_delay_of("T"), 2)

    def test_early_arrival_clears_the_delay(self):
        self.add("T", "Ash 1 2 A2, Birch 20 20")
        self.start(9)
        self.assertEqual(self.simulation.punctuality.current_delay_of("T"), 0)

    def test_long_dwell_absorbs_a_delay(self):
        self.add("T", "Ash 1 2, Birch 3 9, Cedar 11 11")
        self.start(6)
        self.assertEqual(self.simulation.punctuality.current_delay_of("T"), 3)
        self.simulation.advance(3)
        self.assertEqual(self.simulation.punctuality.current_delay_of("T"), 0)

    def test_default_tolerance_includes_two_ticks(self):
        self.add("T", "Ash 1 2, Birch 4 9")
        self.start(6)
        self.assertEqual(
            [
                self.simulation.punctuality.percentage_on_time(),
                self.simulation.punctuality.percentage_on_time(1),
            ],
            [100, 0],
        )

    def test_percentage_is_rounded_down(self):
        self.add("T", "Ash 1 2, Birch 3 3")
        self.add("U", "Birch 10 11, Cedar 13 13")
        self.add("V", "Birch 20 21, Cedar 23 23")
        self.start(25)
        self.assertEqual(self.simulation.punctuality.percentage_on_time(), 66)
