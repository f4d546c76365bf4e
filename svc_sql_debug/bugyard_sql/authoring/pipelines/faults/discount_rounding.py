"""A discounted price is cut off where it should be rounded."""

from random import Random

from bugyard_sql.authoring.pipelines.kinds import Quirk
from bugyard_sql.authoring.pipelines.records import Column, Record
from bugyard_sql.authoring.pipelines.sketch import Sketch


def shape(sketch: Sketch, right: bool) -> None:
    scaled = f"{sketch.joined['price']} * (100 - r.{{discount}})"
    sketch.carry("discount")
    sketch.joined["price"] = f"({scaled} + 50) / 100" if right else f"{scaled} / 100"


def spoil(record: Record, turn: int, rng: Random) -> None:
    rounded_up = [off for off in range(3, 40) if record.price * (100 - off) % 100 >= 50]
    off = record.raw["discount"] = rng.choice(
        rounded_up if turn % 6 and rounded_up else range(3, 40)
    )
    record.price = (record.price * (100 - off) + 50) // 100


FAULT = Quirk(
    name="discount_rounding",
    shape=shape,
    spoil=spoil,
    note="`{discount}` is a percentage off the price. The reduced price is rounded to the nearest "
    "whole number, halves up, and is then the price for all purposes.",
    names={"discount": "percent_off|reduction_pct"},
    columns={"feed": [Column("discount", "INTEGER", "0 to 100", 0)]},
    is_outermost=True,
)
