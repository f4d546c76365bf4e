"""A solver that knows the kinds of fault, and sees only a workspace's files.

It first tries each repair that needs no scope, since one changes nothing unless its drift is
there. Then it looks for a wrong clock, and last for the rules that explain what is left.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from math import log1p

from bugyard_logs.auditing.ingest.reading import names_in, trusted_in
from bugyard_logs.auditing.ingest.residuals import Residuals
from bugyard_logs.auditing.ingest.rivals import variants
from bugyard_logs.auditing.ingest.search import Search
from bugyard_logs.bank.ingest.kind import Stage, all_kinds
from bugyard_logs.bank.ingest.loading import Package
from bugyard_logs.bank.ingest.names import Figures, Names, Record
from bugyard_logs.bank.ingest.rule import Files, Rule, teach
from bugyard_logs.bank.ingest.scopes import Scope
from bugyard_logs.runtime.layout import LOGS

_CLEAR_GAIN = 12


def solve(workspace: Files) -> Files:
    """The package's files with all that was found. They run in this process."""
    names, trusted = names_in(workspace), trusted_in(workspace)
    logs = {path: text for path, text in workspace.items() if path.startswith(f"{LOGS}/")}
    files: Files = {path: text for path, text in workspace.items() if path.endswith(".py")}
    files = _mend_lines(files, logs, names)
    parsed = Package(files).parsed(logs)
    files = _mend_records(files, parsed, names, trusted)
    files = teach(files, _moves(Package(files), parsed, names, trusted), names)
    residuals = Residuals(Package(files).normalised(parsed), trusted, names)
    return teach(files, Search(residuals).rules(), names)


def _repairs(stage: Stage) -> Iterator[Rule]:
    for kind in all_kinds().values():
        if kind.stage is stage:
            yield from variants(kind, Scope())


def _mend_lines(files: Files, logs: Files, names: Names) -> Files:
    records = Package(files).parsed(logs)
    for repair in _repairs(Stage.LINES):
        if repair.fits(files, names):
            trial = repair.taught(files, names)
            if (now := Package(trial).parsed(logs)) != records:
                files, records = trial, now
    return files


def _mend_records(files: Files, parsed: Sequence[Record], names: Names, trusted: Figures) -> Files:
    figures = Package(files).figures(parsed)
    for _, rivals in groupby(_repairs(Stage.RECORDS), lambda rule: rule.kind.slot or rule):
        trials = (rule.taught(files, names) for rule in rivals if rule.fits(files, names))
        results = ((trial, Package(trial).figures(parsed)) for trial in trials)
        if changed := [result for result in results if result[1] != figures]:
            files, figures = max(changed, key=lambda result: _agreement(result[1], trusted))
    return files


def _agreement(figures: Figures, trusted: Figures) -> float:
    """Higher as cells come nearer to the trusted ones, and most of all as they become exact."""
    pairs = ((figures.get(key, {}), trusted.get(key, {})) for key in figures | trusted)
    return -sum(
        log1p(abs(ours.get(name, 0) - theirs.get(name, 0)))
        for ours, theirs in pairs
        for name in ours or theirs
    )


def _moves(
    package: Package, parsed: Sequence[Record], names: Names, trusted: Figures
) -> list[Rule]:
    """The rule, if there is one, that puts a host's events in other rows."""
    records = package.normalised(parsed)
    best, found = _agreement(package.add_up(records), trusted) + _CLEAR_GAIN, []
    for host in sorted({record["host"] for record in records}):
        own = [record for record in records if record["host"] == host]
        rest = package.add_up(record for record in records if record["host"] != host)
        kinds = (kind for kind in all_kinds().values() if kind.moves_events)
        for rule in (it for kind in kinds for it in variants(kind, Scope().having("host", host))):
            total = _sum([rest, package.add_up(own, [rule.step(names)])])
            if (agreement := _agreement(total, trusted)) > best:
                best, found = agreement, [rule]
    return found


def _sum(parts: Iterable[Figures]) -> Figures:
    total: Figures = {}
    for part in parts:
        for key, row in part.items():
            total[key] = {it: row[it] + total[key][it] for it in row} if key in total else row
    return total
