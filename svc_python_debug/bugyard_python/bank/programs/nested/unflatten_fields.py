"""Build a nested document from `(dotted path, int)` fields.

Fields are applied in order to an empty dict. A field creates the dicts on its way, replacing
any int that is in the way, and its own value replaces whatever is at its path. Afterwards every
dict, the outermost too, whose keys are exactly `"0"` up to `"n-1"` for some n of 1 or more
becomes a list in that order. Other dicts keep their string keys. Return the document.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def place(tree: dict[str, Any], keys: list[str], value: int) -> None:
    head = keys[0]
    if len(keys) == 1:
        tree[head] = value
        return
    if not isinstance(tree.get(head), dict):
        tree[head] = {}
    place(tree[head], keys[1:], value)


def restore_lists(node: Any) -> Any:
    if not isinstance(node, dict):
        return node
    restored = {key: restore_lists(child) for key, child in node.items()}
    indexes = [str(index) for index in range(len(restored))]
    if restored and set(indexes) == set(restored):
        return [restored[index] for index in indexes]
    return restored


def unflatten_fields(fields: list[tuple[str, int]]) -> Any:
    tree: dict[str, Any] = {}
    for path, value in fields:
        place(tree, path.split("."), value)
    return restore_lists(tree)


def make_input(rng: Random) -> tuple[list[tuple[str, int]]]:
    stem = rng.choice(["a.", "a.", "x.y.", ""])
    tails = ["0", "0", "1", "1", "2", "0.id", "1.id", "0.0", "0.1", "1.0", "n"]
    paths = [stem + tail for tail in rng.choices(tails, k=rng.randint(0, 6))]
    paths += rng.choices(["a", "b", "a.01"], k=rng.choice([0, 0, 0, 1]))
    return ([(path, rng.randint(0, 9)) for path in paths],)


PROGRAM = Program(
    entry=unflatten_fields,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, "not isinstance(tree.get(head), dict)", "head not in tree"),
        Bug(
            Category.RECURSION,
            "[restored[index] for index in indexes]",
            "[node[index] for index in indexes]",
        ),
        Bug(Category.TYPE_ERROR, "set(indexes) == set(restored)", "indexes == list(restored)"),
        Bug(
            Category.RECURSION,
            "place(tree[head], keys[1:], value)",
            "place(tree[head], keys[-1:], value)",
        ),
    ],
)
