"""The services that are meant to run, and the connections between them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from .errors import TimetableError


class StationCall(NamedTuple):
    station: str
    arrival_tick: int
    departure_tick: int
    preferred_platform: str | None = None


@dataclass(frozen=True)
class Service:
    name: str
    calls: tuple[StationCall, ...]
    length_in_metres: int
    maximum_speed: int
    priority: int


class Connection(NamedTuple):
    feeder_name: str
    onward_name: str
    station: str
    change_ticks: int
    maximum_wait_ticks: int


class Timetable:
    def __init__(self) -> None:
        self.services: dict[str, Service] = {}
        self.connections: list[Connection] = []

    def add_service(
        self,
        name: str,
        calls: Sequence[StationCall],
        length_in_metres: int = 100,
        maximum_speed: int = 100,
        priority: int = 0,
    ) -> None:
        if name in self.services:
            raise TimetableError(f"duplicate service: {name}")
        if length_in_metres < 1 or maximum_speed < 1:
            raise TimetableError("length and speed must be positive")
        if len(calls) < 2 or len({call.station for call in calls}) != len(calls):
            raise TimetableError("a service needs two or more calls, at different stations")
        if any(call.departure_tick < call.arrival_tick for call in calls):
            raise TimetableError("a train cannot depart before it arrives")
        if any(later.arrival_tick <= earlier.departure_tick for earlier, later in pairwise(calls)):
            raise TimetableError("travelling between stations takes time")
        self.services[name] = Service(name, tuple(calls), length_in_metres, maximum_speed, priority)

    def add_connection(
        self,
        feeder: str,
        onward: str,
        station: str,
        change_ticks: int = 2,
        maximum_wait_ticks: int = 10,
    ) -> None:
        self.call_at(feeder, station)
        self.call_at(onward, station)
        self.connections.append(
            Connection(feeder, onward, station, change_ticks, maximum_wait_ticks)
        )

    def call_at(self, service_name: str, station: str) -> StationCall:
        if service_name in self.services:
            for call in self.services[service_name].calls:
                if call.station == station:
                    return call
        raise TimetableError(f"{service_name} does not call at {station}")
