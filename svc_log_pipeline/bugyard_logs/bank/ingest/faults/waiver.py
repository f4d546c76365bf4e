"""Events that are counted, but are free."""

from bugyard_logs.bank.ingest.kind import Kind, Stage, each

KIND = Kind(
    Stage.RULES,
    10,
    summary="A quantity counts as 0.",
    note="The $events $where count a `$field` of 0.",
    step=("waive_$field", each('record["$field"] = 0')),
    numbers={"amount": (0,), "duration": (0,)},
    lookalikes=["first_free"],
)
