"""Durations and option dicts. All times in the package are whole seconds."""

import re
from typing import Any

from .errors import ConfigError

Duration = int | str

UNITS = (("d", 86400), ("h", 3600), ("m", 60), ("s", 1))
DURATION = r"(?:([0-9]+)d)?(?:([0-9]+)h)?(?:([0-9]+)m)?(?:([0-9]+)s)?"


def parse_duration(value: Duration) -> int:
    """Turn 90 or "1m30s" into seconds."""
    # not isinstance(): True would pass for one second
    if type(value) is int:
        if value < 0:
            raise ConfigError(f"negative duration: {value}")
        return value
    # the pattern is all optional, so keep the empty string away from it
    found = re.fullmatch(DURATION, value) if isinstance(value, str) and value else None
    if found is None:
        raise ConfigError(f"bad duration: {value!r}")
    seconds = 0
    for position, digits in enumerate(found.groups()):
        if digits:
            seconds += int(digits) * UNITS[position][1]
    return seconds


def positive_duration(value: Duration, what: str) -> int:
    """Like parse_duration, for the places where zero is no use."""
    seconds = parse_duration(value)
    if seconds == 0:
        raise ConfigError(f"{what} must be longer than zero")
    return seconds


def format_duration(seconds: int) -> str:
    """Turn 90 into "1m30s"."""
    text = ""
    for suffix, size in UNITS:
        count, seconds = divmod(seconds, size)
        if count:
            text += f"{count}{suffix}"
    return text or "0s"


def read_options(
    spec: dict[str, Any], required: list[str], defaults: dict[str, Any]
) -> dict[str, Any]:
    """Fill in defaults. Unknown keys are nearly always typos, so they are refused."""
    for key in spec:
        if key not in required and key not in defaults:
            raise ConfigError(f"unknown option: {key}")
    for key in required:
        if key not in spec:
            raise ConfigError(f"missing option: {key}")
    return {**defaults, **spec}
