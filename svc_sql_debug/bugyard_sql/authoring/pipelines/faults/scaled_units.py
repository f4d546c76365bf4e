"""One source counts in tenths or hundredths."""

from random import Random

from bugyard_sql.authoring.pipelines.kinds import Quirk
from bugyard_sql.authoring.pipelines.records import Column, Record
from bugyard_sql.authoring.pipelines.sketch import Sketch


def shape(sketch: Sketch, right: bool) -> None:
    if right:
        sketch.staged["quantity"] += " / {scale}"


def spoil(record: Record, turn: int, rng: Random) -> None:
    scale = (10, 100)[turn % 2]
    record.raw |= {"quantity": record.quantity * scale, "scale": scale}


FAULT = Quirk(
    name="scaled_units",
    shape=shape,
    spoil=spoil,
    note="Some sources send `{quantity}` multiplied by `{scale}`. The true quantity, which is a "
    "whole number, is what every formula and rule means.",
    names={"scale": "scale|unit_factor"},
    columns={"feed": [Column("scale", "INTEGER", default=1)]},
)
