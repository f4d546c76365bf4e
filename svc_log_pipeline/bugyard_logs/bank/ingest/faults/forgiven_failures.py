"""Failures that are expected, and so are not held against anyone."""

from bugyard_logs.bank.ingest.kind import Kind, Stage, each

KIND = Kind(
    Stage.RULES,
    2,
    summary="It is not a failure, whatever its `$outcome`.",
    note="The $events $where are not failures on account of their `$outcome`.",
    step=("forgive", each('record["failed"] = False')),
    may_be_known=True,
)
