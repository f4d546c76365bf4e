"""The events that really happened. Every dimension is drawn independently of the others."""

from collections.abc import Sequence
from datetime import timedelta
from operator import itemgetter
from random import Random

from bugyard_logs.authoring.fleet import Fleet
from bugyard_logs.authoring.levels import Range
from bugyard_logs.bank.ingest.names import Record, Row
from bugyard_logs.bank.ingest.scopes import Scope

VISIBLE_ACCOUNTS, HIDDEN_ACCOUNTS = range(1000, 5000), range(5000, 10_000)
_DAY_SECONDS, _ID_STRIDE = 86_400, 0x9E3779B1
_LIKE_THE_LAST = 0.15  # Accounts repeat themselves, which gives daily rules something to act on.
_LEANING, _EACH_CONDITION = 0.7, 0.85


def draw_events(fleet: Fleet, rng: Random, count: int, row: Range, accounts: range) -> list[Record]:
    """`count` events or a few more, by account and day. No two have the same time or id."""
    names, random = fleet.names, rng.random
    rows = _rows(fleet, rng, count, row, accounts)
    serial, midnights = rng.getrandbits(32), fleet.midnights
    # A display builds a dict in half the time that `zip` does.
    host, version, first, second, third, fourth, outcome = names.dimensions
    account, amount, duration = names.account, names.amount, names.duration
    drawn = zip(rows, _profiles(fleet, rng, rows), _seconds(rng, len(rows)), strict=True)
    return [
        {
            "time": midnights[day] + timedelta(0, at),
            "day": day,
            "id": f"{(serial + at * _ID_STRIDE) & 0xFFFFFFFF:08x}",
            account: who,
            host: it[0],
            version: it[1],
            first: it[2],
            second: it[3],
            third: it[4],
            fourth: it[5],
            outcome: it[6],
            amount: 100 + int(random() * random() * 59_900),
            duration: 20 + int(random() * random() * 8_980),
            "use": 1 + int(random() * 9_000),
        }
        for (day, who), it, at in drawn
    ]


def _profiles(fleet: Fleet, rng: Random, rows: Sequence[Row]) -> list[tuple[str, ...]]:
    """Each event's values of the dimensions. A byte picks one, which is fast and even enough."""
    pools = ([*fleet.values[key]] * 256 for key in fleet.names.dimensions)
    columns = (itemgetter(*rng.randbytes(len(rows)))(pool) for pool in pools)
    profiles = list(zip(*columns, strict=True))
    for at in range(1, len(rows)):
        if rows[at] == rows[at - 1] and rng.random() < _LIKE_THE_LAST:
            profiles[at] = profiles[at - 1]
    return profiles


def _seconds(rng: Random, count: int) -> list[int]:
    """Different seconds of a day, in no order."""
    seconds: dict[int, None] = {}
    while len(seconds) < count:
        seconds |= {int(rng.random() * _DAY_SECONDS): None for _ in range(count - len(seconds))}
    return list(seconds)


def _rows(fleet: Fleet, rng: Random, count: int, row: Range, accounts: range) -> list[Row]:
    """Each event's row."""
    rows: list[Row] = []
    (fewest, most), days = row, fleet.days
    for number in rng.sample(accounts, count // (fewest * len(days)) + 1):
        account = f"{fleet.names.account[:3]}-{number}"
        for day in days:
            rows += [(day, account)] * (fewest + int(rng.random() * (most - fewest + 1)))
        if len(rows) >= count:
            break
    return rows


def lean(events: Sequence[Record], scopes: Sequence[Scope], rng: Random) -> None:
    """Move most events into one of the scopes, or to just outside it."""
    for event in events:
        if rng.random() < _LEANING:
            event.update(it for it in rng.choice(scopes).equals if rng.random() < _EACH_CONDITION)
