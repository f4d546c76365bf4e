"""A running meter that is kept in 16 bits."""

from bugyard_logs.bank.ingest.kind import Drifting, Kind, Stage
from bugyard_logs.bank.ingest.names import Record


def _distort(records: list[Record], drift: Drifting) -> None:
    for record in records:
        record[drift.names.reading] %= 65536


KIND = Kind(
    Stage.RECORDS,
    7,
    summary="A host's `$reading` wraps around at a power of two.",
    note="The `$reading` $where has 16 bits: after 65535 it goes on from 0.",
    edits=[("max(reading - last, 0)", "(reading - last) % 65536")],
    shapes=["host"],
    distort=_distort,
    needs="meter",
    slot="meter",
)
