"""A running meter that starts again whenever its process does."""

from bugyard_logs.bank.ingest.kind import Drifting, Kind, Stage, one_in
from bugyard_logs.bank.ingest.names import Record

_ABOVE_ANY_USE = 10_000


def _distort(records: list[Record], drift: Drifting) -> None:
    key, zero, last = drift.names.reading, 0, 0
    for record in records:
        if last - zero > _ABOVE_ANY_USE and one_in(6, record):
            zero = last
        last = record[key]
        record[key] -= zero


KIND = Kind(
    Stage.RECORDS,
    8,
    summary="A host's `$reading` restarts from 0.",
    note="The `$reading` $where sometimes restarts from 0. "
    "A reading below the one before it is all that its $event used.",
    edits=[("max(reading - last, 0)", "reading - last if reading >= last else reading")],
    shapes=["host"],
    distort=_distort,
    needs="meter",
    slot="meter",
)
