"""A source that logs the largest 32-bit number when it could not measure."""

from bugyard_logs.bank.ingest.kind import FLEET_SHAPES, Drifting, Kind, Stage, each, one_in
from bugyard_logs.bank.ingest.names import Record


def _distort(records: list[Record], drift: Drifting) -> None:
    for record in records:
        if one_in(4, record):
            record[drift.field] = 4294967295


KIND = Kind(
    Stage.RECORDS,
    5,
    summary="A huge value marks a quantity as unknown. It counts as 0.",
    note="A `$field` of 4294967295 means that it is unknown, and counts as 0.",
    step=("clear_unknown_$field", each('record["$field"] = 0', 'record["$field"] == 4294967295')),
    numbers={"amount": (0,), "duration": (0,)},
    shapes=FLEET_SHAPES,
    distort=_distort,
    may_be_known=True,
)
