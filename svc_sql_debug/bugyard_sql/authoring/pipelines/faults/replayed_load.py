"""A load is not idempotent, and part of its batch is already in."""

from random import Random

from bugyard_sql.authoring.pipelines import loading
from bugyard_sql.authoring.pipelines.kinds import Quirk
from bugyard_sql.authoring.pipelines.records import Record
from bugyard_sql.authoring.pipelines.sketch import Sketch


def shape(sketch: Sketch, right: bool) -> None:
    loading.load_inbox(sketch, "\nWHERE {id} NOT IN (SELECT {id} FROM {feed})" * right)


def spoil(record: Record, turn: int, rng: Random) -> None:
    record.add("inbox", **record.row())


FAULT = Quirk(
    name="replayed_load",
    shape=shape,
    spoil=spoil,
    note="`{inbox}` holds rows to add to `{feed}`. A load that failed may have added some of them "
    "already. Each {a_record} counts once.",
    names={"inbox": loading.INBOX},
    columns={"inbox": []},
    sign="SELECT 1 FROM {inbox} JOIN {feed} USING ({id})",
    owns="repeats",
    finish=loading.hold_back_latest,
)
