"""Right answers to `active_user_counts`."""

from bisect import bisect_right
from collections import defaultdict
from typing import Any

Visits = list[tuple[int, Any]]


def quadratic_set_of_a_slice(visits: Visits, window: int, report_days: list[int]) -> list[int]:
    ordered = sorted(set(visits))
    days, users = [day for day, _ in ordered], [user for _, user in ordered]
    counts = {
        day: len(set(users[bisect_right(days, day - window) : bisect_right(days, day)]))
        for day in set(report_days)
    }
    return [counts[day] for day in report_days]


def quadratic_remove(visits: Visits, window: int, report_days: list[int]) -> list[int]:
    pending = sorted(set(visits), reverse=True)
    last: dict[Any, int] = {}
    seen: list[int] = []
    counts = {}
    for report in sorted(set(report_days)):
        while pending and pending[-1][0] <= report:
            day, user = pending.pop()
            if user in last:
                seen.remove(last[user])
            last[user] = day
            seen.append(day)
        counts[report] = len(seen) - bisect_right(seen, report - window)
    return [counts[day] for day in report_days]


def efficient_spans(visits: Visits, window: int, report_days: list[int]) -> list[int]:
    days_of = defaultdict(set)
    for day, user in visits:
        days_of[user].add(day)
    starts, ends = [], []
    for days in days_of.values():
        ordered = sorted(days)
        for day, following in zip(ordered, [*ordered[1:], ordered[-1] + window], strict=True):
            starts.append(day)
            ends.append(min(day + window, following))
    starts.sort()
    ends.sort()
    return [bisect_right(starts, day) - bisect_right(ends, day) for day in report_days]
