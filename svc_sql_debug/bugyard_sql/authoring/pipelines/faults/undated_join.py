"""A join to the history of prices ignores the date."""

from random import Random

from bugyard_sql.authoring.pipelines import repricing
from bugyard_sql.authoring.pipelines.kinds import Quirk
from bugyard_sql.authoring.pipelines.records import Record
from bugyard_sql.authoring.pipelines.sketch import Sketch


def shape(sketch: Sketch, right: bool) -> None:
    repricing.join_history(sketch, repricing.ON_ITS_DAY * right)


def spoil(record: Record, turn: int, rng: Random) -> None:
    before, after = -rng.randint(5, 40), rng.randint(1, 40)
    repricing.reprice(record, ([before], [before, after], [0], [after, after + 30])[turn % 4], rng)


FAULT = Quirk(
    name="undated_join",
    shape=shape,
    spoil=spoil,
    note=repricing.NOTE,
    names=repricing.NAMES,
    columns=repricing.COLUMNS,
    owns="history",
)
