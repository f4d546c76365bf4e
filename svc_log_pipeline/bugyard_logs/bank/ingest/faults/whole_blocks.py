"""Events that are counted in whole blocks."""

from bugyard_logs.bank.ingest.kind import Kind, Stage, each

KIND = Kind(
    Stage.RULES,
    7,
    summary="A quantity is rounded up to a multiple of N.",
    note="The $events $where each have their `$field` rounded up to a multiple of $n.",
    step=("round_up_$field", each('record["$field"] += -record["$field"] % $n')),
    numbers={
        "amount": (100, 250, 512, 1000, 1024, 4096, 5000),
        "duration": (10, 30, 60, 100, 250, 500),
    },
    lookalikes=["minimum"],
)
