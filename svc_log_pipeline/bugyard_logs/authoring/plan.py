"""A problem, before any of it is written out. It is a pure function of its address."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bugyard_logs.authoring.choosing import Chooser, Unlucky, draw_known
from bugyard_logs.authoring.fairness import Evidence
from bugyard_logs.authoring.fleet import Fleet, draw_fleet
from bugyard_logs.authoring.levels import LEVELS, Level
from bugyard_logs.authoring.logs import Logs
from bugyard_logs.authoring.package import naive_package
from bugyard_logs.authoring.traffic import VISIBLE_ACCOUNTS, draw_events
from bugyard_logs.bank.ingest.kind import all_kinds
from bugyard_logs.bank.ingest.names import Record
from bugyard_logs.bank.ingest.rule import Files, Rule, teach
from bugyard_logs.bank.ingest.scopes import Index, Scope
from bugyard_logs.bank.ingest.theme import all_themes, themes_by_split
from bugyard_shared.generated import Address
from bugyard_shared.seeding import rng_for

_Chosen = tuple[bool, str, Scope, str, int]
"""Whether the README tells of a fault, its kind's name, and the rest of its rule."""
Draw = tuple[int, Sequence[_Chosen]]
"""The attempt that gave a fair problem, and its faults. It survives JSON."""


@dataclass(frozen=True)
class Plan:
    address: Address
    attempt: int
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

    @property
    def draw(self) -> Draw:
        name = {kind: name for name, kind in all_kinds().items()}
        chosen = [
            (it in self.written, name[it.kind], it.scope, it.role, it.n) for it in self.faults
        ]
        return self.attempt, chosen

    def mended(self, faults: Sequence[Rule]) -> Files:
        return teach(self.broken, faults, self.fleet.names)

    def others(self, fault: Rule) -> list[Rule]:
        return [other for other in self.faults if other is not fault]

    def logs(self, events: Sequence[Record]) -> Logs:
        return Logs(self.fleet, events, [*self.faults, *self.known])


def plan_of(problem_id: str, draw: Draw | None = None) -> Plan:
    """Given the `draw` of the same problem's plan, it skips the search for fair faults."""
    if draw:
        return _plan(Address.of(problem_id), *draw)
    attempt = 0
    while True:
        with suppress(Unlucky):
            return _plan(Address.of(problem_id), attempt, None)
        attempt += 1


def _plan(address: Address, attempt: int, chosen: Sequence[_Chosen] | None) -> Plan:
    level, rng = LEVELS[address.level], rng_for(address.problem_id, attempt)
    fleet = draw_fleet(all_themes()[address.theme(themes_by_split())], rng)
    events = draw_events(fleet, rng, level.events, level.row, VISIBLE_ACCOUNTS)
    known = draw_known(fleet, rng)
    files = teach(naive_package(fleet, rng), known, fleet.names)
    evidence = Evidence(fleet, Index(events), files, known)
    if chosen is None:
        faults, written = Chooser(fleet, level, evidence, known, rng).choose()
    else:
        faults = [_fault(*it[1:]) for it in chosen]
        written = [fault for fault, it in zip(faults, chosen, strict=True) if it[0]]
    for fault in faults:
        if fault.kind.is_misplaced:
            files = fault.with_step(files, fleet.names)
    return Plan(address, attempt, level, fleet, events, evidence, known, faults, written, files)


def _fault(kind: str, scope: Any, role: str, n: int) -> Rule:
    equals, days = scope
    return Rule(all_kinds()[kind], Scope(tuple(map(tuple, equals)), days and tuple(days)), role, n)
