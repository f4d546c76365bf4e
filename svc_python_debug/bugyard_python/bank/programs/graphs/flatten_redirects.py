"""Collapse chains of redirects between pages.

`redirects` maps a page id to the id it redirects to. A page that is not a key is a real page.
Chains may be thousands long. Return a dict with the same keys, giving `(real_page, hops)`: where a
visitor ends up and how many redirects are followed on the way. The value is None for a page from
which the redirects go on for ever.
"""

from itertools import pairwise
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program, Slow


def flatten_redirects(redirects: dict[int, int]) -> dict[int, tuple[int, int] | None]:
    known: dict[int, tuple[int, int] | None] = {}
    for start in redirects:
        trail = []
        page = start
        while page in redirects and page not in known:
            known[page] = None
            trail.append(page)
            page = redirects[page]
        outcome = known.get(page, (page, 0))
        if outcome is None:
            continue
        target, hops = outcome
        for visited in reversed(trail):
            hops += 1
            known[visited] = (target, hops)
    return known


def follow_each_redirect(redirects: dict[int, int]) -> dict[int, tuple[int, int] | None]:
    outcomes: dict[int, tuple[int, int] | None] = {}
    for start in redirects:
        seen = set()
        page = start
        hops = 0
        while page in redirects and page not in seen:
            seen.add(page)
            page = redirects[page]
            hops += 1
        outcomes[start] = None if page in seen else (page, hops)
    return outcomes


def make_input(rng: Random) -> tuple[Any, ...]:
    return (
        {
            page: rng.randrange(10)
            for page in rng.sample(range(9), rng.choice([0, 1, 3, 4, 5, 5, 6, 6, 7, 8]))
        },
    )


def make_large_input(rng: Random) -> tuple[Any, ...]:
    return (dict(pairwise(rng.sample(range(100_000), 11_600))),)


PROGRAM = Program(
    entry=flatten_redirects,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.WRONG_VARIABLE, "in reversed(trail):", "in trail:"),
        Bug(
            Category.TYPE_ERROR,
            "known.get(page, (page, 0))\n        if outcome is None:\n            continue",
            "known.get(page) or (page, 0)",
        ),
        Bug(
            Category.WRONG_RETURN,
            "    return known",
            "    return {page: outcome for page, outcome in known.items() if outcome}",
        ),
    ],
    slow=Slow(follow_each_redirect, make_large_input),
)
