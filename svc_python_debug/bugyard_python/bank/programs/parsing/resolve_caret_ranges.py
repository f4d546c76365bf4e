"""Pick the newest published version for each requirement.

`versions` are `major.minor.patch` strings, without leading zeros, in any order; they compare by
their numbers. A requirement is a sign and such a version. `=` allows only that version. `~`
allows it and later ones with the same major and minor. `^` allows it and later ones that agree
with it up to and including its first non-zero number (all three, for `0.0.0`). Return, for each
of `requirements`, the newest allowed version, or None.
"""

from bisect import bisect_left
from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def read_version(text: str) -> tuple[int, ...]:
    return tuple(int(part) for part in text.split("."))


def fixed_parts(sign: str, lowest: tuple[int, ...]) -> int:
    if sign == "~":
        return 2
    if sign == "^" and lowest[0] > 0:
        return 1
    if sign == "^" and lowest[1] > 0:
        return 2
    return 3


def resolve_caret_ranges(versions: list[str], requirements: list[str]) -> list[str | None]:
    names = {read_version(version): version for version in versions}
    ordered = sorted(names)
    picks: list[str | None] = []
    for requirement in requirements:
        lowest = read_version(requirement[1:])
        last = fixed_parts(requirement[0], lowest) - 1
        index = bisect_left(ordered, (*lowest[:last], lowest[last] + 1))
        if index > 0 and ordered[index - 1] >= lowest:
            picks.append(names[ordered[index - 1]])
        else:
            picks.append(None)
    return picks


def resolve_by_scanning(versions: list[str], requirements: list[str]) -> list[str | None]:
    picks = []
    for requirement in requirements:
        lowest = read_version(requirement[1:])
        fixed = fixed_parts(requirement[0], lowest)
        allowed = []
        for text in versions:
            version = read_version(text)
            if version[:fixed] == lowest[:fixed] and version >= lowest:
                allowed.append(version)
        picks.append(".".join(map(str, max(allowed))) if allowed else None)
    return picks


def make_version(rng: Random) -> str:
    return f"{rng.choice([0, 0, 1])}.{rng.choice([0, 1, 2, 10])}.{rng.choice([0, 1, 9, 10])}"


def make_input(rng: Random) -> tuple[list[str], list[str]]:
    versions = [make_version(rng) for _ in range(rng.randint(0, 9))]
    wanted = rng.choices([*versions, *(make_version(rng) for _ in range(4))], k=rng.randint(1, 4))
    return versions, [rng.choice("^^~=") + version for version in wanted]


def make_large_input(rng: Random) -> tuple[list[str], list[str]]:
    versions = [f"1.{n // 250}.{n % 250}" for n in rng.sample(range(40_000), 32_000)]
    signs = rng.choices("^~=", [38, 1, 1], k=48_000)
    return versions, [f"{sign}1.{rng.randrange(12)}.{rng.randrange(400)}" for sign in signs]


PROGRAM = Program(
    entry=resolve_caret_ranges,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.TYPE_ERROR, "sorted(names)", "sorted(names, key=names.get)"),
        Bug(Category.MISSING_EDGE_CASE, 'sign == "^" and lowest[0] > 0', 'sign == "^"'),
        Bug(Category.MISSING_EDGE_CASE, "index > 0 and ordered[index - 1] >= lowest", "index > 0"),
    ],
    slow=Slow(resolve_by_scanning, make_large_input),
)
