"""Rounding that comes after adding up, and not before."""

from bugyard_logs.bank.ingest.kind import Kind, Stage, daily

_RISE = """before = so_far[key] + -so_far[key] % $n
so_far[key] += record["$field"]
record["$field"] = so_far[key] + -so_far[key] % $n - before"""

KIND = Kind(
    Stage.RULES,
    15,
    summary="Daily: a quantity's running total is rounded up to a multiple of N, "
    "and each $event counts the rise in that.",
    note="Of the $events $where, each `$account`'s total `$field` of a day is rounded up to a "
    "multiple of $n.",
    step=("round_daily_$field", daily(_RISE)),
    numbers={"amount": (500, 1000, 2048, 5000), "duration": (60, 100, 300, 1000)},
    lookalikes=["whole_blocks"],
    is_daily=True,
)
