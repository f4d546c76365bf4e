import unittest

from railyard import (
    LayoutError,
    OperationError,
    RailwaySimulation,
    RailyardError,
    StationCall,
    Timetable,
    TimetableError,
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


class DescriptionTestCase(unittest.TestCase):
    def setUp(self):
        self.layout = build_layout()
        self.timetable = Timetable()
        self.calls = [StationCall("Ash", 1, 2), StationCall("Birch", 6, 7)]

    def simulate(self, **options):
        return RailwaySimulation(self.layout, self.timetable, **options)


class TestLayoutRules(DescriptionTestCase):
    def test_section_numbers_must_be_positive(self):
        with self.assertRaises(LayoutError):
            self.layout.add_section("N", 0)
        with self.assertRaises(LayoutError):
            self.layout.add_section("N", 5, speed_limit=0)

    def test_smallest_section_is_accepted(self):
        self.layout.add_section("N", 1, speed_limit=1)
        self.assertEqual(self.simulate().track.permitted_speed_in("N"), 1)

    def test_names_are_shared_between_kinds(self):
        with self.assertRaises(LayoutError):
            self.layout.add_section("PA", 10)
        with self.assertRaises(LayoutError):
            self.layout.add_points("SM")
        with self.assertRaises(LayoutError):
            self.layout.add_signal("X-Y", "Y")
        with self.assertRaises(LayoutError):
            self.layout.add_route("J", ["X", "Y"])

    def test_points_need_time_to_move(self):
        with self.assertRaises(RailyardError):
            self.layout.add_points("PC", 0)

    def test_links_join_known_sections(self):
        with self.assertRaises(LayoutError):
            self.layout.add_link("Q", "J")
        with self.assertRaises(LayoutError):
            self.layout.add_link("J", "Q")

    def test_link_is_added_once(self):
        with self.assertRaises(LayoutError):
            self.layout.add_link("J", "M")

    def test_link_points_are_checked(self):
        with self.assertRaises(LayoutError):
            self.layout.add_link("Y", "X", {"PZ": "normal"})
        with self.assertRaises(LayoutError):
            self.layout.add_link("Y", "X", {"PA": "left"})

    def test_signal_needs_a_section_without_one(self):
        with self.assertRaises(LayoutError):
            self.layout.add_signal("S9", "Q")
        with self.assertRaises(LayoutError):
            self.layout.add_signal("S9", "M")

    def test_route_needs_two_different_sections(self):
        self.layout.add_link("Y", "X")
        with self.assertRaises(LayoutError):
            self.layout.add_route("R", ["X"])
        with self.assertRaises(LayoutError):
            self.layout.add_route("R", ["X", "Y", "X"])

    def test_route_starts_at_a_signal(self):
        with self.assertRaises(LayoutError):
            self.layout.add_route("R", ["J", "M"])

    def test_route_passes_no_signal(self):
        with self.assertRaises(LayoutError):
            self.layout.add_route("R", ["M", "B1", "C1"])

    def test_links_are_one_way(self):
        with self.assertRaises(LayoutError):
            self.layout.add_route("R", ["B1", "M"])

    def test_contradictory_route_leaves_its_name_free(self):
        with self.assertRaises(LayoutError):
            self.layout.add_route("R", ["M", "B1"], {"PB": "normal"})
        self.layout.add_route("R", ["M", "B1"], {"PB": "reverse"})
        self.assertEqual(self.simulate().interlocking.state_of_route("R"), "free")

    def test_flank_points_belong_to_one_route(self):
        self.layout.add_route("Guarded", ["B1", "C1"], {"PB": "normal"})
        simulation = self.simulate()
        simulation.interlocking.request_route("B1-C1")
        self.assertEqual(simulation.points.routes_locking("PB"), [])

    def test_routes_over_one_link_may_differ_in_flank_points(self):
        self.layout.add_route("Other", ["X", "Y"], {"PA": "reverse"})
        simulation = self.simulate()
        simulation.interlocking.request_route("Other")
        simulation.advance(2)
        self.assertEqual(simulation.points.detected_position_of("PA"), "reverse")

    def test_flank_points_stay_locked_until_the_route_is_free(self):
        self.layout.add_route("Guarded", ["A1", "J", "M"], {"PB": "normal"})
        self.timetable.add_service("T", self.calls)
        simulation = self.simulate()
        simulation.advance()
        simulation.interlocking.request_route("Guarded")
        simulation.track.occupy_section("J", "T")
        simulation.track.vacate_section("A1")
        self.assertEqual(simulation.points.routes_locking("PB"), ["Guarded"])

    def test_simulations_share_no_state(self):
        first, second = self.simulate(), self.simulate()
        first.interlocking.request_route("M-B1")
        self.assertEqual(second.points.routes_locking("PB"), [])

    def test_durations_must_be_positive(self):
        with self.assertRaises(OperationError):
            self.simulate(minimum_dwell_ticks=0)
        with self.assertRaises(OperationError):
            self.simulate(approach_locking_ticks=0)


class TestTimetableRules(DescriptionTestCase):
    def test_duplicate_service(self):
        self.timetable.add_service("T", self.calls, 1, 1)
        with self.assertRaises(TimetableError):
            self.timetable.add_service("T", self.calls)

    def test_service_numbers_must_be_positive(self):
        with self.assertRaises(TimetableError):
            self.timetable.add_service("T", self.calls, length_in_metres=0)
        with self.assertRaises(TimetableError):
            self.timetable.add_service("T", self.calls, maximum_speed=0)

    def test_service_needs_two_different_stations(self):
        with self.assertRaises(TimetableError):
            self.timetable.add_service("T", self.calls[:1])
        with self.assertRaises(TimetableError):
            self.timetable.add_service("T", [*self.calls, StationCall("Ash", 20, 21)])

    def test_departure_is_not_before_arrival(self):
        with self.assertRaises(TimetableError):
            self.timetable.add_service("T", [*self.calls, StationCall("Cedar", 20, 19)])

    def test_arrival_is_after_previous_departure(self):
        with self.assertRaises(TimetableError):
            self.timetable.add_service("T", [*self.calls, StationCall("Cedar", 7, 9)])

    def test_connection_needs_both_trains_to_call(self):
        self.timetable.add_service("T", self.calls)
        self.timetable.add_service("U", [StationCall("Birch", 1, 1), StationCall("Cedar", 2, 2)])
        with self.assertRaises(TimetableError):
            self.timetable.add_connection("T", "U", "Ash")
        with self.assertRaises(TimetableError):
            self.timetable.add_connection("T", "U", "Cedar")
        with self.assertRaises(TimetableError):
            self.timetable.add_connection("V", "U", "Birch")

    def test_train_must_fit_a_platform(self):
        self.timetable.add_service("T", self.calls, length_in_metres=301)
        with self.assertRaises(TimetableError):
            self.simulate()

    def test_station_must_exist(self):
        self.timetable.add_service("T", [*self.calls, StationCall("Dale", 20, 20)])
        with self.assertRaises(TimetableError):
            self.simulate()


class TestPlanning(DescriptionTestCase):
    def test_shortest_chain_wins(self):
        self.assertEqual(
            self.simulate().planner.find_route_chain("A1", "C1"), ("A1-J-M", "M-B2", "B2-C1")
        )

    def test_trivial_and_impossible_chains(self):
        planner = self.simulate().planner
        self.assertEqual(planner.find_route_chain("M", "M"), ())
        self.assertIsNone(planner.find_route_chain("M", "A1"))

    def test_length_counts_rather_than_route_count(self):
        self.layout.add_section("Long", 201)
        self.layout.add_link("M", "Long")
        self.layout.add_link("Long", "C1")
        self.layout.add_route("Avoiding", ["M", "Long", "C1"])
        self.assertEqual(self.simulate().planner.find_route_chain("M", "C1"), ("M-B2", "B2-C1"))

    def test_sections_between_routes_count_once(self):
        self.layout.add_section("Viaduct", 650)
        self.layout.add_link("A1", "Viaduct")
        self.layout.add_link("Viaduct", "C1")
        self.layout.add_route("Express", ["A1", "Viaduct", "C1"])
        self.assertEqual(
            self.simulate().planner.find_route_chain("A1", "C1"), ("A1-J-M", "M-B2", "B2-C1")
        )

    def test_two_short_routes_beat_one_longer_route(self):
        self.layout.add_section("Curve", 350)
        self.layout.add_link("A2", "Curve")
        self.layout.add_link("Curve", "B1")
        self.layout.add_route("Direct", ["A2", "Curve", "B1"])
        self.assertEqual(self.simulate().planner.find_route_chain("A2", "B1"), ("A2-J-M", "M-B1"))

    def test_equal_lengths_go_by_name(self):
        self.layout.add_section("Level", 200)
        self.layout.add_link("M", "Level")
        self.layout.add_link("Level", "C1")
        self.layout.add_route("Bypass", ["M", "Level", "C1"])
        self.assertEqual(self.simulate().planner.find_route_chain("M", "C1"), ("Bypass",))

    def test_closure_diverts_a_known_chain(self):
        simulation = self.simulate()
        simulation.planner.find_route_chain("M", "C1")
        simulation.track.close_section("B2")
        self.assertEqual(simulation.planner.find_route_chain("M", "C1"), ("M-B1", "B1-C1"))

    def test_reopening_restores_the_shorter_chain(self):
        simulation = self.simulate()
        simulation.track.close_section("B2")
        simulation.planner.find_route_chain("A2", "C1")
        simulation.track.reopen_section("B2")
        self.assertEqual(
            simulation.planner.find_route_chain("A2", "C1"), ("A2-J-M", "M-B2", "B2-C1")
        )

    def test_reopening_restores_the_only_chain(self):
        simulation = self.simulate()
        simulation.track.close_section("J")
        self.assertIsNone(simulation.planner.find_route_chain("A1", "M"))
        simulation.track.reopen_section("J")
        self.assertEqual(simulation.planner.find_route_chain("A1", "M"), ("A1-J-M",))

    def test_closed_origin_can_be_left(self):
        simulation = self.simulate()
        simulation.track.close_section("X")
        self.assertEqual(simulation.planner.find_route_chain("X", "Y"), ("X-Y",))
