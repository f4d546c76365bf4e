"""Lay out the steps of a build pipeline that starts at time 0.

A stage is one of:
- `("step", name, minutes)`, with a unique name;
- `("series", stages)`: each starts when the one before ends;
- `("parallel", lanes, stages)`: at most `lanes` (1 or more) of its stages run at once; they start
  in list order, each as soon as a lane is free, and the group ends when all have ended;
- `("not_before", time, stage)`: its stage starts at `time` if it would otherwise start earlier; it
  holds its lane while it waits.

An empty group takes no time. Return the tuple `(end, starts)`: when the pipeline ends, and a dict
from step name to start time.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def place(stage: tuple[Any, ...], now: int, starts: dict[str, int]) -> int:
    kind = stage[0]
    if kind == "step":
        starts[stage[1]] = now
        return now + int(stage[2])
    if kind == "not_before":
        return place(stage[2], max(now, stage[1]), starts)
    lanes = [now] * (stage[1] if kind == "parallel" else 1)
    for inner in stage[-1]:
        lane = lanes.index(min(lanes))
        lanes[lane] = place(inner, lanes[lane], starts)
    return max(lanes)


def pipeline_timetable(pipeline: tuple[Any, ...]) -> tuple[int, dict[str, int]]:
    starts: dict[str, int] = {}
    end = place(pipeline, 0, starts)
    return end, starts


def make_stage(rng: Random, name: str, depth: int) -> tuple[Any, ...]:
    if depth <= 0:
        step = ("step", name, rng.randint(0, 7))
        return ("not_before", rng.randint(0, 8), step) if rng.random() < 0.2 else step
    stages = [
        make_stage(rng, name + letter, depth - rng.randint(1, 3))
        for letter in "abcd"[: rng.choice([0, 1, 2, 3, 3, 3, 4, 4])]
    ]
    group = (
        ("series", stages)
        if rng.random() < 0.35
        else ("parallel", rng.choice([1, 2, 2, 3]), stages)
    )
    return ("not_before", rng.randint(0, 8), group) if rng.random() < 0.15 else group


def make_input(rng: Random) -> tuple[object, ...]:
    return (make_stage(rng, "", 2),)


PROGRAM = Program(
    entry=pipeline_timetable,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.RECURSION, "max(now, stage[1]), starts)", "stage[1], starts)"),
        Bug(
            Category.RECURSION,
            "place(inner, lanes[lane], starts)",
            "lanes[lane] + place(inner, now, starts) - now",
        ),
        Bug(Category.WRONG_RETURN, "return max(lanes)", "return lanes[-1]"),
    ],
)
