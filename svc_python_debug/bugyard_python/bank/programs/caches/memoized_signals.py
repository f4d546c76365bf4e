"""Replay reads and writes on memoised derived values, and report what is recomputed.

`inputs` maps names to integers. `formulas` maps other names to `(function, arguments)`: `"sum"`,
`"max"` or `"min"` of one or more named values, with no cycles. An operation `(name, value)` sets
an input, or reads any name if `value` is None.

Nothing is cached at first. Reading a formula that is not cached reads its arguments from left to
right, then computes and caches it. Setting an input to a different value drops from the cache
every formula that depends on it, directly or not; setting the same value drops nothing. Return
`(value, computed)` for each read, where `computed` lists the formulas computed for that read in
the order they finished.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def combine(function: str, values: list[int]) -> int:
    if function == "sum":
        return sum(values)
    return max(values) if function == "max" else min(values)


class Signals:
    def __init__(self, inputs: dict[str, int], formulas: dict[str, tuple[str, list[str]]]) -> None:
        self.inputs = dict(inputs)
        self.formulas = formulas
        self.cache: dict[str, int] = {}
        self.readers: dict[str, list[str]] = {}
        for name, (_, arguments) in formulas.items():
            for argument in arguments:
                self.readers.setdefault(argument, []).append(name)

    def read(self, name: str, computed: list[str]) -> int:
        if name in self.inputs:
            return self.inputs[name]
        if name not in self.cache:
            function, arguments = self.formulas[name]
            values = [self.read(argument, computed) for argument in arguments]
            self.cache[name] = combine(function, values)
            computed.append(name)
        return self.cache[name]

    def invalidate(self, name: str) -> None:
        for reader in self.readers.get(name, []):
            if reader in self.cache:
                del self.cache[reader]
                self.invalidate(reader)

    def write(self, name: str, value: int) -> None:
        if self.inputs[name] == value:
            return
        self.inputs[name] = value
        self.invalidate(name)


def memoized_signals(
    inputs: dict[str, int],
    formulas: dict[str, tuple[str, list[str]]],
    operations: list[tuple[str, int | None]],
) -> list[tuple[int, list[str]]]:
    signals = Signals(inputs, formulas)
    reads = []
    for name, value in operations:
        if value is None:
            computed: list[str] = []
            reads.append((signals.read(name, computed), computed))
        else:
            signals.write(name, value)
    return reads


def make_input(rng: Random) -> tuple[Any, ...]:
    choices = {"a": "xy", "b": "xyaa", "c": "yabb"}
    formulas = {
        name: (rng.choice(["sum", "max", "min"]), rng.choices(pool, k=rng.choice([1, 2, 2])))
        for name, pool in choices.items()
    }
    operations: list[tuple[str, int | None]] = [(rng.choice("bcc"), None)]
    for _ in range(rng.randint(1, 3)):
        operations += [(rng.choice("xy"), rng.randint(0, 2)), (rng.choice("xabbccc"), None)]
    return {"x": rng.randint(0, 2), "y": rng.randint(-1, 3)}, formulas, operations


PROGRAM = Program(
    entry=memoized_signals,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.RECURSION, "                self.invalidate(reader)\n", ""),
        Bug(Category.TYPE_ERROR, "if name not in self.cache:", "if not self.cache.get(name):"),
        Bug(
            Category.MISSING_EDGE_CASE,
            "        if self.inputs[name] == value:\n            return\n",
            "",
        ),
    ],
)
