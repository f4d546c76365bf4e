"""The first part of each event is free."""

from bugyard_logs.bank.ingest.kind import Kind, Stage, each

KIND = Kind(
    Stage.RULES,
    5,
    summary="N is taken off a quantity, but not below 0.",
    note="The $events $where each have $n taken off their `$field`, but not below 0.",
    step=("discount_$field", each('record["$field"] = max(record["$field"] - $n, 0)')),
    numbers={
        "amount": (1500, 2000, 3000, 4096, 5000, 7500),
        "duration": (250, 300, 500, 600, 900, 1200),
    },
)
