"""A source that changed to a smaller unit."""

from bugyard_logs.bank.ingest.kind import FLEET_SHAPES, Drifting, Kind, Stage, each
from bugyard_logs.bank.ingest.names import Record


def _distort(records: list[Record], drift: Drifting) -> None:
    for record in records:
        record[drift.field] = record[drift.field] * drift.n + int(record["id"], 16) % drift.n


KIND = Kind(
    Stage.SCOPED,
    3,
    summary="A quantity is in a smaller unit: each is divided by N, rounding down.",
    note="Lines $where give `$field` in a smaller unit: divide each by $n, rounding down.",
    step=("scale_down_$field", each('record["$field"] //= $n')),
    numbers={"amount": (8, 10, 100, 1000), "duration": (10, 100, 1000)},
    shapes=FLEET_SHAPES,
    distort=_distort,
    slot="unit",
)
