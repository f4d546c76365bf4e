"""A problem, before any of it is written out. It is a pure function of its address."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from random import Random

from bugyard_logs.authoring.choosing import Chooser, Unlucky, draw_known
from bugyard_logs.authoring.fairness import Evidence
from bugyard_logs.authoring.fleet import Fleet, draw_fleet
from bugyard_logs.authoring.levels import LEVELS, Level
from bugyard_logs.authoring.logs import Logs
from bugyard_logs.authoring.package import naive_package
from bugyard_logs.authoring.traffic import VISIBLE_ACCOUNTS, draw_events
from bugyard_logs.bank.ingest.names import Record
from bugyard_logs.bank.ingest.rule import Files, Rule, teach
from bugyard_logs.bank.ingest.scopes import Index
from bugyard_logs.bank.ingest.theme import all_themes, themes_by_split
from bugyard_shared.generated import Address
from bugyard_shared.seeding import rng_for

_MOST_LINES = 20_000  # A drift at most doubles a line, and a twentieth are wrapped or notices.


@dataclass(frozen=True)
class Plan:
    address: Address
    level: Level
    fleet: Fleet
    events: Sequence[Record]
    """The visible ones."""
    evidence: Evidence
    known: Sequence[Rule]
    faults: Sequence[Rule]
    written: Sequence[Rule]
    """The faults that the README tells of."""
    broken: Files

    @cached_property
    def reference(self) -> Files:
        return self.mended(self.faults)

    def mended(self, faults: Sequence[Rule]) -> Files:
        return teach(self.broken, faults, self.fleet.names)

    def others(self, fault: Rule) -> list[Rule]:
        return [other for other in self.faults if other is not fault]

    def logs(self, events: Sequence[Record]) -> Logs:
        return Logs(self.fleet, events, [*self.faults, *self.known])


def plan_of(problem_id: str) -> Plan:
    rng = rng_for(problem_id)
    while True:
        with suppress(Unlucky):
            return _draw(Address.of(problem_id), rng)


def _draw(address: Address, rng: Random) -> Plan:
    level = LEVELS[address.level]
    fleet = draw_fleet(all_themes()[address.theme(themes_by_split())], rng)
    events = draw_events(fleet, rng, level.events, level.row, VISIBLE_ACCOUNTS)
    known = draw_known(fleet, rng)
    files = teach(naive_package(fleet, rng), known, fleet.names)
    evidence = Evidence(fleet, Index(events), files, known)
    faults, written = Chooser(fleet, level, evidence, known, rng).choose()
    rewritten = (evidence.members(it.scope) for it in (*faults, *known) if it.kind.rewrite)
    if len(events) * 105 // 100 + len(set[int]().union(*rewritten)) > _MOST_LINES:
        raise Unlucky
    for fault in faults:
        if fault.kind.is_misplaced:
            files = fault.with_step(files, fleet.names)
    return Plan(address, level, fleet, events, evidence, known, faults, written, files)
