"""Simulate importing a module, and report the first circular import.

`imports` maps a module to the modules it imports, in order. A module that is not a key imports
nothing. Starting from `main`, a module runs its imports one by one, each to completion, and is
then loaded. Importing a loaded module does nothing. Importing a module that is still running its
imports is a cycle, and everything stops at once.

Return `(loaded, cycle)`. `loaded` lists the modules that finished, in the order they did. `cycle`
is None if there was none, and otherwise the chain of imports from the repeated module back to
itself, joined by `" -> "`, with that module at both ends and nothing that merely led up to it.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def load(
    name: str, imports: dict[str, list[str]], running: list[str], loaded: list[str]
) -> list[str] | None:
    if name in loaded:
        return None
    if name in running:
        return [*running[running.index(name) :], name]
    running.append(name)
    for other in imports.get(name, []):
        cycle = load(other, imports, running, loaded)
        if cycle is not None:
            return cycle
    running.pop()
    loaded.append(name)
    return None


def first_import_cycle(imports: dict[str, list[str]], main: str) -> tuple[list[str], str | None]:
    loaded: list[str] = []
    cycle = load(main, imports, [], loaded)
    if cycle is None:
        return loaded, None
    return loaded, " -> ".join(cycle)


def make_input(rng: Random) -> tuple[Any, ...]:
    names = rng.sample(["app", "db", "ui", "log", "cfg", "net"], rng.randint(3, 6))
    imports = {
        name: rng.choices(names[at + 1 :], k=rng.randint(1, 3))
        for at, name in enumerate(names[:-1])
    }
    for _ in range(rng.randint(0, 2)):
        imports[rng.choice(names[:-1])].append(rng.choice(names))
    return imports, rng.choice([names[0], names[0], rng.choice(names)])


PROGRAM = Program(
    entry=first_import_cycle,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.RECURSION, "    running.pop()\n", ""),
        Bug(Category.WRONG_RETURN, "[*running[running.index(name) :], name]", "[*running, name]"),
        Bug(Category.RECURSION, "    if name in loaded:\n        return None\n", ""),
    ],
)
