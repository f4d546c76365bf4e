"""A least amount that each event counts for."""

from bugyard_logs.bank.ingest.kind import Kind, Stage, each

KIND = Kind(
    Stage.RULES,
    8,
    summary="A quantity counts as N at least.",
    note="The $events $where each count a `$field` of at least $n.",
    step=("raise_$field", each('record["$field"] = max(record["$field"], $n)')),
    numbers={"amount": range(8000, 24001, 2000), "duration": range(1250, 3501, 250)},
    lookalikes=["whole_blocks"],
)
