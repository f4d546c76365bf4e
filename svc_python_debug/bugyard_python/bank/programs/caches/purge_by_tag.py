"""Replay stores and purges on a cache whose pages carry tags.

`("put", page, tags)` stores a page with those tags, replacing all the tags it had. `("purge",
page, tags)` ignores `page` and removes every stored page that has at least one of the tags. Pages
and tags are integers, and a list of tags may be empty or have repeats. Return `(purged,
remaining)`: the number of pages removed by each purge, in order, and the sorted list of pages left
at the end.
"""

from collections import defaultdict
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program, Slow


class TaggedCache:
    def __init__(self) -> None:
        self.tags_of: dict[int, list[int]] = {}
        self.pages_of: defaultdict[int, set[int]] = defaultdict(set)

    def remove(self, page: int) -> None:
        for tag in self.tags_of.pop(page, []):
            self.pages_of[tag].discard(page)

    def put(self, page: int, tags: list[int]) -> None:
        self.remove(page)
        self.tags_of[page] = tags
        for tag in tags:
            self.pages_of[tag].add(page)

    def purge(self, tags: list[int]) -> int:
        doomed = {page for tag in tags for page in self.pages_of[tag]}
        for page in doomed:
            self.remove(page)
        return len(doomed)


def purge_by_tag(operations: list[tuple[str, int, list[int]]]) -> tuple[list[int], list[int]]:
    cache = TaggedCache()
    purged = []
    for action, page, tags in operations:
        if action == "put":
            cache.put(page, tags)
        else:
            purged.append(cache.purge(tags))
    return purged, sorted(cache.tags_of)


def purge_by_scanning(operations: list[tuple[str, int, list[int]]]) -> tuple[list[int], list[int]]:
    stored = {}
    purged = []
    for action, page, tags in operations:
        if action == "put":
            stored[page] = tags
            continue
        doomed = [key for key in stored if any(tag in tags for tag in stored[key])]
        for key in doomed:
            del stored[key]
        purged.append(len(doomed))
    return purged, sorted(stored)


def make_input(rng: Random) -> tuple[Any, ...]:
    actions = (
        ["put"] * rng.randint(1, 4) + rng.choices(["put", "purge"], k=rng.randint(1, 5)) + ["purge"]
    )
    return (
        [
            (
                action,
                rng.randrange(4) if action == "put" else 0,
                rng.choices(range(4), k=rng.choice([0, 1, 1, 2, 2])),
            )
            for action in actions
        ],
    )


def make_large_input(rng: Random) -> tuple[Any, ...]:
    # Every page has the tags 0 to 2, and no purge names those.
    operations = [("put", page, [0, 1, 2, rng.randrange(3, 30_000)]) for page in range(10_000)]
    for action in rng.choices(["put", "purge"], [2, 1], k=11_000):
        tags = [0, 1, 2] * (action == "put") + [rng.randrange(3, 30_000)]
        operations.append((action, rng.randrange(5000, 10_000), tags))
    return (operations,)


PROGRAM = Program(
    entry=purge_by_tag,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.MISSING_EDGE_CASE,
            "        self.remove(page)\n        self.tags_of[page] = tags",
            "        self.tags_of[page] = tags",
        ),
        Bug(
            Category.TYPE_ERROR,
            "{page for tag in tags for page in self.pages_of[tag]}",
            "[page for tag in tags for page in self.pages_of[tag]]",
        ),
        Bug(
            Category.WRONG_VARIABLE,
            "            self.remove(page)\n        return",
            "            self.tags_of.pop(page, None)\n        return",
        ),
    ],
    slow=Slow(purge_by_scanning, make_large_input),
)
