"""Works out the aspects of the signals from the state of the interlocking."""

from .errors import look_up_by_name
from .events import Event, EventBus
from .interlocking import Interlocking
from .layout import TrackLayout

EVENTS_AFFECTING_ASPECTS = (
    "route_set",
    "route_cancelling",
    "route_released",
    "points_detected",
    "points_failed",
    "points_repaired",
    "section_occupied",
    "section_vacated",
    "section_closed",
    "section_reopened",
)


class SignalPanel:
    def __init__(
        self, layout: TrackLayout, event_bus: EventBus, interlocking: Interlocking
    ) -> None:
        self._event_bus = event_bus
        self._interlocking = interlocking
        self._section_names_by_signal = {
            signal: section for section, signal in layout.signal_names_by_section.items()
        }
        self._displayed_aspects = dict.fromkeys(self._section_names_by_signal, "red")
        event_bus.subscribe(self._refresh_all_aspects, *EVENTS_AFFECTING_ASPECTS)

    def aspect_of(self, signal_name: str) -> str:
        return look_up_by_name(self._displayed_aspects, signal_name)

    def _aspect_at_end_of(self, section_name: str) -> str:
        cleared_route = self._interlocking.route_cleared_from(section_name)
        if cleared_route is None:
            return "red"
        onward_route = self._interlocking.route_cleared_from(cleared_route.destination_section_name)
        return "green" if onward_route else "yellow"

    def _refresh_all_aspects(self, _event: Event) -> None:
        for signal_name, section_name in sorted(self._section_names_by_signal.items()):
            aspect = self._aspect_at_end_of(section_name)
            if aspect != self._displayed_aspects[signal_name]:
                self._displayed_aspects[signal_name] = aspect
                self._event_bus.publish("signal_changed", signal_name, aspect)
