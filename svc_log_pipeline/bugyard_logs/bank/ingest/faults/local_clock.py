"""A host that logs its local time as if it were UTC."""

from datetime import timedelta

from bugyard_logs.bank.ingest.kind import Drifting, Kind, Stage, each
from bugyard_logs.bank.ingest.names import Record


def _distort(records: list[Record], drift: Drifting) -> None:
    for record in records:
        record["time"] += timedelta(hours=drift.n)


KIND = Kind(
    Stage.SCOPED,
    1,
    summary="One host's clock is a whole number of hours off UTC, on all days.",
    note="Times $where are local, whatever they say: subtract $n hours to get UTC.",
    step=("to_utc", each('record["time"] -= timedelta(hours=$n)')),
    imports="timedelta",
    numbers={"": (-10, -8, -7, -6, -5, -4, 3, 4, 5, 7, 8, 9, 10)},
    shapes=["host"],
    distort=_distort,
    moves_events=True,
)
