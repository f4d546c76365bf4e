"""The text format that agents push: `metric,label=value number [time]`."""

import re
from typing import Any

from .errors import SampleRejected
from .labels import Labels
from .store import Store

NUMBER = r"-?[0-9]+(\.[0-9]+)?(e-?[0-9]+)?"
# agents' clocks run a little ahead of ours all the time
MAX_SKEW = 60


def parse_line(line: str, now: int) -> tuple[str, Labels, int, float]:
    fields = line.split()
    if len(fields) == 2:
        fields.append(str(now))
    if len(fields) != 3:
        raise SampleRejected("malformed")
    head, number, stamp = fields
    # float() and int() alone would also take "nan" and "1_000"
    if not re.fullmatch(NUMBER, number) or not re.fullmatch(r"[0-9]+", stamp):
        raise SampleRejected("malformed")

    metric, *pairs = head.split(",")
    labels = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals or name in labels:
            raise SampleRejected("malformed")
        labels[name] = value
    return metric, labels, int(stamp), float(number)


def ingest(store: Store, text: str, now: int, defaults: Labels) -> dict[str, Any]:
    """Store every good line. One bad line does not spoil the batch."""
    report: dict[str, Any] = {"appended": 0, "inserted": 0, "duplicate": 0, "rejected": []}
    for number, line in enumerate(text.splitlines(), start=1):
        line = line.partition("#")[0]
        if not line.strip():
            continue
        try:
            metric, labels, t, value = parse_line(line, now)
            # a sample from far ahead would make every honest one look late
            if t > now + MAX_SKEW:
                raise SampleRejected("future")
            outcome = store.add(metric, {**defaults, **labels}, t, value)
        except SampleRejected as error:
            report["rejected"].append((number, error.reason))
        else:
            report[outcome] += 1
    return report
