"""Levels, names and durations."""

import re
from typing import Any

from bugyard_logs.bank.model import Drift, Notation

LEVELS = {"debug": "debug", "info": "info", "warn": "warning", "error": "error"}
SHORT_LEVELS = {"DBG": "debug", "INF": "info", "WRN": "warning", "ERR": "error"}
NUMBERED_LEVELS = {20: "debug", 30: "info", 40: "warning", 50: "error"}
SEVERITIES = ["error"] * 4 + ["warning", "info", "info", "debug"]
_COLOURS = {"debug": 36, "info": 32, "warning": 33, "error": 31}
SEVERITY_OF = {"debug": 7, "info": 6, "warning": 4, "error": 3}
SEVERITY_NOTE = "0 to 3 are error, 4 warning, 5 and 6 info, 7 debug"


def level_name(text: str) -> str:
    return LEVELS[text.lower().removesuffix("ing")]


def short_level(text: str) -> str:
    return SHORT_LEVELS[text]


def numbered_level(value: Any) -> str:
    return NUMBERED_LEVELS[int(value)]


def coloured_level(text: str) -> str:
    return level_name(re.sub(r"\x1b\[[\d;]*m", "", text))


def priority_level(text: str | None) -> str:
    return SEVERITIES[int(text or 13) % 8]


def before_colon(text: str) -> str:
    return text.partition(":")[0]


def short_host(text: str) -> str:
    return text.partition(".")[0]


def restore_newlines(text: str) -> str:
    return text.replace("#012", "\n")


def seconds_to_ms(value: Any) -> int:
    return round(float(value) * 1000)


def micros_to_ms(value: Any) -> int:
    return round(int(value) / 1000)


def nanos_to_us(value: Any) -> int:
    return round(int(value) / 1000)


def seconds_text_to_ms(text: str) -> int:
    return round(float(text.removesuffix("s")) * 1000)


def micros_text_to_ms(text: str) -> int:
    return round(int(text.removesuffix("us")) / 1000)


def millis_text_to_us(text: str) -> int:
    return round(float(text.removesuffix("ms")) * 1000)


def _thousandths(count: int) -> int:
    """The same time in a unit 1000 times smaller, off by less than half either way."""
    return count * 1000 + count * 337 % 881 - 440


def _warn(level: str) -> str:
    return level.removesuffix("ing")


ABBREVIATED = Notation(
    {level: short for short, level in SHORT_LEVELS.items()}.get,
    short_level,
    note="DBG, INF, WRN and ERR are short for them",
    kind="level_names",
    name="short_levels",
    shape="DBG|INF|WRN|ERR",
)
_NUMBERED = Notation(
    {level: number for number, level in NUMBERED_LEVELS.items()}.get,
    numbered_level,
    note="as numbers they are 20, 30, 40 and 50",
    kind="level_names",
    name="numbered_levels",
    shape="[2-5]0",
    place="key",
)
_COLOURED = Notation(
    lambda level: f"\x1b[{_COLOURS[level]}m{level.upper()}\x1b[0m",
    coloured_level,
    note="colour codes are not part of it",
    kind="colour_codes",
    name="coloured_level",
    shape=r"\x1b\[\d+m\w+\x1b\[0m",
    place="pattern",
)
_WORD_DRIFTS = (ABBREVIATED, _NUMBERED, _COLOURED)
_WARN = 'warn means "warning"'
LOWER_LEVEL = Notation(_warn, level_name, note=_WARN, drifts=_WORD_DRIFTS)
FULL_LOWER_LEVEL = Notation(None, level_name, drifts=_WORD_DRIFTS)
UPPER_LEVEL = Notation(lambda it: _warn(it).upper(), level_name, note=_WARN, drifts=_WORD_DRIFTS)
FULL_UPPER_LEVEL = Notation(str.upper, level_name, drifts=_WORD_DRIFTS)
NUMBERED_LEVEL = Notation(
    _NUMBERED.write, numbered_level, note=_NUMBERED.note, drifts=(ABBREVIATED,)
)


def priority(facility: int) -> Notation:
    """Syslog's PRI. Its parser code takes a missing one as 13, as RFC 3164 tells relays to."""
    return Notation(
        lambda level: facility * 8 + SEVERITY_OF[level],
        priority_level,
        note=f"of a syslog <priority> modulo 8, {SEVERITY_NOTE}",
    )


_WITH_LINE_NUMBER = Notation(
    lambda name: f"{name}:{sum(name.encode()) % 400 + 12}",
    before_colon,
    note="without a line number",
    kind="new_field",
    name="line_number",
    shape=r"[\w.]+:\d+",
)
LOGGER = Notation(drifts=(_WITH_LINE_NUMBER,))
PROGRAM = Notation(fit=lambda name, _: name.replace(".", "-"))
_QUALIFIED = Notation(
    lambda host: f"{host}.prod.example.net",
    short_host,
    note="without its domain",
    kind="qualified_host",
    name="qualified_host",
    shape=r"[\w-]+\.[\w.]+",
)
HOST = Notation(drifts=(_QUALIFIED,))
ESCAPED_NEWLINES = Drift(
    "escaped_newlines",
    "octal_newlines",
    "message",
    role="message",
    notation=Notation(
        lambda text: text.replace("\n", "#012"),
        restore_newlines,
        lambda text, scene: f"{text}\ncaused by: {scene.pick(scene.nouns)} timeout",
        "#012 stands for a newline character",
        shape=".*#012.*",
    ),
)

_IN_SECONDS = Notation(
    lambda ms: f"{ms / 1000:.3f}s",
    seconds_text_to_ms,
    kind="changed_units",
    name="seconds_suffix",
    shape=r"[\d.]+s",
)
_IN_MICROS = Notation(
    lambda ms: f"{_thousandths(ms)}us",
    micros_text_to_ms,
    kind="changed_units",
    name="micros_suffix",
    shape=r"\d+us",
)
_UNITS = (_IN_SECONDS, _IN_MICROS)
MILLIS = Notation(read=int, drifts=_UNITS)
SECONDS = Notation(
    lambda ms: f"{ms / 1000:.3f}",
    seconds_to_ms,
    note="the original field is in seconds unless a unit follows",
    drifts=_UNITS,
)
FLOAT_SECONDS = Notation(lambda ms: ms / 1000, seconds_to_ms, note=SECONDS.note, drifts=_UNITS)
MICROS = Notation(
    _thousandths,
    micros_to_ms,
    note="the original field is in microseconds unless a unit follows",
    drifts=(_IN_SECONDS,),
)
_IN_MILLIS = Notation(
    lambda us: f"{us / 1000:.3f}ms",
    millis_text_to_us,
    kind="changed_units",
    name="millis_suffix",
    shape=r"[\d.]+ms",
)
SPAN_MICROS = Notation(read=int, drifts=(_IN_MILLIS,))
SPAN_NANOS = Notation(
    _thousandths,
    nanos_to_us,
    note="the original field is in nanoseconds unless a unit follows",
    drifts=(_IN_MILLIS,),
)

MOVED_DURATIONS = {
    "duration": ("elapsed_us", Notation(_thousandths, micros_to_ms, note="elapsed_us is in µs")),
    "elapsed": ("elapsed_ns", Notation(_thousandths, nanos_to_us, note="elapsed_ns is in ns")),
}
"""The key and notation that a duration takes when its name and unit change together."""
