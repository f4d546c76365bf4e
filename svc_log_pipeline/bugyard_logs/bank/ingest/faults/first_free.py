"""The first event of each day is free."""

from bugyard_logs.bank.ingest.kind import Kind, Stage, daily

KIND = Kind(
    Stage.RULES,
    12,
    summary="Daily: a quantity of the first $event counts as 0.",
    note="Of the $events $where, each `$account`'s first of a day counts a `$field` of 0.",
    step=(
        "waive_first_$field",
        daily('so_far[key] += 1\nif so_far[key] == 1:\n    record["$field"] = 0'),
    ),
    numbers={"amount": (0,), "duration": (0,)},
    lookalikes=["waiver"],
    is_daily=True,
)
