"""A release that writes each quantity under the other's key."""

from bugyard_logs.bank.ingest.kind import FLEET_SHAPES, Drifting, Kind, Stage, each
from bugyard_logs.bank.ingest.names import Record

_SWAP = 'record["$amount"], record["$duration"] = record["$duration"], record["$amount"]'


def _distort(records: list[Record], drift: Drifting) -> None:
    amount, duration = drift.names.amount, drift.names.duration
    for record in records:
        record[amount], record[duration] = record[duration], record[amount]


KIND = Kind(
    Stage.SCOPED,
    2,
    summary="`$amount` and `$duration` are swapped.",
    note="Lines $where have `$amount` and `$duration` the wrong way round.",
    step=("swap_back", each(_SWAP)),
    shapes=FLEET_SHAPES,
    distort=_distort,
)
