"""Compare two snapshots of a folder, each a dict from file name to content id.

A name in both gives `("changed", name, name)` if the ids differ, and nothing otherwise. Names
only in `new` are taken in sorted order. Each takes the first, in sorted order, of the names
only in `old` that has the same id and is not yet taken, giving `("renamed", old name, new
name)`; without one it gives `("added", None, name)`. Id 0 is an empty file, which is never a
rename. Each remaining name only in `old` gives `("deleted", name, None)`. Return the entries
for names in `new`, sorted by that name, and then the deletions, sorted by name.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow

Entry = tuple[str, str | None, str | None]


def detect_renames(old: dict[str, int], new: dict[str, int]) -> list[Entry]:
    gone = sorted(name for name in old if name not in new)
    sources: dict[int, list[str]] = {}
    for name in reversed(gone):
        if old[name] != 0:
            sources.setdefault(old[name], []).append(name)
    entries: list[Entry] = []
    taken = set()
    for name in sorted(new):
        if name in old:
            if old[name] != new[name]:
                entries.append(("changed", name, name))
        elif sources.get(new[name]):
            source = sources[new[name]].pop()
            taken.add(source)
            entries.append(("renamed", source, name))
        else:
            entries.append(("added", None, name))
    return entries + [("deleted", name, None) for name in gone if name not in taken]


def renames_by_searching(old: dict[str, int], new: dict[str, int]) -> list[Entry]:
    gone = sorted(name for name in old if name not in new)
    entries: list[Entry] = []
    for name in sorted(new):
        if name in old:
            if old[name] != new[name]:
                entries.append(("changed", name, name))
            continue
        sources = [other for other in gone if new[name] != 0 and old[other] == new[name]]
        if sources:
            gone.remove(sources[0])
            entries.append(("renamed", sources[0], name))
        else:
            entries.append(("added", None, name))
    return entries + [("deleted", name, None) for name in gone]


def make_input(rng: Random) -> tuple[dict[str, int], dict[str, int]]:
    old = {name: rng.choice([0, 1, 1, 1, 2]) for name in rng.sample("abcdefg", rng.randint(0, 6))}
    return old, {
        name: rng.choice([0, 1, 1, 1, 2]) for name in rng.sample("aefghij", rng.randint(0, 6))
    }


def make_large_input(rng: Random) -> tuple[dict[str, int], dict[str, int]]:
    # Most files are copies of one. The others have ids of their own, and few of them are kept.
    ids = [7 if rng.random() < 0.9 else rng.randrange(90_000) for _ in range(70_000)]
    old = {f"a/{n:05}": content for n, content in enumerate(ids)}
    new = [7 if rng.random() < 0.8 else rng.randrange(90_000) for _ in range(36_000)]
    return old, {f"b/{n:05}": content for n, content in enumerate(new)}


PROGRAM = Program(
    entry=detect_renames,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.MISSING_EDGE_CASE, "elif sources.get(new[name]):", "elif new[name] in sources:"
        ),
        Bug(Category.WRONG_VARIABLE, "sources[new[name]].pop()", "sources[new[name]][-1]"),
        Bug(Category.WRONG_VARIABLE, "in reversed(gone)", "in gone"),
    ],
    slow=Slow(renames_by_searching, make_large_input),
)
