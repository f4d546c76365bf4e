"""Compares what happened with the timetable, and looks after connections."""

from .events import Event, EventBus
from .timetable import StationCall, Timetable


class PunctualityMonitor:
    def __init__(self, timetable: Timetable, event_bus: EventBus) -> None:
        self._timetable = timetable
        self._actual_arrival_ticks: dict[tuple[str, str], int] = {}
        self._latest_delays: dict[str, int] = {}
        self._final_delays: dict[str, int] = {}
        event_bus.subscribe(self._on_train_arrived, "train_arrived")
        event_bus.subscribe(self._on_train_departed, "train_departed")

    def current_delay_of(self, train_name: str) -> int:
        return self._latest_delays.get(train_name, 0)

    def percentage_on_time(self, tolerance_ticks: int = 2) -> int | None:
        if not self._final_delays:
            return None
        punctual_count = sum(delay <= tolerance_ticks for delay in self._final_delays.values())
        return 100 * punctual_count // len(self._final_delays)

    def must_wait_for_connection(self, train_name: str, call: StationCall, tick: int) -> bool:
        for connection in self._timetable.connections:
            if (connection.onward_name, connection.station) != (train_name, call.station):
                continue
            feeder_arrival = self._actual_arrival_ticks.get((connection.feeder_name, call.station))
            passengers_have_changed = (
                feeder_arrival is not None and tick >= feeder_arrival + connection.change_ticks
            )
            deadline_tick = call.departure_tick + connection.maximum_wait_ticks
            if not passengers_have_changed and tick < deadline_tick:
                return True
        return False

    def _on_train_arrived(self, event: Event) -> None:
        call = self._timetable.call_at(event.subject, event.detail)
        delay = max(0, event.tick - call.arrival_tick)
        self._actual_arrival_ticks[event.subject, call.station] = event.tick
        self._latest_delays[event.subject] = delay
        if call == self._timetable.services[event.subject].calls[-1]:
            self._final_delays[event.subject] = delay

    def _on_train_departed(self, event: Event) -> None:
        call = self._timetable.call_at(event.subject, event.detail)
        self._latest_delays[event.subject] = event.tick - call.departure_tick
