"""Rows that staff made to try the system are counted."""

from random import Random

from bugyard_sql.authoring.pipelines.kinds import Quirk
from bugyard_sql.authoring.pipelines.records import Column, Record
from bugyard_sql.authoring.pipelines.sketch import Sketch


def shape(sketch: Sketch, right: bool) -> None:
    if right:
        sketch.filters.append("{test} = 0")


def spoil(record: Record, turn: int, rng: Random) -> None:
    record.add("feed", **record.row() | {"id": record.id + 1, "test": 1})


FAULT = Quirk(
    name="dummy_rows",
    shape=shape,
    spoil=spoil,
    note="Rows whose `{test}` is 1 were made to try the system, and do not count.",
    names={"test": "is_test|is_dummy"},
    columns={"feed": [Column("test", "INTEGER", "1 or 0", 0)]},
)
