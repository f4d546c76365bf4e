"""Right answers to `highest_since`."""

from bisect import bisect_right
from heapq import heappop, heappush
from itertools import compress, pairwise

Notes = list[tuple[str, int | None] | None]


def quadratic_look_back(figures: list[int | None]) -> Notes:
    values: list[int] = []
    places: list[int] = []
    notes: Notes = [None] * len(figures)
    for at, figure in enumerate(figures):
        if figure is None:
            continue
        if values and figure != values[-1]:
            word, reaches = (
                ("high", figure.__le__) if figure > values[-1] else ("low", figure.__ge__)
            )
            notes[at] = (
                word,
                next(compress(reversed(places), map(reaches, reversed(values))), None),
            )
        values.append(figure)
        places.append(at)
    return notes


def quadratic_slices(figures: list[int | None]) -> Notes:
    notes: Notes = [None] * len(figures)
    for word, sign in (("high", -1), ("low", 1)):
        values: list[int] = []
        places: list[int] = []
        for at, figure in enumerate(figures):
            if figure is None:
                continue
            if (kept := bisect_right(values, sign * figure)) < len(values):
                values, places = values[:kept], places[:kept]
                notes[at] = (word, places[-1] if places else None)
            values.append(sign * figure)
            places.append(at)
    return notes


def efficient_heaps(figures: list[int | None]) -> Notes:
    known = [(at, figure) for at, figure in enumerate(figures) if figure is not None]
    notes: Notes = [None] * len(figures)
    for word, sign in (("high", 1), ("low", -1)):
        waiting: list[tuple[int, int]] = []
        since = {}
        for at, figure in reversed(known):
            while waiting and waiting[0][0] <= sign * figure:
                since[heappop(waiting)[1]] = at
            heappush(waiting, (sign * figure, at))
        for (_, before), (at, figure) in pairwise(known):
            if sign * figure > sign * before:
                notes[at] = (word, since.get(at))
    return notes
