"""The fixed description of the track: sections, links, points, signals and routes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from .errors import LayoutError, look_up_by_name

NORMAL = "normal"
REVERSE = "reverse"


@dataclass(frozen=True)
class TrackSection:
    name: str
    length_in_metres: int
    speed_limit: int
    station_name: str | None


@dataclass(frozen=True)
class Route:
    """A way from the signal at the end of one section into a later section."""

    name: str
    entry_signal_name: str
    section_names: tuple[str, ...]
    required_point_positions: Mapping[str, str]

    @property
    def origin_section_name(self) -> str:
        return self.section_names[0]

    @property
    def destination_section_name(self) -> str:
        return self.section_names[-1]

    @property
    def protected_section_names(self) -> tuple[str, ...]:
        """The sections beyond the entry signal."""
        return self.section_names[1:]


class TrackLayout:
    """A directed graph of sections, to be completed before a simulation uses it."""

    def __init__(self) -> None:
        self.sections: dict[str, TrackSection] = {}
        self.throw_ticks_by_points: dict[str, int] = {}
        self.point_positions_by_link: dict[tuple[str, str], dict[str, str]] = {}
        self.signal_names_by_section: dict[str, str] = {}
        self.routes: dict[str, Route] = {}
        self._names_in_use: set[str] = set()

    def add_section(
        self, name: str, length_in_metres: int, speed_limit: int = 100, station: str | None = None
    ) -> None:
        if length_in_metres < 1 or speed_limit < 1:
            raise LayoutError("length and speed limit must be positive")
        self._claim_name(name)
        self.sections[name] = TrackSection(name, length_in_metres, speed_limit, station)

    def add_points(self, name: str, throw_ticks: int = 2) -> None:
        if throw_ticks < 1:
            raise LayoutError("points need at least one tick to move")
        self._claim_name(name)
        self.throw_ticks_by_points[name] = throw_ticks

    def add_link(
        self, from_section: str, to_section: str, points: Mapping[str, str] | None = None
    ) -> None:
        look_up_by_name(self.sections, from_section)
        look_up_by_name(self.sections, to_section)
        if (from_section, to_section) in self.point_positions_by_link:
            raise LayoutError(f"{from_section} already leads to {to_section}")
        self.point_positions_by_link[from_section, to_section] = self._merge_positions(points or {})

    def add_signal(self, name: str, section: str) -> None:
        look_up_by_name(self.sections, section)
        if section in self.signal_names_by_section:
            raise LayoutError(f"{section} already has a signal")
        self._claim_name(name)
        self.signal_names_by_section[section] = name

    def add_route(
        self, name: str, sections: Sequence[str], flank_points: Mapping[str, str] | None = None
    ) -> None:
        if len(sections) < 2 or len(set(sections)) != len(sections):
            raise LayoutError("a route needs two or more sections, all different")
        if sections[0] not in self.signal_names_by_section:
            raise LayoutError("a route must start at a signal")
        if any(section in self.signal_names_by_section for section in sections[1:-1]):
            raise LayoutError("a route must end at the next signal")
        if any(link not in self.point_positions_by_link for link in pairwise(sections)):
            raise LayoutError("the sections of a route must be linked")
        link_positions = [self.point_positions_by_link[link] for link in pairwise(sections)]
        required_positions = self._merge_positions(*link_positions, flank_points or {})
        self._claim_name(name)
        entry_signal_name = self.signal_names_by_section[sections[0]]
        self.routes[name] = Route(name, entry_signal_name, tuple(sections), required_positions)

    def platforms_of_station(self, station_name: str) -> list[TrackSection]:
        return [each for each in self.sections.values() if each.station_name == station_name]

    def length_of_route(self, route: Route) -> int:
        return sum(self.sections[name].length_in_metres for name in route.protected_section_names)

    def _claim_name(self, name: str) -> None:
        if name in self._names_in_use:
            raise LayoutError(f"duplicate name: {name}")
        self._names_in_use.add(name)

    def _merge_positions(self, *requirements: Mapping[str, str]) -> dict[str, str]:
        merged_positions: dict[str, str] = {}
        for requirement in requirements:
            for points_name, position in requirement.items():
                look_up_by_name(self.throw_ticks_by_points, points_name)
                if position not in (NORMAL, REVERSE):
                    raise LayoutError(f"unknown position: {position}")
                if merged_positions.setdefault(points_name, position) != position:
                    raise LayoutError(f"{points_name} is needed in both positions")
        return merged_positions
