"""Finds the shortest chain of routes between two sections."""

import heapq

from .events import Event, EventBus
from .layout import TrackLayout
from .track import TrackMonitor

RouteChain = tuple[str, ...]


class JourneyPlanner:
    def __init__(self, layout: TrackLayout, event_bus: EventBus, track: TrackMonitor) -> None:
        self._layout = layout
        self._track = track
        self._chains_by_origin: dict[str, dict[str, RouteChain]] = {}
        event_bus.subscribe(self._forget_known_chains, "section_closed", "section_reopened")

    def find_route_chain(self, origin_name: str, destination_name: str) -> RouteChain | None:
        if origin_name not in self._chains_by_origin:
            self._chains_by_origin[origin_name] = self._search_outwards_from(origin_name)
        return self._chains_by_origin[origin_name].get(destination_name)

    def _forget_known_chains(self, _event: Event) -> None:
        self._chains_by_origin.clear()

    def _search_outwards_from(self, origin_name: str) -> dict[str, RouteChain]:
        chains_by_destination: dict[str, RouteChain] = {}
        frontier: list[tuple[int, RouteChain, str]] = [(0, (), origin_name)]
        while frontier:
            distance, chain, section_name = heapq.heappop(frontier)
            if section_name in chains_by_destination:
                continue
            chains_by_destination[section_name] = chain
            for route in self._layout.routes.values():
                is_blocked = any(map(self._track.is_closed, route.protected_section_names))
                if route.origin_section_name == section_name and not is_blocked:
                    total_distance = distance + self._layout.length_of_route(route)
                    longer_chain = (*chain, route.name)
                    heapq.heappush(
                        frontier, (total_distance, longer_chain, route.destination_section_name)
                    )
        return chains_by_destination
