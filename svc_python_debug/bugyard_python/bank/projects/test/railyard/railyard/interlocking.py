"""Sets, locks and releases routes so that no two of them conflict."""

from dataclasses import dataclass

from .errors import OperationError, RouteRefusedError, look_up_by_name
from .events import Event, EventBus
from .layout import Route, TrackLayout
from .points import PointsController
from .track import TrackMonitor

FREE = "free"
SET = "set"
IN_USE = "in_use"
CANCELLING = "cancelling"


@dataclass
class ActiveRoute:
    route: Route
    sections_not_yet_left: list[str]
    state: str = SET
    release_tick: int | None = None


class Interlocking:
    def __init__(
        self,
        layout: TrackLayout,
        event_bus: EventBus,
        track: TrackMonitor,
        points: PointsController,
        approach_locking_ticks: int,
    ) -> None:
        self._layout = layout
        self._event_bus = event_bus
        self._track = track
        self._points = points
        self._approach_locking_ticks = approach_locking_ticks
        self._active_routes: dict[str, ActiveRoute] = {}
        event_bus.subscribe(self._on_section_occupied, "section_occupied")
        event_bus.subscribe(self._on_section_vacated, "section_vacated")

    def state_of_route(self, route_name: str) -> str:
        look_up_by_name(self._layout.routes, route_name)
        active_route = self._active_routes.get(route_name)
        return active_route.state if active_route else FREE

    def route_locking_section(self, section_name: str) -> str | None:
        look_up_by_name(self._layout.sections, section_name)
        for route_name, active_route in self._active_routes.items():
            if (
                section_name in active_route.sections_not_yet_left
                and section_name != active_route.route.origin_section_name
            ):
                return route_name
        return None

    def route_cleared_from(self, section_name: str) -> Route | None:
        """The route, if any, that a train at the end of a section may enter now."""
        for active_route in self._active_routes.values():
            route = active_route.route
            if route.origin_section_name == section_name and self._is_cleared(active_route):
                return route
        return None

    def request_route(self, route_name: str) -> None:
        route = look_up_by_name(self._layout.routes, route_name)
        if reason := self._find_reason_to_refuse(route):
            raise RouteRefusedError(reason)
        for points_name, position in route.required_point_positions.items():
            self._points.move_and_lock_for_route(points_name, position, route_name)
        self._active_routes[route_name] = ActiveRoute(route, list(route.section_names))
        self._event_bus.publish("route_set", route_name)

    def cancel_route(self, route_name: str) -> None:
        if self.state_of_route(route_name) != SET:
            raise OperationError(f"{route_name} is not set")
        active_route = self._active_routes[route_name]
        approaching_train = self._track.occupant_of(active_route.route.origin_section_name)
        if approaching_train is not None and self._is_cleared(active_route):
            active_route.state = CANCELLING
            active_route.release_tick = self._event_bus.current_tick + self._approach_locking_ticks
            self._event_bus.publish("route_cancelling", route_name)
        else:
            self._release_route(active_route.route)

    def release_timed_out_routes(self) -> None:
        for active_route in list(self._active_routes.values()):
            if active_route.release_tick == self._event_bus.current_tick:
                self._release_route(active_route.route)

    def _find_reason_to_refuse(self, route: Route) -> str | None:
        for active_route in self._active_routes.values():
            shares_the_signal = active_route.route.entry_signal_name == route.entry_signal_name
            if shares_the_signal and active_route.state != IN_USE:
                return f"{route.entry_signal_name} engaged"
        for section_name in route.protected_section_names:
            if self._track.is_closed(section_name):
                return f"{section_name} closed"
            if self._track.occupant_of(section_name) is not None:
                return f"{section_name} occupied"
            if self.route_locking_section(section_name) is not None:
                return f"{section_name} locked"
        for points_name, position in route.required_point_positions.items():
            if obstacle := self._points.obstacle_to_moving(points_name, position):
                return obstacle
        return None

    def _is_cleared(self, active_route: ActiveRoute) -> bool:
        route = active_route.route
        points_are_detected = all(
            self._points.detected_position_of(points_name) == position
            for points_name, position in route.required_point_positions.items()
        )
        track_is_obstructed = any(
            self._track.occupant_of(section_name) is not None or self._track.is_closed(section_name)
            for section_name in route.protected_section_names
        )
        return active_route.state == SET and points_are_detected and not track_is_obstructed

    def _on_section_occupied(self, event: Event) -> None:
        for route_name, active_route in self._active_routes.items():
            origin_name, first_protected_name, *_ = active_route.route.section_names
            if (
                active_route.state == SET
                and event.subject == first_protected_name
                and event.detail == self._track.occupant_of(origin_name)
            ):
                active_route.state = IN_USE
                self._event_bus.publish("route_entered", route_name, event.detail)

    def _on_section_vacated(self, event: Event) -> None:
        for active_route in list(self._active_routes.values()):
            remaining_sections = active_route.sections_not_yet_left
            if active_route.state == IN_USE and remaining_sections[0] == event.subject:
                self._release_behind_train(active_route.route, remaining_sections)

    def _release_behind_train(self, route: Route, remaining_sections: list[str]) -> None:
        vacated_section_name = remaining_sections.pop(0)
        link_passed = (vacated_section_name, remaining_sections[0])
        for points_name in self._layout.point_positions_by_link[link_passed]:
            self._points.unlock_for_route(points_name, route.name)
        if len(remaining_sections) == 1:
            self._release_route(route)

    def _release_route(self, route: Route) -> None:
        del self._active_routes[route.name]
        for points_name in route.required_point_positions:
            self._points.unlock_for_route(points_name, route.name)
        self._event_bus.publish("route_released", route.name)
