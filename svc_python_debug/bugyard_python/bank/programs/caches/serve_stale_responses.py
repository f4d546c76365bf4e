"""Say how a proxy answers each request for one cached page.

`header` holds comma-separated directives, with optional spaces around each and in any case. Only
`max-age=N`, `swr=N` and `sie=N` matter; one that is missing counts as 0, and of repeats the last
counts. Each request is `(time, origin_up)`, and times never decrease. The cache starts empty. A
copy's age is the time since it was stored.

An age below max-age gives `"hit"`. Otherwise an age below max-age + swr gives `"stale"`, and a new
copy is stored if the origin is up. Otherwise, or with no copy, a working origin gives `"miss"` and
a new copy is stored. With the origin down, a copy whose age is below max-age + sie gives
`"rescued"`, and anything else `"error"`. Return the answers in order.
"""

from itertools import accumulate
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def parse_directives(header: str) -> dict[str, int]:
    directives = {}
    for part in header.split(","):
        name, _, value = part.strip().lower().partition("=")
        if value:
            directives[name] = int(value)
    return directives


def choose_answer(age: int | None, origin_up: bool, directives: dict[str, int]) -> str:
    if age is None:
        return "miss" if origin_up else "error"
    overdue = age - directives.get("max-age", 0)
    if overdue < 0:
        return "hit"
    if overdue < directives.get("swr", 0):
        return "stale"
    if origin_up:
        return "miss"
    return "rescued" if overdue < directives.get("sie", 0) else "error"


def serve_stale_responses(header: str, requests: list[tuple[int, bool]]) -> list[str]:
    directives = parse_directives(header)
    stored_at: int | None = None
    answers = []
    for time, origin_up in requests:
        age = None if stored_at is None else time - stored_at
        answer = choose_answer(age, origin_up, directives)
        if origin_up and answer != "hit":
            stored_at = time
        answers.append(answer)
    return answers


def make_input(rng: Random) -> tuple[Any, ...]:
    parts = [
        f"{name}={rng.randint(0, 4)}"
        for name in rng.sample(["max-age", "Max-Age", "swr", "sie", "SIE"], rng.randint(1, 4))
    ]
    times = accumulate(rng.choices([0, 0, 1, 1, 2, 3], k=rng.randint(2, 10)))
    return rng.choice([",", ", "]).join(parts + rng.choice([[], ["public"]])), [
        (time, rng.random() < 0.6) for time in times
    ]


PROGRAM = Program(
    entry=serve_stale_responses,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.TYPE_ERROR,
            "None if stored_at is None else time - stored_at",
            "time - stored_at if stored_at else None",
        ),
        Bug(
            Category.MISSING_EDGE_CASE,
            'if origin_up and answer != "hit":',
            'if answer in ("stale", "miss"):',
        ),
        Bug(Category.MISSING_EDGE_CASE, "part.strip().lower()", "part.lower()"),
    ],
)
