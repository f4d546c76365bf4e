"""Run events through a state machine with nested states, and trace it.

A state is a dotted path: `"a.b"` lies inside `"a"`. Entering a state that is a key of `initial`
goes on into the child it names (a full path), and so on. The machine starts by entering `start`
from outside, outermost state first.

`transitions` holds `(source, event, target)`. An event is handled by the innermost active state
that has a transition for it, using the first listed; an event that none handles is ignored. The
machine exits the active states, innermost first, and enters those down to the target and its
initial children, outermost first. Only the active states that strictly contain the target are
neither exited nor entered, so an active target is exited and entered again. Return the trace:
`"+state"` for each entry and `"-state"` for each exit.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def lineage(state: str) -> list[str]:
    if not state:
        return []
    return [*lineage(state.rpartition(".")[0]), state]


def settle(state: str, initial: dict[str, str]) -> str:
    if state not in initial:
        return state
    return settle(initial[state], initial)


def find_target(state: str, event: str, transitions: list[tuple[str, str, str]]) -> str | None:
    if not state:
        return None
    for source, trigger, target in transitions:
        if source == state and trigger == event:
            return target
    return find_target(state.rpartition(".")[0], event, transitions)


def move(current: str, target: str, initial: dict[str, str]) -> list[str]:
    active = lineage(current)
    kept = set(active) & set(lineage(target)[:-1])
    exits = ["-" + state for state in reversed(active) if state not in kept]
    entered = lineage(settle(target, initial))
    return exits + ["+" + state for state in entered if state not in kept]


def statechart_trace(
    initial: dict[str, str], transitions: list[tuple[str, str, str]], start: str, events: list[str]
) -> list[str]:
    trace = move("", start, initial)
    current = settle(start, initial)
    for event in events:
        target = find_target(current, event, transitions)
        if target is not None:
            trace.extend(move(current, target, initial))
            current = settle(target, initial)
    return trace


def make_input(rng: Random) -> tuple[Any, ...]:
    states = ["a", "a", "a.b", "a.c", "a.b.d", "a.b.e", "f"]
    initial = {
        parent: rng.choice(inner)
        for parent, inner in [("a", ["a.b", "a.b", "a.c"]), ("a.b", ["a.b.d", "a.b.e"])]
        if rng.random() < 0.8
    }
    transitions = [
        (rng.choice(states), rng.choice("xy"), rng.choice(states)) for _ in range(rng.randint(3, 6))
    ]
    return initial, transitions, rng.choice(states), rng.choices("xy", k=rng.randint(0, 4))


PROGRAM = Program(
    entry=statechart_trace,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.RECURSION, "return settle(initial[state], initial)", "return initial[state]"),
        Bug(
            Category.RECURSION,
            'find_target(state.rpartition(".")[0], event',
            'find_target(state.partition(".")[0] if "." in state else "", event',
        ),
        Bug(Category.WRONG_VARIABLE, "current = settle(target, initial)", "current = target"),
    ],
)
