"""Convert local wall-clock times to UTC in a zone whose offset changes.

All times are integers, and local time is UTC plus the offset. The offset is `initial` until the
first of `changes`, which are `(utc, offset)` pairs in strictly increasing order of `utc`; each
offset holds from that instant on. For each of `walls`, in order, return a tuple:
- `("exact", utc)` if exactly one instant shows that local time;
- `("ambiguous", utc)` if several do, with the latest of them if `prefer_late` and else the
  earliest;
- `("skipped", utc)` if none does, with the first instant whose local time is greater.
"""

from bisect import bisect_right
from random import Random

from bugyard_python.authoring import Bug, Category, Program


def instants_showing(wall: int, initial: int, changes: list[tuple[int, int]]) -> list[int]:
    starts = [utc for utc, _ in changes]
    offsets = [initial] + [offset for _, offset in changes]
    found = []
    for index, offset in enumerate(offsets):
        if bisect_right(starts, wall - offset) == index:
            found.append(wall - offset)
    return found


def wall_clock_to_utc(
    walls: list[int], initial: int, changes: list[tuple[int, int]], prefer_late: bool
) -> list[tuple[str, int]]:
    results = []
    for wall in walls:
        found = instants_showing(wall, initial, changes)
        if len(found) == 1:
            results.append(("exact", found[0]))
        elif found:
            results.append(("ambiguous", found[-1] if prefer_late else found[0]))
        else:
            results.append(("skipped", min(utc for utc, shift in changes if utc + shift > wall)))
    return results


def make_input(rng: Random) -> tuple[object, ...]:
    changes = [
        (utc, rng.randint(-3, 3))
        for utc in sorted(rng.sample(range(0, 14, 2), rng.choice([0, 1, 2, 3, 4])))
    ]
    return (
        [rng.randint(-2, 14) for _ in range(rng.randint(1, 7))],
        rng.randint(-3, 3),
        changes,
        rng.random() < 0.5,
    )


PROGRAM = Program(
    entry=wall_clock_to_utc,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE,
            "[initial] + [offset for _, offset in changes]",
            "[offset for _, offset in changes] + [initial]",
        ),
        Bug(Category.WRONG_RETURN, "min(utc for utc, shift", "min(utc + shift for utc, shift"),
        Bug(
            Category.MISSING_EDGE_CASE,
            "            found.append(wall - offset)\n",
            "            found.append(wall - offset)\n            break\n",
        ),
    ],
)
