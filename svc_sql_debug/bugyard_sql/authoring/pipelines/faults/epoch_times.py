"""One source writes Unix time, which SQLite's date functions take for no date."""

from calendar import timegm
from random import Random

from bugyard_sql.authoring.pipelines.kinds import Quirk
from bugyard_sql.authoring.pipelines.records import Record
from bugyard_sql.authoring.pipelines.sketch import Sketch


def shape(sketch: Sketch, right: bool) -> None:
    if right:
        sketch.staged["at"] = "iif({at} LIKE '%-%', {at}, datetime({at}, 'unixepoch'))"


def spoil(record: Record, turn: int, rng: Random) -> None:
    record.raw["at"] = str(timegm(record.at.timetuple()))


FAULT = Quirk(
    name="epoch_times",
    shape=shape,
    spoil=spoil,
    note="`{at}` can be a number of seconds since 1970-01-01 00:00:00, on the same clock.",
    sign="SELECT 1 FROM {feed} WHERE {at} NOT LIKE '%-%'",
    evident=True,
)
