"""Trains, and how they move along the track."""

from collections import deque
from dataclasses import dataclass, field

from .events import EventBus
from .interlocking import Interlocking
from .layout import TrackLayout
from .timetable import Service, StationCall
from .track import TrackMonitor


@dataclass
class Train:
    service: Service
    status: str = "scheduled"
    completed_call_count: int = 0
    dwell_end_tick: int = 0
    metres_to_section_end: int = 0
    occupied_section_names: deque[str] = field(default_factory=deque)
    authorised_section_names: deque[str] = field(default_factory=deque)
    planned_route_names: deque[str] = field(default_factory=deque)
    held_until_tick: int = 0

    @property
    def current_call(self) -> StationCall:
        """The call that the train is making or heading for."""
        return self.service.calls[self.completed_call_count]

    @property
    def head_section_name(self) -> str:
        return self.occupied_section_names[-1]


class TrainDriver:
    """Moves trains as far as speed limits and signals allow."""

    def __init__(
        self,
        layout: TrackLayout,
        event_bus: EventBus,
        track: TrackMonitor,
        interlocking: Interlocking,
        minimum_dwell_ticks: int,
    ) -> None:
        self._layout = layout
        self._event_bus = event_bus
        self._track = track
        self._interlocking = interlocking
        self._minimum_dwell_ticks = minimum_dwell_ticks

    def place_at_platform(self, train: Train, platform_name: str) -> None:
        self._occupy_with_head(train, platform_name)
        self._begin_call(train)

    def withdraw_from_service(self, train: Train) -> None:
        train.status = "finished"
        self._track.vacate_section(train.occupied_section_names.pop())
        self._event_bus.publish("train_finished", train.service.name)

    def drive_for_one_tick(self, train: Train) -> None:
        permitted_speeds = map(self._track.permitted_speed_in, train.occupied_section_names)
        metres_available = min(train.service.maximum_speed, *permitted_speeds)
        while metres_available and (train.metres_to_section_end or self._enter_next_section(train)):
            metres_moved = min(metres_available, train.metres_to_section_end)
            train.metres_to_section_end -= metres_moved
            metres_available -= metres_moved
            self._vacate_sections_behind(train)
            if not (
                train.metres_to_section_end
                or train.authorised_section_names
                or train.planned_route_names
            ):
                self._begin_call(train)
                return

    def _enter_next_section(self, train: Train) -> bool:
        if not train.authorised_section_names and not self._pass_signal(train):
            return False
        if self._track.occupant_of(train.authorised_section_names[0]) is not None:
            return False
        section_name = train.authorised_section_names.popleft()
        train.metres_to_section_end = self._layout.sections[section_name].length_in_metres
        self._occupy_with_head(train, section_name)
        return True

    def _pass_signal(self, train: Train) -> bool:
        route = self._interlocking.route_cleared_from(train.head_section_name)
        if route is None or route.name != train.planned_route_names[0]:
            return False
        train.planned_route_names.popleft()
        train.authorised_section_names.extend(route.protected_section_names)
        if train.status == "at_platform":
            self._event_bus.publish(
                "train_departed", train.service.name, train.current_call.station
            )
            train.status = "running"
            train.completed_call_count += 1
        return True

    def _occupy_with_head(self, train: Train, section_name: str) -> None:
        train.occupied_section_names.append(section_name)
        self._track.occupy_section(section_name, train.service.name)

    def _vacate_sections_behind(self, train: Train) -> None:
        while self._metres_beyond_rearmost_section(train) >= train.service.length_in_metres:
            self._track.vacate_section(train.occupied_section_names.popleft())

    def _metres_beyond_rearmost_section(self, train: Train) -> int:
        _, *later_section_names = train.occupied_section_names
        lengths = [self._layout.sections[name].length_in_metres for name in later_section_names]
        return sum(lengths) - train.metres_to_section_end

    def _begin_call(self, train: Train) -> None:
        train.status = "at_platform"
        train.dwell_end_tick = self._event_bus.current_tick + self._minimum_dwell_ticks
        self._event_bus.publish("train_arrived", train.service.name, train.current_call.station)
