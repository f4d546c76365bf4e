"""Right answers to `tightest_snippet`."""

from heapq import heappop, heappush


def _shortest(spans: list[tuple[int, int]]) -> tuple[int, int] | None:
    return min(spans, key=lambda span: span[1] - span[0], default=None)


def quadratic_min(words: list[str], terms: list[str]) -> tuple[int, int] | None:
    lowered = [word.lower() for word in words]
    wanted = {term.lower() for term in terms}.intersection(lowered)
    last, spans = {}, []
    for at, word in enumerate(lowered):
        if word in wanted:
            last[word] = at
            if len(last) == len(wanted):
                spans.append((min(last.values()), at + 1))
    return _shortest(spans)


def quadratic_remove(words: list[str], terms: list[str]) -> tuple[int, int] | None:
    lowered = [word.lower() for word in words]
    wanted = {term.lower() for term in terms}.intersection(lowered)
    last: dict[str, int] = {}
    places: list[int] = []
    spans = []
    for at, word in enumerate(lowered):
        if word in wanted:
            if word in last:
                places.remove(last[word])
            last[word] = at
            places.append(at)
            if len(last) == len(wanted):
                spans.append((places[0], at + 1))
    return _shortest(spans)


def efficient_heap(words: list[str], terms: list[str]) -> tuple[int, int] | None:
    wanted = {term.lower() for term in terms} & {word.lower() for word in words}
    earliest: list[tuple[int, str]] = []
    last, spans = {}, []
    for at, word in enumerate(map(str.lower, words)):
        if word in wanted:
            last[word] = at
            heappush(earliest, (at, word))
            while last[earliest[0][1]] != earliest[0][0]:
                heappop(earliest)
            if len(last) == len(wanted):
                spans.append((earliest[0][0], at + 1))
    return _shortest(spans)
