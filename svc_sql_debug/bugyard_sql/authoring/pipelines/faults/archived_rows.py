"""Some rows have moved to an archive, which the pipeline never reads."""

from random import Random

from bugyard_sql.authoring.pipelines.kinds import Quirk
from bugyard_sql.authoring.pipelines.records import Record
from bugyard_sql.authoring.pipelines.sketch import Sketch, Step


def shape(sketch: Sketch, right: bool) -> None:
    if right:
        both = f"SELECT * FROM {sketch.source}\nUNION ALL\nSELECT * FROM {{archive}}"
        sketch.before.append(Step("all_rows", both))


def spoil(record: Record, turn: int, rng: Random) -> None:
    record.table = "archive"


FAULT = Quirk(
    name="archived_rows",
    shape=shape,
    spoil=spoil,
    note="Audited {a_record}s are moved from `{feed}` to `{archive}`. They still count.",
    names={"archive": "archive|audited_rows|cold_storage"},
    columns={"archive": []},
)
