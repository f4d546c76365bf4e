"""A source that changed to a larger unit."""

from bugyard_logs.bank.ingest.kind import FLEET_SHAPES, Drifting, Kind, Stage, each
from bugyard_logs.bank.ingest.names import Record


def _distort(records: list[Record], drift: Drifting) -> None:
    for record in records:
        record[drift.field] = max(record[drift.field] // drift.n, 1)


KIND = Kind(
    Stage.SCOPED,
    4,
    summary="A quantity is in a larger unit: each value is multiplied by N.",
    note="Lines $where give `$field` in a larger unit: multiply each by $n.",
    step=("scale_up_$field", each('record["$field"] *= $n')),
    numbers={"amount": (10, 100, 1000, 1024), "duration": (10, 60, 100)},
    shapes=FLEET_SHAPES,
    distort=_distort,
    slot="unit",
)
