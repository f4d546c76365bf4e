"""Plan the steps that make the folder `target` a copy of `source`.

A folder is a dict from name to either another folder or an integer, which is a file's checksum. A
step is `(action, path)`, with names joined by `/` and no leading slash. Go through the names of
both folders together in sorted order, finishing one name before the next.

A name only in `source` is created: a file by `"copy"`, a folder by `"mkdir"` and then the creation
of its contents in sorted order. A name only in `target` is removed: a file by `"delete"`, a folder
by the removal of its contents in sorted order and then `"rmdir"`. Two files need `"copy"` if their
checksums differ. Two folders are compared in the same way. Where one is a file and the other a
folder, the old one is removed and then the new one created. Return the list of steps.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program

Step = tuple[str, str]


def create(entry: Any, path: str) -> list[Step]:
    if not isinstance(entry, dict):
        return [("copy", path)]
    return [("mkdir", path), *compare(entry, {}, path + "/")]


def remove(entry: Any, path: str) -> list[Step]:
    if not isinstance(entry, dict):
        return [("delete", path)]
    return [*compare({}, entry, path + "/"), ("rmdir", path)]


def compare(source: dict[str, Any], target: dict[str, Any], prefix: str) -> list[Step]:
    steps = []
    for name in sorted(set(source) | set(target)):
        new, old = source.get(name), target.get(name)
        path = prefix + name
        if old is None:
            steps += create(new, path)
        elif new is None:
            steps += remove(old, path)
        elif isinstance(new, dict) != isinstance(old, dict):
            steps += remove(old, path) + create(new, path)
        elif isinstance(new, dict):
            steps += compare(new, old, path + "/")
        elif new != old:
            steps.append(("copy", path))
    return steps


def mirror_folder_steps(source: dict[str, Any], target: dict[str, Any]) -> list[Step]:
    return compare(source, target, "")


def make_input(rng: Random) -> tuple[Any, ...]:
    def folder(depth: int) -> dict[str, Any]:
        names = rng.sample("abc", rng.choice([0, 1, 2, 2] if depth else [0, 2, 2, 3, 3]))
        return {
            name: folder(depth + 1) if depth < 2 and rng.random() < 0.5 else rng.randint(0, 2)
            for name in names
        }

    return folder(0), folder(0)


PROGRAM = Program(
    entry=mirror_folder_steps,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.TYPE_ERROR, "elif new is None:", "elif not new:"),
        Bug(
            Category.RECURSION,
            '[*compare({}, entry, path + "/"), ("rmdir", path)]',
            '[("rmdir", path), *compare({}, entry, path + "/")]',
        ),
        Bug(Category.RECURSION, 'compare(new, old, path + "/")', "compare(new, old, prefix)"),
    ],
)
