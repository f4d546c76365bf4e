"""A price is taken to hold on the day that it was replaced."""

from random import Random

from bugyard_sql.authoring.pipelines import repricing
from bugyard_sql.authoring.pipelines.kinds import Quirk
from bugyard_sql.authoring.pipelines.records import Record
from bugyard_sql.authoring.pipelines.sketch import Sketch


def shape(sketch: Sketch, right: bool) -> None:
    between = "\n  AND date(r.{at}) BETWEEN h.{since} AND h.{until}"
    repricing.join_history(sketch, repricing.ON_ITS_DAY if right else between)


def spoil(record: Record, turn: int, rng: Random) -> None:
    changes = ([0], [0, rng.randint(5, 40)], [-rng.randint(5, 40), 0], [1])[turn % 4]
    repricing.reprice(record, changes, rng)


FAULT = Quirk(
    name="inclusive_end",
    shape=shape,
    spoil=spoil,
    note=repricing.NOTE,
    names=repricing.NAMES,
    columns=repricing.COLUMNS,
    owns="history",
)
