"""Turn the readings of a running counter into usage per bucket of time.

`readings` holds `(time, value)` pairs of integers in any order; of several at one time only the
last listed counts. Between consecutive readings the usage is the rise in value, or the whole new
value if it fell (the counter was reset). That usage belongs to the bucket of the later reading,
but is discarded if the readings are more than `max_gap` apart. Buckets are `width` long and start
at multiples of `width`; times may be negative. Return `(bucket_start, usage)` tuples for every
bucket from that of the first reading to that of the last, with None as the usage of a bucket that
received nothing (a rise of 0 is something). No readings give an empty list.
"""

from itertools import pairwise
from random import Random

from bugyard_python.authoring import Bug, Category, Program


def rises(readings: list[tuple[int, int]], max_gap: int) -> list[tuple[int, int]]:
    found = []
    for (before, old), (time, new) in pairwise(readings):
        if time - before <= max_gap:
            found.append((time, new - old if new >= old else new))
    return found


def resample_meter_readings(
    readings: list[tuple[int, int]], width: int, max_gap: int
) -> list[tuple[int, int | None]]:
    if not readings:
        return []
    ordered = sorted(dict(readings).items())
    usage: dict[int, int] = {}
    for time, rise in rises(ordered, max_gap):
        bucket = time // width
        usage[bucket] = usage.get(bucket, 0) + rise
    buckets = range(ordered[0][0] // width, ordered[-1][0] // width + 1)
    return [(bucket * width, usage.get(bucket)) for bucket in buckets]


def make_input(rng: Random) -> tuple[object, ...]:
    return (
        [
            (rng.randint(-5, 10), rng.choice([0, 3, 3, 4, 9, 15, 22]))
            for _ in range(rng.randint(0, 9))
        ],
        rng.choice([1, 2, 3, 5, 10]),
        rng.randint(1, 6),
    )


PROGRAM = Program(
    entry=resample_meter_readings,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.TYPE_ERROR, "bucket = time // width", "bucket = int(time / width)"),
        Bug(Category.MISSING_EDGE_CASE, "sorted(dict(readings).items())", "sorted(readings)"),
        Bug(Category.WRONG_RETURN, "usage.get(bucket))", "usage.get(bucket) or None)"),
    ],
)
