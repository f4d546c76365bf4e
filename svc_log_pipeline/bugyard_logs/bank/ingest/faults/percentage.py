"""A discount or a surcharge."""

from bugyard_logs.bank.ingest.kind import Kind, Stage, each

KIND = Kind(
    Stage.RULES,
    6,
    summary="A quantity counts at N percent, rounded down.",
    note="The $events $where each count $n percent of their `$field`, rounded down.",
    step=("rate_$field", each('record["$field"] = record["$field"] * $n // 100')),
    numbers={
        "amount": (25, 40, 50, 65, 80, 90, 110, 125, 150, 200),
        "duration": (20, 50, 60, 75, 85, 115, 120, 175, 300),
    },
)
