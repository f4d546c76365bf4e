"""Windowed queries over a store."""

import math
from functools import reduce
from typing import Any

from .errors import ConfigError
from .labels import LabelKey, check_name, keep_labels, label_key, parse_filter
from .rollups import Bucket, merge
from .store import Store, is_counter
from .units import Duration, parse_duration, positive_duration, read_options

Query = dict[str, Any]
Row = dict[str, Any]

PLAIN_FUNCTIONS = ("last", "min", "max", "sum", "count", "avg", "delta")
COUNTER_FUNCTIONS = ("increase", "rate", "resets")
COMBINERS = ("sum", "avg", "min", "max", "count")
MAX_STEPS = 500


def check_query(spec: Query) -> Query:
    """Return the query in normal form, sharing nothing with `spec`."""
    query = read_options(
        spec,
        ["metric"],
        {
            "where": "",
            "fn": "last",
            "window": "5m",
            "shift": 0,
            "combine": None,
            "by": [],
            "per": None,
            "top": None,
        },
    )
    check_name(query["metric"])
    parse_filter(query["where"])
    if query["fn"] in COUNTER_FUNCTIONS:
        if not is_counter(query["metric"]):
            raise ConfigError(f"{query['fn']} needs a counter")
    elif query["fn"] not in PLAIN_FUNCTIONS:
        raise ConfigError(f"unknown function: {query['fn']}")
    query["window"] = positive_duration(query["window"], "window")
    query["shift"] = parse_duration(query["shift"])

    query["by"] = sorted(check_name(name) for name in query["by"])
    if query["combine"] is None:
        if query["by"]:
            raise ConfigError("by needs combine")
    elif query["combine"] not in COMBINERS:
        raise ConfigError(f"unknown combiner: {query['combine']}")

    if query["top"] is not None and query["top"] < 1:
        raise ConfigError("top must be at least 1")
    if query["per"] is not None:
        query["per"] = check_query(query["per"])
    return query


def apply_function(fn: str, buckets: list[Bucket]) -> float | None:
    """Boil one series' window down to a number, if there is enough data."""
    total = reduce(merge, buckets)
    if fn in ("last", "min", "max", "sum", "count"):
        return float(total[fn])
    if fn == "avg":
        return float(total["sum"] / total["count"])

    # the rest are about change, and one sample shows none
    if total["count"] < 2:
        return None
    if fn == "delta":
        return float(total["last"] - total["first"])
    if fn == "rate":
        # over the time actually observed, so a young series is not underrated
        return float(total["increase"] / (total["last_t"] - total["first_t"]))
    return float(total[fn])


def combine_values(how: str, values: list[float]) -> float:
    if how == "min":
        return min(values)
    if how == "max":
        return max(values)
    if how == "count":
        return float(len(values))
    total = math.fsum(values)
    return total if how == "sum" else total / len(values)


class Engine:
    """Runs queries. Dashboards repeat themselves a lot, so answers are cached."""

    def __init__(self, store: Store, cache_size: int = 64) -> None:
        self._store = store
        self._cache_size = cache_size
        self._cache: dict[tuple[str, int], tuple[list[int], list[Row]]] = {}
        self._hits = 0
        self._misses = 0

    def cache_info(self) -> dict[str, int]:
        return {"hits": self._hits, "misses": self._misses, "size": len(self._cache)}

    def _stamp(self, query: Query) -> list[int]:
        stamp = [self._store.revision(query["metric"])]
        if query["per"] is not None:
            stamp += self._stamp(query["per"])
        return stamp

    def _compute(self, query: Query, at: int) -> dict[LabelKey, float]:
        end = at - query["shift"]
        start = end - query["window"]
        values = {}
        for labels, buckets in self._store.scan(query["metric"], query["where"], start, end):
            value = apply_function(query["fn"], buckets)
            if value is not None:
                values[label_key(labels)] = value

        if query["combine"] is not None:
            groups: dict[LabelKey, list[float]] = {}
            for key, value in values.items():
                group = label_key(keep_labels(dict(key), query["by"]))
                groups.setdefault(group, []).append(value)
            values = {key: combine_values(query["combine"], groups[key]) for key in groups}

        if query["per"] is not None:
            divisors = self._compute(query["per"], at)
            # no partner, or a zero one: no ratio to speak of
            values = {key: values[key] / divisors[key] for key in values if divisors.get(key)}

        if query["top"] is None:
            order = sorted(values)
        else:
            order = sorted(values, key=lambda key: (-values[key], key))[: query["top"]]
        return {key: values[key] for key in order}

    def query(self, spec: Query, at: int) -> list[Row]:
        """The value of each matching series (or group) at one moment."""
        query = check_query(spec)
        # read_options always yields the keys in the same order, so repr is stable
        slot = (repr(query), at)
        stamp = self._stamp(query)

        # pop and put back, which keeps the dict in order of last use
        entry = self._cache.pop(slot, None)
        if entry is not None and entry[0] == stamp:
            self._hits += 1
            rows = entry[1]
        else:
            self._misses += 1
            values = self._compute(query, at)
            rows = [{"labels": dict(key), "value": value} for key, value in values.items()]
        self._cache[slot] = (stamp, rows)
        if len(self._cache) > self._cache_size:
            del self._cache[next(iter(self._cache))]
        return [{"labels": dict(row["labels"]), "value": row["value"]} for row in rows]

    def query_range(self, spec: Query, start: int, end: int, step: Duration) -> list[Row]:
        """The same query at regular steps, for graphs."""
        moments = range(start, end + 1, positive_duration(step, "step"))
        if not moments:
            raise ConfigError("range ends before it starts")
        if len(moments) > MAX_STEPS:
            raise ConfigError("too many steps")

        # straight to _compute: one graph would otherwise flush the whole cache
        query = check_query(spec)
        lines: dict[LabelKey, list[tuple[int, float]]] = {}
        for at in moments:
            for key, value in self._compute(query, at).items():
                lines.setdefault(key, []).append((at, value))
        return [{"labels": dict(key), "points": lines[key]} for key in sorted(lines)]
