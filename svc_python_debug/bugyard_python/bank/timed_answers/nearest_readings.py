"""Right answers to `nearest_readings`."""

from bisect import bisect_left
from typing import Any

Readings = list[tuple[int, Any]]


def _nearest(values: dict[int, Any], times: list[int], event: int, tolerance: int) -> Any:
    time = min(times, key=lambda time: abs(time - event), default=None)
    return None if time is None or abs(time - event) > tolerance else values[time]


def quadratic_slices(readings: Readings, events: list[int], tolerance: int) -> list[Any]:
    values = {time: value for time, value in readings if value is not None}
    times, found = sorted(values), {}
    for event in sorted(set(events)):
        while len(times) > 1 and times[1] <= event:
            times = times[1:]
        found[event] = _nearest(values, times[:2], event, tolerance)
    return [found[event] for event in events]


def quadratic_sort(readings: Readings, events: list[int], tolerance: int) -> list[Any]:
    values = {time: value for time, value in readings if value is not None}
    times, found = sorted(values), []
    for event in events:
        times.append(event)
        times.sort()
        del times[at := times.index(event)]
        found.append(_nearest(values, times[max(at - 1, 0) : at + 1], event, tolerance))
    return found


def efficient_bisect(readings: Readings, events: list[int], tolerance: int) -> list[Any]:
    values = {time: value for time, value in readings if value is not None}
    pairs, found = sorted(values.items()), []
    for event in events:
        at = bisect_left(pairs, event, key=lambda pair: pair[0])
        times = [time for time, _ in pairs[max(at - 1, 0) : at + 1]]
        found.append(_nearest(values, times, event, tolerance))
    return found
