"""Running a generated package in this process. Never give it a submission."""

import io
import posixpath
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from types import CodeType, SimpleNamespace
from typing import Any

from bugyard_logs.bank.ingest.names import Figures, Record
from bugyard_logs.bank.ingest.rule import Files, Step
from bugyard_logs.runtime.layout import LOGS


class Package:
    """A package's modules, run in one namespace, where `open` finds the logs that it is given."""

    def __init__(self, files: Files) -> None:
        self._names: dict[str, Any] = {}
        for path, text in files.items():
            if path.endswith(".py"):
                exec(_compiled(text), self._names)

    def ingest(self, logs: Files) -> Figures:
        self._mount(logs)
        figures: Figures = self._names["ingest"](LOGS)
        return figures

    def parsed(self, logs: Files) -> list[Record]:
        self._mount(logs)
        entries = self._names["join_entries"](self._names["read_lines"](LOGS))
        return list(filter(None, map(self._names["parse"], entries)))

    def normalised(self, records: Iterable[Record]) -> list[Record]:
        """Copies of the records, after the package's steps."""
        return list(self._names["normalise"](map(dict, records)))

    def figures(self, records: Iterable[Record]) -> Figures:
        """The counters of parsed records."""
        return self.add_up(self.normalised(records))

    def add_up(self, records: Iterable[Record], steps: Sequence[Step] = ()) -> Figures:
        """The counters of normalised records, after some more steps, which get copies."""
        if steps:
            records = map(dict, records)
        for step in steps:
            records = step(records)
        figures: Figures = self._names["add_up"](records)
        return figures

    def _mount(self, logs: Files) -> None:
        listed = [posixpath.basename(path) for path in logs]
        self._names["os"] = SimpleNamespace(listdir=lambda _: listed, path=posixpath)
        self._names["open"] = lambda path, **_: io.StringIO(logs[path])


def differing(figures: Figures, others: Figures) -> set[tuple[str, str]]:
    return {row for row in figures.keys() | others.keys() if figures.get(row) != others.get(row)}


@lru_cache(256)
def _compiled(text: str) -> CodeType:
    return compile(re.sub(r"(?m)^from \.\w+ import .*", "", text), "<package>", "exec")
