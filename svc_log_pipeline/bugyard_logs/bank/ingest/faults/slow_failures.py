"""A service level, by which an event that takes too long has failed."""

from bugyard_logs.bank.ingest.kind import Kind, Stage, each

KIND = Kind(
    Stage.RULES,
    3,
    summary="It is also a failure if its `$duration` is above N.",
    note="The $events $where are also failures if their `$field` is above $n.",
    step=("fail_slow", each('record["failed"] = True', '$scope and record["$field"] > $n')),
    numbers={"duration": range(1000, 4001, 500)},
    is_threshold=True,
)
