"""Point machines, and the locks that routes hold on them."""

from dataclasses import dataclass, field

from .errors import OperationError, look_up_by_name
from .events import EventBus
from .layout import NORMAL, REVERSE, TrackLayout


@dataclass
class PointMachine:
    throw_ticks: int
    commanded_position: str = NORMAL
    ticks_until_detected: int = 0
    has_failed: bool = False
    locking_route_names: set[str] = field(default_factory=set)


class PointsController:
    def __init__(self, layout: TrackLayout, event_bus: EventBus) -> None:
        self._event_bus = event_bus
        self._machines = {
            name: PointMachine(throw_ticks)
            for name, throw_ticks in sorted(layout.throw_ticks_by_points.items())
        }

    def detected_position_of(self, points_name: str) -> str | None:
        machine = look_up_by_name(self._machines, points_name)
        if machine.has_failed or machine.ticks_until_detected:
            return None
        return machine.commanded_position

    def routes_locking(self, points_name: str) -> list[str]:
        return sorted(look_up_by_name(self._machines, points_name).locking_route_names)

    def obstacle_to_moving(self, points_name: str, position: str) -> str | None:
        """Say why the points cannot be had in a position, if there is a reason."""
        machine = look_up_by_name(self._machines, points_name)
        if machine.has_failed:
            return f"{points_name} failed"
        if machine.locking_route_names and machine.commanded_position != position:
            return f"{points_name} locked"
        return None

    def move_points(self, points_name: str, position: str) -> None:
        if position not in (NORMAL, REVERSE):
            raise OperationError(f"unknown position: {position}")
        if obstacle := self.obstacle_to_moving(points_name, position):
            raise OperationError(obstacle)
        machine = self._machines[points_name]
        if machine.commanded_position != position:
            machine.commanded_position = position
            machine.ticks_until_detected = machine.throw_ticks
            self._event_bus.publish("points_moving", points_name, position)

    def move_and_lock_for_route(self, points_name: str, position: str, route_name: str) -> None:
        self.move_points(points_name, position)
        self._machines[points_name].locking_route_names.add(route_name)

    def unlock_for_route(self, points_name: str, route_name: str) -> None:
        self._machines[points_name].locking_route_names.discard(route_name)

    def fail_points(self, points_name: str) -> None:
        look_up_by_name(self._machines, points_name).has_failed = True
        self._event_bus.publish("points_failed", points_name)

    def repair_points(self, points_name: str) -> None:
        look_up_by_name(self._machines, points_name).has_failed = False
        self._event_bus.publish("points_repaired", points_name)

    def advance_moving_points(self) -> None:
        for points_name, machine in self._machines.items():
            if machine.ticks_until_detected and not machine.has_failed:
                machine.ticks_until_detected -= 1
                if not machine.ticks_until_detected:
                    position = machine.commanded_position
                    self._event_bus.publish("points_detected", points_name, position)
