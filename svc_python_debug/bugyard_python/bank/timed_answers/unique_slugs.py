"""Right answers to `unique_slugs`."""

import re
from collections.abc import Iterator
from itertools import chain, count, filterfalse


def _base(title: str) -> str:
    return "-".join(re.findall("[A-Za-z0-9]+", title)).lower() or "untitled"


def quadratic_in_list(titles: list[str]) -> list[str]:
    slugs: list[str] = []
    numbers: dict[str, int] = {}
    for base in map(_base, titles):
        slug = base
        while slug in slugs:
            numbers[base] = numbers.get(base, 1) + 1
            slug = f"{base}-{numbers[base]}"
        slugs.append(slug)
    return slugs


def quadratic_from_two(titles: list[str]) -> list[str]:
    taken: dict[str, None] = {}
    for base in map(_base, titles):
        numbered = map(f"{base}-".__add__, map(str, count(2)))
        taken[next(filterfalse(taken.__contains__, chain([base], numbered)))] = None
    return list(taken)


def efficient_generators(titles: list[str]) -> list[str]:
    taken: dict[str, None] = {}
    untried: dict[str, Iterator[str]] = {}
    for base in map(_base, titles):
        untried.setdefault(base, chain([base], map(f"{base}-{{}}".format, count(2))))
        taken[next(slug for slug in untried[base] if slug not in taken)] = None
    return list(taken)
