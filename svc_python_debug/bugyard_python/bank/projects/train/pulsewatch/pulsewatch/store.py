"""Series storage: writes, reads and retention."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Any

from .errors import ConfigError, SampleRejected
from .labels import LabelKey, Labels, check_name, clean_labels, label_key, matches, parse_filter
from .rollups import Bucket, age_tiers, from_sample, read_tiers
from .units import Duration, parse_duration, positive_duration

Series = dict[str, Any]


def is_counter(metric: str) -> bool:
    return metric.endswith("_total")


class Store:
    """Labelled series: recent samples as they came, older ones rolled up."""

    def __init__(
        self,
        keep: Duration = "1h",
        tiers: Sequence[tuple[Duration, Duration]] = (("5m", "1d"), ("1h", "30d")),
        lateness: Duration = "10m",
        max_series: int = 100,
    ) -> None:
        if max_series < 1:
            raise ConfigError("max_series must be at least 1")
        self._keep = positive_duration(keep, "keep")
        self._tiers = read_tiers(self._keep, list(tiers))
        self._lateness = parse_duration(lateness)
        self._max_series = max_series
        self._metrics: dict[str, dict[LabelKey, Series]] = {}
        self._revisions: dict[str, int] = {}
        # samples at or before this time have been rolled up
        self._floor = -math.inf

    def revision(self, metric: str) -> int:
        """A number that goes up whenever the metric's data changes."""
        return self._revisions.get(metric, 0)

    def _touch(self, metric: str) -> None:
        self._revisions[metric] = self.revision(metric) + 1

    def add(self, metric: str, labels: Labels, t: int, value: float) -> str:
        """Store one sample. Returns "appended", "inserted" or "duplicate"."""
        try:
            check_name(metric)
            labels = clean_labels(labels)
        except ConfigError as error:
            raise SampleRejected("malformed") from error
        if not math.isfinite(value) or (is_counter(metric) and value < 0):
            raise SampleRejected("value")
        if t <= self._floor:
            raise SampleRejected("compacted")

        key = label_key(labels)
        family = self._metrics.setdefault(metric, {})
        if key not in family:
            # one runaway label should not take the whole store down
            if len(family) >= self._max_series:
                raise SampleRejected("limit")
            family[key] = {
                "labels": labels,
                "times": [],
                "values": [],
                "levels": [[] for _ in self._tiers],
            }
        times = family[key]["times"]
        values = family[key]["values"]

        position = bisect_left(times, t)
        if position == len(times):
            outcome = "appended"
        elif times[position] == t:
            # agents resend whole batches after a timeout, so exact repeats are fine
            if values[position] != value:
                raise SampleRejected("conflict")
            return "duplicate"
        elif times[-1] - t > self._lateness:
            raise SampleRejected("late")
        else:
            outcome = "inserted"
        times.insert(position, t)
        values.insert(position, float(value))
        self._touch(metric)
        return outcome

    def _select(self, metric: str, where: str) -> list[Series]:
        terms = parse_filter(where)
        family = self._metrics.get(metric, {})
        return [family[key] for key in sorted(family) if matches(terms, family[key]["labels"])]

    def metrics(self) -> list[str]:
        return sorted(metric for metric, family in self._metrics.items() if family)

    def series(self, metric: str, where: str = "") -> list[Labels]:
        return [dict(series["labels"]) for series in self._select(metric, where)]

    def samples(self, metric: str, labels: Labels) -> list[tuple[int, float]]:
        """The raw samples of one series."""
        series = self._metrics.get(metric, {}).get(label_key(clean_labels(labels)))
        if series is None:
            return []
        return list(zip(series["times"], series["values"], strict=True))

    def scan(
        self, metric: str, where: str, start: int, end: int
    ) -> list[tuple[Labels, list[Bucket]]]:
        """Per series, the data after `start` and up to `end`, oldest first."""
        found = []
        for series in self._select(metric, where):
            buckets = []
            # the coarsest tier has the oldest data
            for level in reversed(series["levels"]):
                for bucket in level:
                    if start < bucket["last_t"] <= end:
                        buckets.append(bucket)
            times = series["times"]
            for position in range(bisect_right(times, start), bisect_right(times, end)):
                buckets.append(from_sample(times[position], series["values"][position]))
            if buckets:
                found.append((series["labels"], buckets))
        return found

    def delete(self, metric: str, where: str = "") -> int:
        """Remove matching series with all their history."""
        doomed = self._select(metric, where)
        for series in doomed:
            del self._metrics[metric][label_key(series["labels"])]
            self._touch(metric)
        return len(doomed)

    def compact(self, now: int) -> dict[str, int]:
        """Roll up old samples and enforce retention."""
        cutoff = now - self._keep
        self._floor = max(self._floor, cutoff)
        report = {"rolled": 0, "expired": 0, "removed": 0}
        for metric, family in self._metrics.items():
            # cheaper than working out whether any bucket really moved
            self._touch(metric)
            for key, series in list(family.items()):
                times = series["times"]
                values = series["values"]
                count = bisect_right(times, cutoff)
                old = [from_sample(times[index], values[index]) for index in range(count)]
                del times[:count]
                del values[:count]
                report["rolled"] += count

                for bucket in age_tiers(series["levels"], self._tiers, old, now):
                    report["expired"] += bucket["count"]

                # nothing left anywhere: give the slot back
                if not times and not any(series["levels"]):
                    del family[key]
                    report["removed"] += 1
        return report

    def usage(self) -> dict[str, Any]:
        """How much is being held."""
        series_count = 0
        samples = 0
        buckets = [0] * len(self._tiers)
        for family in self._metrics.values():
            for series in family.values():
                series_count += 1
                samples += len(series["times"])
                for position, level in enumerate(series["levels"]):
                    buckets[position] += len(level)
        return {"series": series_count, "samples": samples, "buckets": buckets}
