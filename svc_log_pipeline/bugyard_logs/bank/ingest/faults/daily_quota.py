"""A most that each day's use counts for."""

from bugyard_logs.bank.ingest.kind import Kind, Stage, daily

_FILL = """record["$field"] = min(record["$field"], $n - so_far[key])
so_far[key] += record["$field"]"""

KIND = Kind(
    Stage.RULES,
    14,
    summary="Daily: a quantity stops counting when its running total reaches N.",
    note="Of the $events $where, each `$account` counts at most $n of `$field` in a day.",
    step=("limit_daily_$field", daily(_FILL)),
    numbers={"amount": range(12000, 27001, 3000), "duration": range(2000, 4501, 500)},
    lookalikes=["cap"],
    is_daily=True,
)
