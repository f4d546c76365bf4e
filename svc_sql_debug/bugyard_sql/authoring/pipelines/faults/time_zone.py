"""Times are left in UTC, so records near midnight fall on another day."""

from calendar import monthrange
from datetime import datetime, timedelta
from random import Random

from bugyard_sql.authoring.pipelines.kinds import Quirk
from bugyard_sql.authoring.pipelines.records import Column, Record
from bugyard_sql.authoring.pipelines.sketch import Sketch


def moment(at: datetime, rng: Random) -> datetime:
    if rng.randrange(2):
        return at.replace(day=1, hour=rng.randint(0, 4))
    return at.replace(day=monthrange(at.year, at.month)[1], hour=rng.randint(19, 23))


def shape(sketch: Sketch, right: bool) -> None:
    if right:
        sketch.staged["at"] = f"datetime({sketch.staged['at']}, {{offset}} || ' minutes')"


def spoil(record: Record, turn: int, rng: Random) -> None:
    offset = rng.choice((330, 540, 600) if record.at.day == 1 else (-300, -420, -480))
    record.raw |= {"at": str(record.at - timedelta(minutes=offset)), "offset": offset}


FAULT = Quirk(
    name="time_zone",
    shape=shape,
    spoil=spoil,
    note="`{at}` is in UTC, and local time is `{offset}` minutes later. Every day, month and hour "
    "is meant in local time.",
    names={"offset": "utc_offset|tz_minutes"},
    columns={"feed": [Column("offset", "INTEGER", "minutes", 0)]},
    is_outermost=True,
    moment=moment,
)
