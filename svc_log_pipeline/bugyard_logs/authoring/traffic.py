"""The events that really happened. Every dimension is drawn independently of the others."""

from collections.abc import Sequence
from datetime import timedelta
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
    columns = (rng.choices(fleet.values[key], k=len(rows)) for key in names.dimensions)
    profiles = list(zip(*columns, strict=True))
    for at in range(1, len(rows)):
        if rows[at] == rows[at - 1] and random() < _LIKE_THE_LAST:
            profiles[at] = profiles[at - 1]
    seconds, serial = rng.sample(range(_DAY_SECONDS), len(rows)), rng.getrandbits(32)
    events, keys = [], names.dimensions
    for (day, account), profile, second in zip(rows, profiles, seconds, strict=True):
        event: Record = dict(zip(keys, profile, strict=True))
        serial = (serial + _ID_STRIDE) & 0xFFFFFFFF
        event["id"], event["day"], event[names.account] = f"{serial:08x}", day, account
        event["time"] = fleet.midnights[day] + timedelta(0, second)
        event[names.amount] = 100 + int(random() * random() * 59_900)
        event[names.duration] = 20 + int(random() * random() * 8_980)
        event["use"] = 1 + int(random() * 9_000)
        events.append(event)
    return events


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
