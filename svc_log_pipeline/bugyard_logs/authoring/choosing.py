"""Drawing what a package knows and what it lacks."""

from collections.abc import Sequence
from itertools import islice
from random import Random

from bugyard_logs.authoring.fairness import Evidence
from bugyard_logs.authoring.fleet import Fleet
from bugyard_logs.authoring.levels import Level
from bugyard_logs.bank.ingest.kind import Kind, Stage, all_kinds
from bugyard_logs.bank.ingest.rule import Rule
from bugyard_logs.bank.ingest.scopes import Scope

_SCOPES_FOR_A_KIND, _CHECKS_FOR_A_KIND, _KINDS_FOR_A_FAULT, _PASSES = 40, 4, 30, 12
_NEEDED_KNOWN = 0.4


class Unlucky(Exception):
    """A draw that cannot be made fair. The problem is drawn again."""


def draw_known(fleet: Fleet, rng: Random) -> list[Rule]:
    """A rule or two and a few drifts, which the package copes with from the start."""
    kinds = [kind for kind in all_kinds().values() if kind.may_be_known]
    needs = {kind.needs for kind in all_kinds().values()}
    needed = [kind for name, kind in all_kinds().items() if name in needs]
    rules = rng.sample([it for it in kinds if it.stage is Stage.RULES], rng.randint(1, 2))
    drifts = rng.sample([it for it in kinds if it.shapes and it not in needed], rng.randint(0, 2))
    drifts += [kind for kind in needed if rng.random() < _NEEDED_KNOWN]
    return [
        _rule(kind, _shaped(rng.choice(kind.shapes or ["label label"]), fleet, rng), rng)
        for kind in (*rules, *drifts)
    ]


class Chooser:
    """Draws faults until each is fair beside all of the others."""

    def __init__(
        self, fleet: Fleet, level: Level, evidence: Evidence, known: Sequence[Rule], rng: Random
    ) -> None:
        self._fleet, self._level, self._evidence = fleet, level, evidence
        self._known, self._rng = known, rng
        drifts = rng.randint(*level.drifts)
        self._is_drift = [at < drifts for at in range(level.faults)]
        self._written = rng.sample(range(level.faults), level.written)
        self._faults: dict[int, Rule] = {}
        quantity = rng.choice(("amount", "duration")) if level.stacked else ""
        self._roles = dict.fromkeys(range(drifts, drifts + level.stacked), quantity)

    def choose(self) -> tuple[list[Rule], list[Rule]]:
        """The faults, and those of them that the README tells of. Raises Unlucky."""
        unfair = list(range(self._level.faults))
        for _ in range(_PASSES):
            for at in unfair:
                self._faults.pop(at, None)
            for at in unfair:
                self._faults[at] = self._draw(at)
            earlier = [it for it in self._faults.items() if it[0] != unfair[-1]]
            if not (unfair := [at for at, fault in earlier if not self._is_fair(at, fault)]):
                faults = list(self._faults.items())
                told = [it for at, it in faults if at in self._written or it.kind.is_misplaced]
                return [fault for _, fault in faults], told
        raise Unlucky

    def _is_fair(self, at: int, fault: Rule) -> bool:
        others = [other for place, other in self._faults.items() if place != at]
        return self._evidence.is_fair(fault, others, is_written=at in self._written)

    def _draw(self, at: int) -> Rule:
        kinds = [it for it in all_kinds().values() if self._may_add(it, self._is_drift[at])]
        if role := self._roles.get(at, ""):
            kinds = [it for it in kinds if role in it.numbers and not it.is_threshold]
        for kind in self._rng.choices(kinds, k=_KINDS_FOR_A_FAULT):
            scopes = (self._scope(kind) for _ in range(_SCOPES_FOR_A_KIND))
            drawn = (_rule(kind, scope, self._rng, role) for scope in scopes)
            for fault in islice(filter(self._suits, drawn), _CHECKS_FOR_A_KIND):
                if self._is_fair(at, fault):
                    return fault
        raise Unlucky

    def _may_add(self, kind: Kind, is_drift: bool) -> bool:
        if bool(kind.shapes) != is_drift:
            return False
        if not is_drift:
            return not kind.is_daily or self._level.row[0] > 1
        taken = [rule.kind for rule in (*self._known, *self._faults.values())]
        if any(other is kind or (kind.slot and other.slot == kind.slot) for other in taken):
            return False
        if kind.needs == "meter":
            return bool(self._fleet.names.meter)
        return not kind.needs or any(it.kind is all_kinds()[kind.needs] for it in self._known)

    def _scope(self, kind: Kind) -> Scope:
        fleet, rng, (fewest, most) = self._fleet, self._rng, self._level.conditions
        if kind.shapes:
            narrow = [shape for shape in kind.shapes if " " in shape and fewest > 1]
            return _shaped(rng.choice(narrow or kind.shapes), fleet, rng)
        words = ["host", "version", "outcome", "days", *["label"] * len(fleet.names.labels)]
        return _shaped(" ".join(rng.sample(words, rng.randint(fewest, most))), fleet, rng)

    def _suits(self, fault: Rule) -> bool:
        """Two rules of one kind on one field never meet, so their order does not matter."""
        if fault.kind.shapes:
            return True
        members, (least, most) = self._evidence.members, self._level.per_mille
        alike = (it for it in self._faults.values() if it.kind is fault.kind)
        twins = (it for it in alike if it.role == fault.role)
        share = 1000 * len(members(fault.scope)) // self._level.events
        return (
            bool(fault.scope.equals)
            and least <= share <= most
            and all(members(fault.scope).isdisjoint(members(twin.scope)) for twin in twins)
        )


def _rule(kind: Kind, scope: Scope, rng: Random, role: str = "") -> Rule:
    role = role or rng.choice(list(kind.numbers))
    return Rule(kind, scope, role, rng.choice(kind.numbers[role]))


def _shaped(shape: str, fleet: Fleet, rng: Random) -> Scope:
    words, days, scope = shape.split(), fleet.days, Scope()
    keys = {"host": "host", "version": "version", "outcome": fleet.names.outcome}
    labels = rng.sample(fleet.names.labels, words.count("label"))
    for key in [*(keys[word] for word in words if word in keys), *labels]:
        scope = scope.having(key, rng.choice(fleet.distinct(key)))
    if "days" in words or "until" in words:
        length = rng.randint(2, len(days) // 2 + 1)
        first = rng.randint(0, len(days) - length) if "days" in words else 0
        return scope._replace(days=(days[first], days[first + length - 1]))
    return scope
