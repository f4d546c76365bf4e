"""A most that any one event counts for."""

from bugyard_logs.bank.ingest.kind import Kind, Stage, each

KIND = Kind(
    Stage.RULES,
    9,
    summary="A quantity counts as N at most.",
    note="The $events $where each count a `$field` of at most $n.",
    step=("cap_$field", each('record["$field"] = min(record["$field"], $n)')),
    numbers={"amount": range(8000, 24001, 2000), "duration": range(1250, 3501, 250)},
    lookalikes=["daily_quota"],
)
