"""Merge two edited copies of the record `base`; all three are flat dicts.

Each key is decided alone, and being absent is a state like any value (None is a value). If
`ours` and `theirs` agree, or only one differs from the base, that state is taken. Otherwise, if
both hold lists, the result is our items and then those of theirs that we lack, without any item
of the base's list that either side dropped; a base that holds no list counts as an empty one.
Otherwise the key is a conflict: it keeps our value, or theirs if we deleted it. Lists have no
repeats, and their order counts. Return `(merged record, sorted list of conflicting keys)`.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def state_of(record: dict[str, Any], key: str) -> tuple[Any, ...]:
    return (record[key],) if key in record else ()


def merge_lists(base: Any, ours: list[int], theirs: list[int]) -> list[int]:
    original = base if isinstance(base, list) else []
    dropped = [item for item in original if item not in ours or item not in theirs]
    combined = ours + [item for item in theirs if item not in ours]
    return [item for item in combined if item not in dropped]


def merge_record_edits(
    base: dict[str, Any], ours: dict[str, Any], theirs: dict[str, Any]
) -> tuple[dict[str, Any], list[str]]:
    merged = {}
    conflicts = []
    for key in sorted(ours | theirs):
        was, mine, other = state_of(base, key), state_of(ours, key), state_of(theirs, key)
        if other in (mine, was):
            chosen = mine
        elif mine == was:
            chosen = other
        elif isinstance(ours.get(key), list) and isinstance(theirs.get(key), list):
            chosen = (merge_lists(base.get(key), ours[key], theirs[key]),)
        else:
            chosen = mine or other
            conflicts.append(key)
        if chosen:
            merged[key] = chosen[0]
    return merged, conflicts


def make_record(rng: Random, base: dict[str, Any]) -> dict[str, Any]:
    record = {
        "n": rng.choice([0, 1, 2, None]),
        "s": rng.choice(["", "x", None]),
        "ids": rng.sample(range(4), rng.randint(0, 3)) if rng.random() < 0.9 else None,
    }
    record.update({key: value for key, value in base.items() if rng.random() < 0.3})
    return {key: value for key, value in record.items() if rng.random() < 0.85}


def make_input(rng: Random) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
    base = make_record(rng, {})
    return base, make_record(rng, base), make_record(rng, base)


PROGRAM = Program(
    entry=merge_record_edits,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.MISSING_EDGE_CASE,
            "if key in record else",
            "if record.get(key) is not None else",
        ),
        Bug(Category.WRONG_VARIABLE, "sorted(ours | theirs)", "sorted(ours | base)"),
        Bug(Category.TYPE_ERROR, "base if isinstance(base, list) else []", "base"),
        Bug(Category.WRONG_RETURN, "chosen = mine or other", "chosen = mine"),
    ],
)
