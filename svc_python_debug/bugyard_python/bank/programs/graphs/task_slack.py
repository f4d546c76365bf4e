"""Find how far each task of a project can slip without delaying the whole.

`tasks` maps a name to `(duration, prerequisites)`. Durations are 0 or more, every prerequisite is
a key, and there are no cycles. The project begins at time 0, any number of tasks can run at once,
and a task can start once all its prerequisites have finished. Return `(length, slack)`: the
shortest time in which all tasks can be done (0 with no tasks), and a dict from each task to its
latest start that keeps that length minus its earliest possible start.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def longest_chain(
    name: str, links: dict[str, list[str]], durations: dict[str, int], memo: dict[str, int]
) -> int:
    if name not in memo:
        rest = [longest_chain(other, links, durations, memo) for other in links[name]]
        memo[name] = durations[name] + max(rest, default=0)
    return memo[name]


def task_slack(tasks: dict[str, tuple[int, list[str]]]) -> tuple[int, dict[str, int]]:
    durations = {name: task[0] for name, task in tasks.items()}
    before = {name: task[1] for name, task in tasks.items()}
    after: dict[str, list[str]] = {name: [] for name in tasks}
    for name in tasks:
        for prerequisite in before[name]:
            after[prerequisite].append(name)
    heads: dict[str, int] = {}
    tails: dict[str, int] = {}
    through = {}
    for name in tasks:
        head = longest_chain(name, before, durations, heads)
        tail = longest_chain(name, after, durations, tails)
        through[name] = head + tail - durations[name]
    length = max(through.values(), default=0)
    return length, {name: length - span for name, span in through.items()}


def make_input(rng: Random) -> tuple[Any, ...]:
    names = rng.sample("abcdefg", rng.choice([0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 7]))
    tasks = [
        (name, (rng.randint(0, 6), rng.sample(names[:at], rng.randint(0, min(at, 2)))))
        for at, name in enumerate(names)
    ]
    rng.shuffle(tasks)
    return (dict(tasks),)


PROGRAM = Program(
    entry=task_slack,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.WRONG_VARIABLE, "tails: dict[str, int] = {}", "tails = heads"),
        Bug(
            Category.RECURSION,
            "[longest_chain(other, links, durations, memo) for",
            "[durations[other] for",
        ),
        Bug(
            Category.MISSING_EDGE_CASE, "max(rest, default=0)", "max(rest, default=durations[name])"
        ),
    ],
)
