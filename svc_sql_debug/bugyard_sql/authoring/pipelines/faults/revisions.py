"""The first version of a record is kept, and not the last."""

from random import Random

from bugyard_sql.authoring.pipelines.kinds import Quirk
from bugyard_sql.authoring.pipelines.records import Column, Record
from bugyard_sql.authoring.pipelines.sketch import Sketch, Step


def shape(sketch: Sketch, right: bool) -> None:
    if right:
        rank = "row_number() OVER (PARTITION BY {id} ORDER BY {revision} DESC) AS recency"
        sketch.before.append(Step("ranked", f"SELECT *, {rank}\nFROM {sketch.source}"))
    sketch.filters.append("recency = 1" if right else "{revision} = 1")


def spoil(record: Record, turn: int, rng: Random) -> None:
    last = record.raw["revision"] = 2 + turn % 2
    for revision in range(1, last):
        quantity = rng.choice([size for size in range(1, 9) if size != record.quantity])
        record.add("feed", **record.row() | {"revision": revision, "quantity": quantity})


FAULT = Quirk(
    name="revisions",
    shape=shape,
    spoil=spoil,
    note="An amended {a_record} gets another row in `{feed}`, with the same `{id}` and a higher "
    "`{revision}`. Only the highest counts.",
    names={"revision": "revision|version_no"},
    columns={"feed": [Column("revision", "INTEGER", "from 1", 1)]},
    owns="repeats",
)
