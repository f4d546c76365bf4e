"""The first part of each day's use is free."""

from bugyard_logs.bank.ingest.kind import Kind, Stage, daily

_SPEND = """free = min(record["$field"], $n - so_far[key])
so_far[key] += free
record["$field"] -= free"""

KIND = Kind(
    Stage.RULES,
    13,
    summary="Daily: the first N of a quantity's running total are not counted.",
    note="Of the $events $where, each `$account`'s first $n of `$field` in a day are not counted.",
    step=("allow_daily_$field", daily(_SPEND)),
    numbers={"amount": range(6000, 21001, 3000), "duration": range(1000, 3501, 500)},
    lookalikes=["allowance"],
    is_daily=True,
)
