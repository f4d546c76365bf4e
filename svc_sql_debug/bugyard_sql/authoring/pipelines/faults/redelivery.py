"""A queue delivers some rows again."""

from random import Random

from bugyard_sql.authoring.pipelines.kinds import Quirk
from bugyard_sql.authoring.pipelines.records import Record
from bugyard_sql.authoring.pipelines.sketch import Sketch


def shape(sketch: Sketch, right: bool) -> None:
    sketch.distinct = right


def spoil(record: Record, turn: int, rng: Random) -> None:
    for _ in range(1 + turn % 2):
        record.add("feed", **record.row())


FAULT = Quirk(
    name="redelivery",
    shape=shape,
    spoil=spoil,
    note="A row of `{feed}` can be delivered more than once. Each `{id}` counts once.",
    sign="SELECT 1 FROM {feed} GROUP BY {id} HAVING count(*) > 1",
    evident=True,
    owns="repeats",
)
