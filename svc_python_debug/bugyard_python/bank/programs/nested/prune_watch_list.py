"""Reduce a list of watched directories to those that are needed.

Paths are split at `/`, ignoring empty and `.` segments. Watching a directory covers it and
everything beneath it. A directory is needed unless another, different one in the list covers
it. Return `(path, covered)` for each needed directory, in order of first appearance: its path
as `/` followed by its segments joined by `/`, and how many entries of `paths` it covers,
counting itself and repeats.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def segments_in(path: str) -> tuple[str, ...]:
    return tuple(segment for segment in path.split("/") if segment not in ("", "."))


def outermost(directory: tuple[str, ...], watched: dict[tuple[str, ...], int]) -> tuple[str, ...]:
    for size in range(len(directory)):
        if directory[:size] in watched:
            return directory[:size]
    return directory


def prune_watch_list(paths: list[str]) -> list[tuple[str, int]]:
    directories = [segments_in(path) for path in paths]
    covered = dict.fromkeys(directories, 0)
    for directory in directories:
        covered[outermost(directory, covered)] += 1
    return [("/" + "/".join(directory), count) for directory, count in covered.items() if count > 0]


def prune_by_comparing(paths: list[str]) -> list[tuple[str, int]]:
    directories = [segments_in(path) for path in paths]
    needed = []
    for directory in dict.fromkeys(directories):
        above = 0
        beneath = 0
        for other in directories:
            if other[: len(directory)] == directory:
                beneath += 1
            elif directory[: len(other)] == other:
                above += 1
        if above == 0:
            needed.append(("/" + "/".join(directory), beneath))
    return needed


def make_input(rng: Random) -> tuple[list[str]]:
    pool = ["/a", "a/", "/ab", "/a/b", "./a/b/c", "/a//b/c/d", "/b/a", "/b/./a/x", "/b/c", "/a/c"]
    return (rng.choices([*pool * 4, "/"], k=rng.randint(1, 8)),)


def make_large_input(rng: Random) -> tuple[list[str]]:
    return (
        [
            f"/p{rng.randrange(100_000)}" + rng.choice(["", "/src", "/doc", "/src/ui"])
            for _ in range(24_000)
        ],
    )


PROGRAM = Program(
    entry=prune_watch_list,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE,
            "in range(len(directory)):",
            "in reversed(range(len(directory))):",
        ),
        Bug(Category.MISSING_EDGE_CASE, 'not in ("", ".")', '!= ""'),
        Bug(Category.WRONG_VARIABLE, "for directory in directories:", "for directory in covered:"),
    ],
    slow=Slow(prune_by_comparing, make_large_input),
)
