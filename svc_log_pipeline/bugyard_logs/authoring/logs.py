"""What a fleet logs of its events, with all of its drifts."""

from collections.abc import Sequence
from operator import itemgetter

from bugyard_logs.authoring.fleet import Fleet
from bugyard_logs.bank.ingest.kind import Drifting
from bugyard_logs.bank.ingest.names import Record
from bugyard_logs.bank.ingest.rule import Rule, in_order
from bugyard_logs.bank.ingest.scopes import Index
from bugyard_logs.runtime.layout import LOGS
from bugyard_shared.seeding import stable_hash

_WRAPPED_ONE_IN, _NOTICE_ONE_IN = 29, 173
_NOTICES = ("-- MARK --", "config reloaded", "log level set to info")


class Logs:
    """Where two drifts would rewrite one line, the earlier in `rules` does."""

    def __init__(self, fleet: Fleet, events: Sequence[Record], rules: Sequence[Rule]) -> None:
        self._fleet, self._rules = fleet, rules
        self.records = [dict(event) for event in sorted(events, key=itemgetter("time"))]
        """What a right parser makes of the lines."""
        self._index = Index(self.records)
        self._complete()
        for rule in reversed(in_order(rules)):
            if rule.kind.distort:
                drifted = [self.records[at] for at in sorted(self._index.members(rule.scope))]
                rule.kind.distort(drifted, self._drifting(rule))

    def _complete(self) -> None:
        names, failures = self._fleet.names, self._fleet.failures
        for record in self.records:
            record["failed"] = record[names.outcome] in failures
        if key := names.reading:
            readings = {host: stable_hash(host) % 900_000 for host in self._fleet.values["host"]}
            for record in self.records:
                record[key] = readings[record["host"]] = readings[record["host"]] + record["use"]

    def _drifting(self, rule: Rule) -> Drifting:
        names = self._fleet.names
        return Drifting(names, self._fleet.format, rule.field(names), rule.n)

    def files(self) -> dict[str, str]:
        lines, paths = self._lines(), self._paths()
        plain = set(range(len(lines)))
        for rule in self._rules:
            if rule.kind.rewrite:
                claimed = self._index.members(rule.scope) & plain
                self._rewrite(rule, lines, claimed, paths)
                plain -= claimed
        self._roughen(lines, plain)
        files: dict[str, list[str]] = {path: [] for path in sorted(set(paths))}
        for path, line in zip(paths, lines, strict=True):
            if line:
                files[path].append(line)
        return {path: "\n".join([*written, ""]) for path, written in files.items()}

    def _paths(self) -> list[str]:
        paths = [f"{LOGS}/{record['host']}.log" for record in self.records]
        for rule in self._rules:
            for at in self._index.members(rule.scope) if rule.kind.suffix else ():
                paths[at] += rule.kind.suffix
        return paths

    def _lines(self) -> list[str]:
        names, format_ = self._fleet.names, self._fleet.format
        template, stamp = format_.template(names), format_.write_time
        values = itemgetter(*names.logged)
        return [template % (stamp(record["time"]), *values(record)) for record in self.records]

    def _rewrite(self, rule: Rule, lines: list[str], claimed: set[int], paths: list[str]) -> None:
        assert rule.kind.rewrite is not None
        for path in {paths[at] for at in claimed}:
            places = sorted(at for at in claimed if paths[at] == path)
            old, records = [lines[at] for at in places], [self.records[at] for at in places]
            new = rule.kind.rewrite(old, records, self._drifting(rule))
            for at, line in zip(places, new, strict=True):
                lines[at] = line

    def _roughen(self, lines: list[str], plain: set[int]) -> None:
        """Add what every package copes with: wrapped entries, and notices that are no events."""
        gap = self._fleet.format.gap
        for at in plain.intersection(range(5, len(lines), _WRAPPED_ONE_IN)):
            start, _, end = lines[at].rpartition(gap)
            lines[at] = f"{start}{gap[:-1]}\n    {end}"
        for at in plain.intersection(range(40, len(lines), _NOTICE_ONE_IN)):
            lines[at] += f"\n{_NOTICES[at % len(_NOTICES)]}"
