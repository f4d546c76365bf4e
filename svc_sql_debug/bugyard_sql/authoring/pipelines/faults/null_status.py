"""A test for inequality drops the rows whose status is NULL."""

from random import Random

from bugyard_sql.authoring.pipelines.kinds import Quirk
from bugyard_sql.authoring.pipelines.records import Column, Record
from bugyard_sql.authoring.pipelines.sketch import Sketch


def shape(sketch: Sketch, right: bool) -> None:
    sketch.filters.append(f"{{status}} {'IS NOT' if right else '<>'} 'cancelled'")


def spoil(record: Record, turn: int, rng: Random) -> None:
    record.add("feed", **record.row() | {"id": record.id + 1, "status": "cancelled"})
    record.raw["status"] = None


FAULT = Quirk(
    name="null_status",
    shape=shape,
    spoil=spoil,
    note="Rows whose `{status}` is 'cancelled' do not count. All others do, NULL included.",
    names={"status": "status|state"},
    columns={"feed": [Column("status", "TEXT", default="confirmed")]},
)
