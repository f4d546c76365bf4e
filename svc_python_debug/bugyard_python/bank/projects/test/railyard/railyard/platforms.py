"""Decides which platform each train will use."""

from collections.abc import Callable

from .events import Event, EventBus
from .layout import TrackLayout
from .timetable import Service, StationCall


class PlatformAllocator:
    def __init__(self, layout: TrackLayout, event_bus: EventBus) -> None:
        self._layout = layout
        self._event_bus = event_bus
        self._train_names_by_platform: dict[str, str] = {}
        event_bus.subscribe(self._on_section_vacated, "section_vacated")

    def current_reservations(self) -> dict[str, str]:
        return dict(self._train_names_by_platform)

    def reserve_platform(
        self, service: Service, call: StationCall, is_usable: Callable[[str], bool]
    ) -> str | None:
        """Reserve the best platform for a call, if any will do."""
        ranked_candidates = [
            (platform.name != call.preferred_platform, platform.length_in_metres, platform.name)
            for platform in self._layout.platforms_of_station(call.station)
            if platform.length_in_metres >= service.length_in_metres
            and platform.name not in self._train_names_by_platform
            and is_usable(platform.name)
        ]
        if not ranked_candidates:
            return None
        *_, platform_name = min(ranked_candidates)
        self._train_names_by_platform[platform_name] = service.name
        self._event_bus.publish("platform_assigned", service.name, platform_name)
        return platform_name

    def _on_section_vacated(self, event: Event) -> None:
        if self._train_names_by_platform.get(event.subject) == event.detail:
            del self._train_names_by_platform[event.subject]
