"""What the solver learns by reading a workspace's README and trusted counters."""

import csv
import re

from bugyard_logs.bank.ingest.names import Figures, Names
from bugyard_logs.bank.ingest.rule import Files
from bugyard_logs.runtime.layout import TRUSTED


def names_in(files: Files) -> Names:
    _, account, events, _, amount, duration, *meter = files[TRUSTED].split("\n")[0].split(",")
    labels = _fields(files["README.md"], "What kind it is")
    [outcome] = _fields(files["README.md"], "How it ended")
    return Names(events[:-1], account, labels, outcome, amount, duration, "".join(meter))


def _fields(readme: str, description: str) -> tuple[str, ...]:
    [cell] = re.findall(rf"(?m)^\| (.*) \| {description}", readme)
    return tuple(re.findall(r"`(\w+)`", cell))


def trusted_in(files: Files) -> Figures:
    (_, _, *counters), *rows = csv.reader(files[TRUSTED].splitlines())
    return {
        (day, account): dict(zip(counters, map(int, numbers), strict=True))
        for day, account, *numbers in rows
    }
