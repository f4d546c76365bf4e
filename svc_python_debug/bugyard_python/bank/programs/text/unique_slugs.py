"""Give each of `titles`, in order, a slug that no earlier title has.

A title's base is its runs of ASCII letters and digits, in lower case and joined by `-`, or
`untitled` if it has none. The slug is the base if that is free, and otherwise the first free
one of `base-2`, `base-3` and so on. A slug is taken however it came about. Return the slugs.
"""

import re
from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def slug_base(title: str) -> str:
    words = re.findall("[a-z0-9]+", title.lower())
    return "-".join(words) or "untitled"


def unique_slugs(titles: list[str]) -> list[str]:
    taken: set[str] = set()
    last_tried: dict[str, int] = {}
    slugs = []
    for title in titles:
        base = slug_base(title)
        slug = base
        while slug in taken:
            last_tried[base] = last_tried.get(base, 1) + 1
            slug = base + "-" + str(last_tried[base])
        taken.add(slug)
        slugs.append(slug)
    return slugs


def slugs_by_probing(titles: list[str]) -> list[str]:
    taken: set[str] = set()
    slugs = []
    for title in titles:
        base = slug_base(title)
        slug = base
        number = 1
        while slug in taken:
            number += 1
            slug = base + "-" + str(number)
        taken.add(slug)
        slugs.append(slug)
    return slugs


def make_input(rng: Random) -> tuple[list[str]]:
    pool = ["News", "news!", " NEWS ", "News 2", "news-3", "Q & A", "q a", "", "???", "Untitled 2"]
    return (rng.choices(pool, k=rng.randint(1, 9) if rng.random() < 0.96 else 0),)


def make_large_input(rng: Random) -> tuple[list[str]]:
    return (
        [f"News {rng.randrange(12_000)}" if rng.random() < 0.03 else "News" for _ in range(12_000)],
    )


PROGRAM = Program(
    entry=unique_slugs,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.WRONG_VARIABLE, "taken.add(slug)", "taken.add(base)"),
        Bug(Category.MISSING_EDGE_CASE, "while slug in taken", "if slug in taken"),
        Bug(Category.WRONG_RETURN, ' or "untitled"', ""),
    ],
    slow=Slow(slugs_by_probing, make_large_input),
)
