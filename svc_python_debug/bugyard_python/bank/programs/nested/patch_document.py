"""Apply `operations` to a dict, skipping those that fail.

An operation is `(action, path, argument)`. A path is one or more steps joined by `/`; a step is
a dict's key, or digits that index a list. `add` puts the argument at the path: it sets a key,
or inserts before an index, which may also be the list's length or `-` for its end. `remove`
deletes what is at the path. `copy` adds at the path an independent copy of the value at the
path given as argument. `move` removes the value at the argument's path and then adds it at the
path, as resolved after the removal.

An operation fails, and changes nothing, if a value or container that it needs is not there or a
step does not suit its list. Return `(final document, indexes of the failed operations)`.
"""

from copy import deepcopy
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def slot(container: Any, step: str) -> Any:
    if isinstance(container, dict) and step in container:
        return step
    if isinstance(container, list) and step.isdigit() and int(step) < len(container):
        return int(step)
    raise LookupError(step)


def parent_of(document: Any, path: str) -> tuple[Any, str]:
    *steps, last = path.split("/")
    node = document
    for step in steps:
        node = node[slot(node, step)]
    return node, last


def add(document: Any, path: str, value: Any) -> None:
    parent, step = parent_of(document, path)
    if isinstance(parent, dict):
        parent[step] = value
    elif isinstance(parent, list) and step in ("-", str(len(parent))):
        parent.append(value)
    else:
        index = slot(parent, step)
        parent.insert(index, value)


def take(document: Any, path: str) -> Any:
    parent, step = parent_of(document, path)
    key = slot(parent, step)
    return parent.pop(key)


def applied(document: Any, action: str, path: str, argument: Any) -> Any:
    draft = deepcopy(document)
    if action == "add":
        add(draft, path, argument)
    elif action == "remove":
        take(draft, path)
    elif action == "move":
        add(draft, path, take(draft, argument))
    else:
        parent, step = parent_of(document, argument)
        add(draft, path, deepcopy(parent[slot(parent, step)]))
    return draft


def patch_document(
    document: dict[str, Any], operations: list[tuple[str, str, Any]]
) -> tuple[dict[str, Any], list[int]]:
    failed = []
    for index, (action, path, argument) in enumerate(operations):
        try:
            document = applied(document, action, path, argument)
        except LookupError:
            failed.append(index)
    return document, failed


def make_input(rng: Random) -> tuple[dict[str, Any], list[tuple[str, str, Any]]]:
    document = {
        "a": rng.sample(range(5), rng.randint(0, 3)),
        "b": {"x": rng.choice([None, 0, [5]])},
    }
    paths = ["a", "a/0", "a/0", "a/1", "a/2", "a/-", "b", "b/x", "b/x", "b/x/0", "b/0", "c", "c/x"]
    operations = []
    for action in rng.choices(
        ["add", "add", "remove", "copy", "move", "move"], k=rng.randint(1, 4)
    ):
        arguments = {"add": rng.randint(6, 9), "remove": None}
        operations.append((action, rng.choice(paths), arguments.get(action, rng.choice(paths))))
    return document, operations


PROGRAM = Program(
    entry=patch_document,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.WRONG_VARIABLE, "deepcopy(document)", "dict(document)"),
        Bug(Category.TYPE_ERROR, "        return int(step)", "        return step"),
        Bug(Category.MISSING_EDGE_CASE, 'step in ("-", str(len(parent)))', 'step == "-"'),
        Bug(Category.WRONG_VARIABLE, "parent.insert(index, value)", "parent[index] = value"),
    ],
)
