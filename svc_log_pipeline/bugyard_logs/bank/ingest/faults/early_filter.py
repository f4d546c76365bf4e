"""Two steps in the wrong order: events are left out before their meter is read."""

from bugyard_logs.bank.ingest.kind import Kind, Stage

KIND = Kind(
    Stage.RECORDS,
    6,
    summary="Skipped $events pass their `$meter` on to others. It is nobody's.",
    note="No counter includes the $events $where. The `$meter` that they use is nobody's.",
    step=("skip", "return (record for record in records if not ($scope))"),
    edits=[("    read_meters,\n", ""), ("STEPS = [\n", "STEPS = [\n    read_meters,\n")],
    shapes=["label", "label label"],
    needs="meter",
    is_misplaced=True,
)
