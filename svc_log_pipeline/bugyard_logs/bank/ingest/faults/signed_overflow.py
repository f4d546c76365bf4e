"""A quantity that is printed as a signed 16-bit number."""

from bugyard_logs.bank.ingest.kind import FLEET_SHAPES, Drifting, Kind, Stage, each
from bugyard_logs.bank.ingest.names import Record


def _distort(records: list[Record], drift: Drifting) -> None:
    for record in records:
        if 32768 <= record[drift.field] < 65536:
            record[drift.field] -= 65536


KIND = Kind(
    Stage.RECORDS,
    4,
    summary="`$amount` overflows a signed 16-bit number.",
    note="Lines $where print `$field` as a signed 16-bit number: a negative one is 65536 too low.",
    step=("unsign_$field", each('record["$field"] += 65536', 'record["$field"] < 0')),
    numbers={"amount": (0,)},
    shapes=FLEET_SHAPES,
    distort=_distort,
    may_be_known=True,
)
