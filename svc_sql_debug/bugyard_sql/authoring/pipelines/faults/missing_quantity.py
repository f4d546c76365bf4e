"""A NULL quantity makes a NULL amount, which a sum passes over."""

from random import Random

from bugyard_sql.authoring.pipelines.kinds import Quirk
from bugyard_sql.authoring.pipelines.records import Record
from bugyard_sql.authoring.pipelines.sketch import Sketch


def shape(sketch: Sketch, right: bool) -> None:
    if right:
        sketch.staged["quantity"] = f"coalesce({sketch.staged['quantity']}, 1)"


def spoil(record: Record, turn: int, rng: Random) -> None:
    record.quantity, record.raw["quantity"] = 1, None


FAULT = Quirk(
    name="missing_quantity",
    shape=shape,
    spoil=spoil,
    note="`{quantity}` can be NULL, which means 1.",
    sign="SELECT 1 FROM {feed} WHERE {quantity} IS NULL",
    evident=True,
)
