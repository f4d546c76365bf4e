"""Workers that give one id to several events, which are then taken for repeats."""

from bugyard_logs.bank.ingest.kind import FLEET_SHAPES, Drifting, Kind, Stage
from bugyard_logs.bank.ingest.names import Record


def _distort(records: list[Record], drift: Drifting) -> None:
    for earlier, later in zip(records[::3], records[2::3], strict=False):
        later["id"] = earlier["id"]


KIND = Kind(
    Stage.RECORDS,
    2,
    summary="Different $events have the same `id`.",
    note="Different $events $where may have the same `id`. A repeated line also has the same time.",
    edits=[('key = record["id"]\n', 'key = record["id"], record["time"]\n')],
    shapes=FLEET_SHAPES,
    distort=_distort,
    needs="repeated_lines",
)
