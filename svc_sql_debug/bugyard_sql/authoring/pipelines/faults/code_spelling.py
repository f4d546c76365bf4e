"""Codes that differ in case or spaces fall out of a join."""

from random import Random

from bugyard_sql.authoring.pipelines.kinds import Quirk
from bugyard_sql.authoring.pipelines.records import Record
from bugyard_sql.authoring.pipelines.sketch import Sketch


def shape(sketch: Sketch, right: bool) -> None:
    if right:
        sketch.staged["item"] = "upper(trim({item}))"


def spoil(record: Record, turn: int, rng: Random) -> None:
    code = record.item.code
    record.raw["item"] = (code.lower(), f"{code} ", f" {code.lower()}")[turn % 3]


FAULT = Quirk(
    name="code_spelling",
    shape=shape,
    spoil=spoil,
    note="`{item}` in `{feed}` can be in lower case, or have spaces around it. It still "
    "names the same {a_item}.",
    sign="SELECT 1 FROM {feed} WHERE {item} <> upper(trim({item}))",
    evident=True,
)
