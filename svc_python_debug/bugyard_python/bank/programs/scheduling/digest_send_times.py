"""Batch notifications into digests.

`events` holds integer times in any order, possibly repeated. The earliest event not yet in a batch
opens one. A batch is due `quiet` after its latest event, but no later than `max_wait` after its
first; both are at least 1. If that time falls in the night, which is when the time modulo 24 is
below `wake` (0 to 23), it is put off until that day's `wake`. An event strictly before the time so
reached joins the batch. A batch that reaches `max_size` (1 or more) events is sent at once, at the
time of that event, even at night. Return a `(send_time, size)` tuple for each batch, in order.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def due_time(batch: list[int], quiet: int, max_wait: int, wake: int) -> int:
    due = min(batch[-1] + quiet, batch[0] + max_wait)
    if due % 24 < wake:
        return due // 24 * 24 + wake
    return due


def digest_send_times(
    events: list[int], quiet: int, max_wait: int, max_size: int, wake: int
) -> list[tuple[int, int]]:
    sent = []
    batch: list[int] = []
    due = 0
    for time in sorted(events):
        if batch and time >= due:
            sent.append((due, len(batch)))
            batch = []
        batch.append(time)
        due = due_time(batch, quiet, max_wait, wake)
        if len(batch) == max_size:
            sent.append((time, max_size))
            batch = []
    if batch:
        sent.append((due, len(batch)))
    return sent


def make_input(rng: Random) -> tuple[object, ...]:
    start = rng.choice([0, 10, 18, 20, 42])
    return (
        [start + rng.randint(0, 14) for _ in range(rng.randint(0, 9))],
        rng.randint(1, 4),
        rng.randint(2, 6),
        rng.choice([1, 2, 3, 4, 9]),
        rng.choice([0, 3, 6]),
    )


PROGRAM = Program(
    entry=digest_send_times,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.TYPE_ERROR, "in sorted(events):", "in sorted(set(events)):"),
        Bug(Category.WRONG_RETURN, "return due // 24 * 24 + wake", "return due + wake"),
        Bug(
            Category.WRONG_VARIABLE, "sent.append((time, max_size))", "sent.append((due, max_size))"
        ),
    ],
)
