"""Times. A record holds milliseconds since 1970; parser code reads an aware datetime."""

import time
from datetime import UTC, datetime, timedelta
from typing import Any

from bugyard_logs.bank.model import Notation

_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # noqa: SIM905
_DAYS = "Mon Tue Wed Thu Fri Sat Sun".split()  # noqa: SIM905
_OFFSET_MINUTES = (-480, -300, -210, 60, 120, 330, 540)


def stamp(ms: int, pattern: str) -> str:
    """`strftime` in UTC and in English whatever the locale, with %L for the milliseconds."""
    parts = time.gmtime(ms // 1000)
    named = pattern.replace("%b", _MONTHS[parts.tm_mon - 1]).replace("%a", _DAYS[parts.tm_wday])
    return time.strftime(named.replace("%L", f"{ms % 1000:03}"), parts)


def iso(ms: int) -> str:
    return f"{time.strftime('%Y-%m-%dT%H:%M:%S', time.gmtime(ms // 1000))}.{ms % 1000:03}"


def whole_seconds(ms: int, _: object) -> int:
    return ms - ms % 1000


def _local(ms: int, pattern: str, colon: str) -> str:
    minutes = _OFFSET_MINUTES[ms // 1000 % len(_OFFSET_MINUTES)]
    zone = f"{'-' if minutes < 0 else '+'}{abs(minutes) // 60:02}{colon}{abs(minutes) % 60:02}"
    return stamp(ms + minutes * 60_000, pattern) + zone


def utc_seconds(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat()[:19] + "Z"


def utc_millis(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds")[:23] + "Z"


def epoch_millis(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


def iso_time(text: str) -> datetime:
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def zoned_time(text: str) -> datetime:
    return datetime.fromisoformat(text)


def clf_time(text: str) -> datetime:
    return datetime.strptime(text[:20], "%d/%b/%Y:%H:%M:%S").replace(tzinfo=UTC)


def zoned_clf_time(text: str) -> datetime:
    return datetime.strptime(text, "%d/%b/%Y:%H:%M:%S %z")


def http_date(text: str) -> datetime:
    return datetime.strptime(text, "%a, %d %b %Y %H:%M:%S GMT").replace(tzinfo=UTC)


def from_seconds(value: Any) -> datetime:
    return datetime.fromtimestamp(float(value), UTC)


def from_millis(value: Any) -> datetime:
    return datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=int(value))


def from_micros(value: Any) -> datetime:
    return datetime.fromtimestamp(0, UTC) + timedelta(microseconds=int(value))


def from_nanos(value: Any) -> datetime:
    return datetime.fromtimestamp(0, UTC) + timedelta(microseconds=int(value) // 1000)


ISO_ZONED = Notation(
    lambda ms: _local(ms, "%Y-%m-%dT%H:%M:%S.%L", ":"),
    zoned_time,
    kind="time_zone",
    name="iso_offset",
    shape=r"[\d-]{10}T[\d:.]+[+-]\d\d:\d\d",
)
_CLF_ZONED = Notation(
    lambda ms: _local(ms, "%d/%b/%Y:%H:%M:%S ", ""),
    zoned_clf_time,
    whole_seconds,
    kind="time_zone",
    name="clf_offset",
    shape=r"\d+/\w+/[\d:]+ [+-]\d{4}",
)
_HTTP_DATE = Notation(
    lambda ms: stamp(ms, "%a, %d %b %Y %H:%M:%S GMT"),
    http_date,
    whole_seconds,
    kind="time_format",
    name="http_date",
    shape=r"\w{3}, \d\d \w{3} \d{4} [\d:]{8} GMT",
    place="not in columns",
)
_TO_SECONDS = Notation(
    lambda ms: f"{ms // 1000}.{ms % 1000:03}",
    from_seconds,
    kind="time_format",
    name="epoch_seconds",
    shape=r"\d{10}\.\d{3}",
)
_TO_MILLIS = Notation(None, from_millis, kind="time_format", name="epoch_millis", shape=r"\d{13}")
_TO_NANOS = Notation(
    lambda ms: ms * 1_000_000, from_nanos, kind="changed_units", name="epoch_nanos", shape=r"\d{19}"
)

FROM_TEXT = (ISO_ZONED, _TO_SECONDS, _TO_MILLIS, _HTTP_DATE)
"""What any time that is written as a date may drift to."""
NO_ZONE = "a time without a zone is in UTC"
NO_YEAR = "a time without a year or zone is in 2025, UTC"

ISO_UTC = Notation(lambda ms: iso(ms) + "Z", iso_time, drifts=FROM_TEXT)
ISO_MICROS = Notation(lambda ms: iso(ms) + "000Z", iso_time, drifts=FROM_TEXT)
ISO_SECONDS = Notation(lambda ms: iso(ms)[:19] + "Z", iso_time, whole_seconds, drifts=FROM_TEXT)
CLF = Notation(
    lambda ms: stamp(ms, "%d/%b/%Y:%H:%M:%S +0000"),
    clf_time,
    whole_seconds,
    drifts=(_CLF_ZONED, *FROM_TEXT),
)
EPOCH_SECONDS = Notation(lambda ms: ms / 1000, from_seconds, drifts=(ISO_ZONED, _TO_MILLIS))
EPOCH_SECONDS_TEXT = Notation(_TO_SECONDS.write, from_seconds, drifts=EPOCH_SECONDS.drifts)
EPOCH_MILLIS = Notation(None, from_millis, drifts=(ISO_ZONED, _TO_SECONDS, _TO_NANOS))
EPOCH_MICROS = Notation(lambda ms: ms * 1000, from_micros, drifts=(ISO_ZONED, _TO_NANOS))
EPOCH_NANOS = Notation(_TO_NANOS.write, from_nanos, drifts=(ISO_ZONED, _TO_MILLIS))
EPOCH_NANOS_TEXT = Notation(lambda ms: f"{ms}000000", from_nanos, drifts=EPOCH_NANOS.drifts)


def spaced(pattern: str) -> Notation:
    """A date and time without a zone, in a spelling that `fromisoformat` reads."""
    fit = None if "%L" in pattern else whole_seconds
    return Notation(lambda ms: stamp(ms, pattern), iso_time, fit, NO_ZONE, drifts=FROM_TEXT)
