"""Buckets: summaries of consecutive samples.

A raw sample is just a bucket of one, so compaction and queries share the same arithmetic.
"""

from typing import Any

from .errors import ConfigError
from .units import Duration, positive_duration

Bucket = dict[str, Any]
Tier = dict[str, int]


def read_tiers(raw_keep: int, pairs: list[tuple[Duration, Duration]]) -> list[Tier]:
    """Check the (width, keep) pairs, finest first."""
    tiers: list[Tier] = []
    previous_keep = raw_keep
    for width_text, keep_text in pairs:
        width = positive_duration(width_text, "width")
        keep = positive_duration(keep_text, "keep")
        if keep <= previous_keep:
            raise ConfigError("each tier must keep data longer than the one before")
        # a fine bucket has to fit inside one coarse bucket, we cannot split it
        if tiers and (width <= tiers[-1]["width"] or width % tiers[-1]["width"]):
            raise ConfigError("each width must be a larger multiple of the one before")
        tiers.append({"width": width, "keep": keep})
        previous_keep = keep
    return tiers


def from_sample(t: int, value: float) -> Bucket:
    return {
        "first_t": t,
        "last_t": t,
        "first": value,
        "last": value,
        "count": 1,
        "sum": value,
        "min": value,
        "max": value,
        "increase": 0.0,
        "resets": 0,
    }


def merge(older: Bucket, newer: Bucket) -> Bucket:
    """One bucket covering both."""
    increase = older["increase"] + newer["increase"]
    resets = older["resets"] + newer["resets"]
    # the step from one bucket to the next belongs to neither of them
    if newer["first"] < older["last"]:
        # the process restarted and counted up from zero again
        increase += newer["first"]
        resets += 1
    else:
        increase += newer["first"] - older["last"]
    return {
        "first_t": older["first_t"],
        "last_t": newer["last_t"],
        "first": older["first"],
        "last": newer["last"],
        "count": older["count"] + newer["count"],
        "sum": older["sum"] + newer["sum"],
        "min": min(older["min"], newer["min"]),
        "max": max(older["max"], newer["max"]),
        "increase": increase,
        "resets": resets,
    }


def age_tiers(
    levels: list[list[Bucket]], tiers: list[Tier], incoming: list[Bucket], now: int
) -> list[Bucket]:
    """Push `incoming` through the tiers of one series, and return what falls off the end."""
    for position, tier in enumerate(tiers):
        level = levels[position]
        width = tier["width"]
        for bucket in incoming:
            # the tail may be a half-filled slot from an earlier run
            if level and level[-1]["last_t"] // width == bucket["last_t"] // width:
                level[-1] = merge(level[-1], bucket)
            else:
                level.append(bucket)

        # whatever is too old for this tier is the input of the next one
        cutoff = now - tier["keep"]
        incoming = []
        while level and level[0]["last_t"] <= cutoff:
            incoming.append(level.pop(0))
    return incoming
