"""Work out when a webhook is attempted, and how its delivery ends.

The first attempt is at time 0, and `responses` holds the answers to successive attempts as
`(status, retry_after)`. A status from 200 to 299 ends with `delivered`. Statuses 408, 429 and 500
or more are retried; any other ends with `rejected`. The wait after the n-th attempt is `base *
2**(n - 1)`, at most `cap`. If `retry_after` is a string of digits (it may be None or other text),
the wait is at least that number, even above `cap`. If the next attempt would be later than
`deadline`, delivery ends with `expired` and that attempt is not made. An attempt for which no
response is left is made and ends with `pending`. Return the tuple `(outcome, times)` with the list
of the times of all attempts made.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def verdict(status: int) -> str:
    if 200 <= status < 300:
        return "delivered"
    if status >= 500 or status in (408, 429):
        return "retry"
    return "rejected"


def wait_after(backoff: int, retry_after: str | None) -> int:
    if retry_after is not None and retry_after.isdigit():
        return max(backoff, int(retry_after))
    return backoff


def plan_webhook_retries(
    responses: list[tuple[int, str | None]], base: int, cap: int, deadline: int
) -> tuple[str, list[int]]:
    times = [0]
    backoff = min(base, cap)
    for status, retry_after in responses:
        outcome = verdict(status)
        if outcome != "retry":
            return outcome, times
        wait = wait_after(backoff, retry_after)
        if times[-1] + wait > deadline:
            return "expired", times
        times.append(times[-1] + wait)
        backoff = min(backoff * 2, cap)
    return "pending", times


def make_input(rng: Random) -> tuple[object, ...]:
    statuses = rng.choices([408, 429, 500, 503], k=rng.randint(0, 5))
    statuses += rng.choices([199, 200, 204, 299, 300, 404, 499], k=rng.randint(0, 2))
    responses = [
        (status, rng.choice([None, None, None, "0", "3", "10", "soon"])) for status in statuses
    ]
    return (
        responses,
        rng.randint(1, 5),
        rng.choice([2, 4, 8, 20]),
        rng.choice([rng.randint(2, 16), 14, 30, 60]),
    )


PROGRAM = Program(
    entry=plan_webhook_retries,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.WRONG_VARIABLE, "min(backoff * 2, cap)", "min(wait * 2, cap)"),
        Bug(Category.MISSING_EDGE_CASE, "backoff = min(base, cap)", "backoff = base"),
        Bug(
            Category.TYPE_ERROR,
            "max(backoff, int(retry_after))",
            "int(max(str(backoff), retry_after))",
        ),
    ],
)
