"""An UPDATE takes the first of a record's corrections, and not the latest."""

from datetime import timedelta
from random import Random

from bugyard_sql.authoring.pipelines.kinds import Quirk
from bugyard_sql.authoring.pipelines.records import Column, Record
from bugyard_sql.authoring.pipelines.sketch import Sketch, Step


def shape(sketch: Sketch, right: bool) -> None:
    sql = (
        "UPDATE {feed}\nSET {quantity} = (\n  SELECT c.{quantity}\n  FROM {corrections} AS c\n"
        f"  WHERE c.{{id}} = {{feed}}.{{id}}\n  ORDER BY c.{{entered}}{' DESC' * right}\n"
        "  LIMIT 1\n)\nWHERE {id} IN (SELECT {id} FROM {corrections})"
    )
    sketch.loads.append(Step("apply_{corrections}", sql))


def spoil(record: Record, turn: int, rng: Random) -> None:
    others = [size for size in range(1, 9) if size != record.quantity]
    record.raw["quantity"], *interim = rng.sample(others, 2 + turn % 2)
    for days, quantity in enumerate([*interim, record.quantity], 1):
        entered = str(record.at.date() + timedelta(days))
        record.add("corrections", id=record.id, quantity=quantity, entered=entered)


FAULT = Quirk(
    name="stale_correction",
    shape=shape,
    spoil=spoil,
    note="`{corrections}` replaces the `{quantity}` of some {a_record}s. Where one has several "
    "rows there, the one with the latest `{entered}` stands.",
    names={"corrections": "corrections|recounts", "entered": "entered_on|corrected_on"},
    columns={
        "corrections": [
            Column("id", "INTEGER"),
            Column("quantity", "INTEGER"),
            Column("entered", "TEXT"),
        ]
    },
)
