"""Sort release tags from oldest to newest.

A tag is an optional `v`, one to three dot-separated numbers (missing ones are 0), an optional
`-` and pre-release, and an optional `+` and build, which is ignored. Both may hold further
hyphens. Tags compare by their numbers, and then a pre-release comes before the plain release.
Pre-releases compare by their dot-separated parts from the left: all-digit parts by value, and
before any other part; other parts as strings; and one that runs out of parts first is older.
Equal tags keep their order. Return the tags as they were written.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def part_key(part: str) -> tuple[int, int, str]:
    if part.isdigit():
        return 0, int(part), ""
    return 1, 0, part


def tag_key(tag: str) -> tuple[list[int], bool, list[tuple[int, int, str]]]:
    version = tag.removeprefix("v").split("+")[0]
    core, _, pre_release = version.partition("-")
    numbers = [int(number) for number in core.split(".")]
    numbers += [0] * (3 - len(numbers))
    if not pre_release:
        return numbers, True, []
    return numbers, False, [part_key(part) for part in pre_release.split(".")]


def sort_release_tags(tags: list[str]) -> list[str]:
    return sorted(tags, key=tag_key)


def make_input(rng: Random) -> tuple[list[str]]:
    cores = rng.choice([["1", "1.0", "1.0.0"], ["1.9", "1.10", "1.9.0"], ["2.0.1", "2"], ["0.3"]])
    endings = [
        "",
        "",
        "-rc",
        "-rc.2",
        "-rc.10",
        "-rc.x",
        "-9",
        "-11",
        "-0",
        "-a-b",
        "+b-1",
        "-rc+7",
    ]
    return (
        [
            rng.choice(["", "v"]) + rng.choice(cores) + rng.choice(endings)
            for _ in range(rng.randint(0, 8))
        ],
    )


PROGRAM = Program(
    entry=sort_release_tags,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.TYPE_ERROR, 'return 0, int(part), ""', "return 0, 0, part"),
        Bug(Category.MISSING_EDGE_CASE, "    numbers += [0] * (3 - len(numbers))\n", ""),
        Bug(Category.WRONG_RETURN, "return numbers, True, []", "return numbers, False, []"),
        Bug(
            Category.TYPE_ERROR,
            'int(number) for number in core.split(".")',
            'float(number[:1]) for number in core.split(".")',
        ),
    ],
)
