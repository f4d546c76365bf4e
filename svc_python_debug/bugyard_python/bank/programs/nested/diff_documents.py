"""List the changes that turn the document `old` into `new`.

A change is `(action, path, value)`. The root's path is empty, and each key or index adds `/`
and itself; in keys, `~` is written `~0` and `/` is written `~1`. Two dicts are compared key by
key, in sorted order over both: a key only in `old` gives `remove` with the old value, one only
in `new` gives `add` with the new value, and a shared one is compared in turn. Two lists are
compared index by index; then surplus new items give `add` in ascending order, and surplus old
ones `remove` in descending order. Any other two values give `replace` with the new value if
they differ in type or value, so True differs from 1.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program

Change = tuple[str, str, Any]


def escape_key(key: str) -> str:
    return key.replace("~", "~0").replace("/", "~1")


def diff_dicts(old: dict[str, Any], new: dict[str, Any], path: str) -> list[Change]:
    changes = []
    for key in sorted(old | new):
        where = path + "/" + escape_key(key)
        if key not in new:
            changes.append(("remove", where, old[key]))
        elif key not in old:
            changes.append(("add", where, new[key]))
        else:
            changes += diff_values(old[key], new[key], where)
    return changes


def diff_lists(old: list[Any], new: list[Any], path: str) -> list[Change]:
    shared = min(len(old), len(new))
    changes = []
    for index in range(shared):
        changes += diff_values(old[index], new[index], f"{path}/{index}")
    for index in range(shared, len(new)):
        changes.append(("add", f"{path}/{index}", new[index]))
    for index in reversed(range(shared, len(old))):
        changes.append(("remove", f"{path}/{index}", old[index]))
    return changes


def diff_values(old: Any, new: Any, path: str) -> list[Change]:
    if type(old) is not type(new):
        return [("replace", path, new)]
    if isinstance(old, dict):
        return diff_dicts(old, new, path)
    if isinstance(old, list):
        return diff_lists(old, new, path)
    return [] if old == new else [("replace", path, new)]


def diff_documents(old: Any, new: Any) -> list[Change]:
    return diff_values(old, new, "")


def make_value(rng: Random, shape: str) -> Any:
    if not shape or rng.random() < 0.12:
        return rng.choice([None, 0, 1, 1, True, "x"])
    if shape[0] == "l":
        return [make_value(rng, shape[1:]) for _ in range(rng.randint(0, 3))]
    return {
        key: make_value(rng, shape[1:]) for key in rng.sample(["a", "b/c", "~d"], rng.randint(1, 3))
    }


def make_input(rng: Random) -> tuple[Any, Any]:
    shape = rng.choice(["d", "l", "dd", "dl", "dl", "ld", "ll"])
    return make_value(rng, shape), make_value(rng, shape)


PROGRAM = Program(
    entry=diff_documents,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE,
            '.replace("~", "~0").replace("/", "~1")',
            '.replace("/", "~1").replace("~", "~0")',
        ),
        Bug(Category.RECURSION, 'new[index], f"{path}/{index}")', "new[index], path)"),
        Bug(
            Category.MISSING_EDGE_CASE,
            "if key not in new:",
            "if key in old and new.get(key) is None:",
        ),
        Bug(
            Category.WRONG_VARIABLE, "reversed(range(shared, len(old)))", "range(shared, len(old))"
        ),
    ],
)
