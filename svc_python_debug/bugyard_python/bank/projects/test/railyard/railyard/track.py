"""The changing condition of the track: occupation, closures and speed restrictions."""

from dataclasses import dataclass

from .errors import OperationError, look_up_by_name
from .events import EventBus
from .layout import TrackLayout


@dataclass
class SectionCondition:
    occupant_name: str | None = None
    is_closed: bool = False
    restricted_speed: int | None = None


class TrackMonitor:
    def __init__(self, layout: TrackLayout, event_bus: EventBus) -> None:
        self._layout = layout
        self._event_bus = event_bus
        self._conditions = {name: SectionCondition() for name in layout.sections}

    def occupant_of(self, section_name: str) -> str | None:
        return self._condition_of(section_name).occupant_name

    def is_closed(self, section_name: str) -> bool:
        return self._condition_of(section_name).is_closed

    def permitted_speed_in(self, section_name: str) -> int:
        restricted_speed = self._condition_of(section_name).restricted_speed
        speed_limit = self._layout.sections[section_name].speed_limit
        return speed_limit if restricted_speed is None else min(speed_limit, restricted_speed)

    def occupy_section(self, section_name: str, occupant_name: str) -> None:
        if self.occupant_of(section_name) is not None:
            raise OperationError(f"{section_name} is already occupied")
        self._conditions[section_name].occupant_name = occupant_name
        self._event_bus.publish("section_occupied", section_name, occupant_name)

    def vacate_section(self, section_name: str) -> None:
        occupant_name = self.occupant_of(section_name)
        if occupant_name is None:
            raise OperationError(f"{section_name} is not occupied")
        self._conditions[section_name].occupant_name = None
        self._event_bus.publish("section_vacated", section_name, occupant_name)

    def close_section(self, section_name: str) -> None:
        if not self.is_closed(section_name):
            self._conditions[section_name].is_closed = True
            self._event_bus.publish("section_closed", section_name)

    def reopen_section(self, section_name: str) -> None:
        if self.is_closed(section_name):
            self._conditions[section_name].is_closed = False
            self._event_bus.publish("section_reopened", section_name)

    def restrict_speed(self, section_name: str, speed: int | None) -> None:
        """Impose a temporary limit, or lift it with None."""
        if speed is not None and speed < 1:
            raise OperationError("a restricted speed must be positive")
        self._condition_of(section_name).restricted_speed = speed

    def _condition_of(self, section_name: str) -> SectionCondition:
        return look_up_by_name(self._conditions, section_name)
