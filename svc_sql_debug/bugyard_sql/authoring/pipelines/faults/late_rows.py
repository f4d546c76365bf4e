"""A load's watermark is the time of the event, so rows that arrive late are lost."""

from random import Random

from bugyard_sql.authoring.pipelines import loading
from bugyard_sql.authoring.pipelines.kinds import Quirk
from bugyard_sql.authoring.pipelines.records import Column, Record, Tables
from bugyard_sql.authoring.pipelines.sketch import Sketch


def finish(tables: Tables) -> None:
    loading.hold_back_latest(tables)
    loaded = sorted(tables["feed"], key=lambda row: row["at"])
    for position, row in enumerate(loaded):
        row["batch"] = 1 + position * 6 // len(loaded)
    for row in tables["inbox"]:
        row["batch"] = 7


def shape(sketch: Sketch, right: bool) -> None:
    mark = "{batch}" if right else "{at}"
    loading.load_inbox(sketch, f"\nWHERE {mark} > (SELECT max({mark}) FROM {{feed}})")


def spoil(record: Record, turn: int, rng: Random) -> None:
    record.table = "inbox"


FAULT = Quirk(
    name="late_rows",
    shape=shape,
    spoil=spoil,
    note="`{inbox}` holds the newest batch, which is still to be added to `{feed}`. All of it "
    "counts, however long ago its {a_record}s happened.",
    names={"inbox": loading.INBOX, "batch": "batch_no|load_no"},
    columns={"feed": [Column("batch", "INTEGER", "rises with each load")], "inbox": []},
    owns="repeats",
    finish=finish,
)
