"""Right answers to `leave_days_used`."""

from bisect import bisect_left, bisect_right

Requests = list[tuple[int, int]]


def _worked_before(day: int, worked: set[int]) -> int:
    return day // 7 * len(worked) + sum(weekday < day % 7 for weekday in worked)


def quadratic_sum_of_a_slice(
    requests: Requests, workdays: list[int], holidays: list[int]
) -> list[int]:
    worked, days = set(workdays), sorted(set(holidays))
    lost = [int(day % 7 in worked) for day in days]
    return [
        _worked_before(last + 1, worked)
        - _worked_before(first, worked)
        - sum(lost[bisect_left(days, first) : bisect_right(days, last)])
        if first <= last
        else 0
        for first, last in requests
    ]


def efficient_by_weekday(requests: Requests, workdays: list[int], holidays: list[int]) -> list[int]:
    lost = {
        weekday: sorted({day for day in holidays if day % 7 == weekday}) for weekday in workdays
    }
    used = []
    for first, last in requests:
        total = 0
        for weekday, days in lost.items():
            total += (last - weekday) // 7 - (first - 1 - weekday) // 7
            total -= bisect_right(days, last) - bisect_left(days, first)
        used.append(total if first <= last else 0)
    return used
