"""Traffic that the old system left out, such as its own probes."""

from bugyard_logs.bank.ingest.kind import Kind, Stage

KIND = Kind(
    Stage.RULES,
    1,
    summary="The $event is in no counter.",
    note="No counter includes the $events $where.",
    step=("skip", "return (record for record in records if not ($scope))"),
    may_be_known=True,
)
