"""Right answers to `resolve_caret_ranges`."""

from bisect import bisect_left
from collections import defaultdict

Version = tuple[int, ...]


def _numbers(version: str) -> Version:
    return tuple(map(int, version.split(".")))


def _fixed(sign: str, least: Version) -> Version:
    """The numbers that an allowed version starts with."""
    if sign == "^":
        return least[: 1 if least[0] else 2 if least[1] else 3]
    return least[:2] if sign == "~" else least


def quadratic_max_of_a_group(versions: list[str], requirements: list[str]) -> list[str | None]:
    groups = defaultdict(list)
    for version in set(map(_numbers, versions)):
        for size in (1, 2, 3):
            groups[version[:size]].append(version)
    newest = {}
    for requirement in set(requirements):
        least = _numbers(requirement[1:])
        if (best := max(groups[_fixed(requirement[0], least)], default=())) >= least:
            newest[requirement] = ".".join(map(str, best))
    return [newest.get(requirement) for requirement in requirements]


def quadratic_slice(versions: list[str], requirements: list[str]) -> list[str | None]:
    known = sorted(map(_numbers, versions))
    newest = []
    for requirement in requirements:
        least = _numbers(requirement[1:])
        *same, last = _fixed(requirement[0], least)
        allowed = known[bisect_left(known, least) : bisect_left(known, (*same, last + 1))]
        newest.append(".".join(map(str, allowed[-1])) if allowed else None)
    return newest


def efficient_bisect(versions: list[str], requirements: list[str]) -> list[str | None]:
    known = sorted(map(_numbers, versions))
    newest = []
    for requirement in requirements:
        least = _numbers(requirement[1:])
        *same, last = _fixed(requirement[0], least)
        stop = bisect_left(known, (*same, last + 1))
        newest.append(
            ".".join(map(str, known[stop - 1])) if stop and known[stop - 1] >= least else None
        )
    return newest


def pacer_each_requirement_once(versions: list[str], requirements: list[str]) -> list[str | None]:
    """The reference parses a repeated requirement again, and its limit would let slices pass."""
    distinct = list(set(requirements))
    newest = dict(zip(distinct, efficient_bisect(versions, distinct), strict=True))
    return [newest[requirement] for requirement in requirements]
