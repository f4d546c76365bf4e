"""A fixed cost that is added to each event."""

from bugyard_logs.bank.ingest.kind import Kind, Stage, each

KIND = Kind(
    Stage.RULES,
    4,
    summary="N is added to a quantity.",
    note="The $events $where each have $n added to their `$field`.",
    step=("pad_$field", each('record["$field"] += $n')),
    numbers={
        "amount": (40, 64, 120, 250, 400, 512, 750, 1200, 2500),
        "duration": (15, 30, 45, 80, 150, 200, 350),
    },
)
