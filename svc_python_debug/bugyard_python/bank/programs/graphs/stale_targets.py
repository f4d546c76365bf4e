"""List the targets that a make-like tool must rebuild in order to produce `goal`.

`rules` maps a target to its inputs and has no cycles. A name without a rule is a source file.
`mtimes` holds the modification time of each file that exists. A target is rebuilt if it does not
exist, if any input is rebuilt, or if any input is strictly newer than it. Sources are never
rebuilt.

Work depth first from `goal`, taking inputs in the order listed and finishing all of them before
the target itself. Return the rebuilt targets in that order, each once. Raises ValueError if a
source that is reached, even `goal` itself, does not exist.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


class Build:
    def __init__(self, rules: dict[str, list[str]], mtimes: dict[str, int]) -> None:
        self.rules = rules
        self.mtimes = mtimes
        self.rebuilt: list[str] = []

    def update(self, name: str) -> bool:
        if name not in self.rules:
            if name not in self.mtimes:
                raise ValueError(f"no rule to make {name}")
            return False
        if name in self.rebuilt:
            return True
        changed = [self.update(source) for source in self.rules[name]]
        if any(changed) or self.is_outdated(name):
            self.rebuilt.append(name)
            return True
        return False

    def is_outdated(self, name: str) -> bool:
        built_at = self.mtimes.get(name)
        if built_at is None:
            return True
        return any(self.mtimes[source] > built_at for source in self.rules[name])


def stale_targets(rules: dict[str, list[str]], mtimes: dict[str, int], goal: str) -> list[str]:
    build = Build(rules, mtimes)
    build.update(goal)
    return build.rebuilt


def make_input(rng: Random) -> tuple[Any, ...]:
    names = ["x", "y", *rng.sample("abcdef", rng.randint(2, 5))]
    rules = {
        names[at]: rng.sample(names[max(0, at - 3) : at], min(at, rng.choice([0, 1, 2, 2, 3, 3])))
        for at in range(2, len(names))
    }
    mtimes = {
        name: rng.choice([0, 0, 1, 2])
        for name in names
        if rng.random() < (0.85 if name in rules else 0.95)
    }
    return rules, mtimes, names[-1] if rng.random() < 0.85 else rng.choice(names)


PROGRAM = Program(
    entry=stale_targets,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.RECURSION,
            "[self.update(source) for source in self.rules[name]]",
            "(self.update(source) for source in self.rules[name])",
        ),
        Bug(Category.TYPE_ERROR, "if built_at is None:", "if not built_at:"),
        Bug(Category.RECURSION, "        if name in self.rebuilt:\n            return True\n", ""),
    ],
)
