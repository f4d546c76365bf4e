"""Choosing a problem's quirks and rules."""

from collections.abc import Sequence
from random import Random

from bugyard_sql.authoring.pipelines.catalogue import QUIRKS, rule_kinds
from bugyard_sql.authoring.pipelines.fairness import Evidence, UnfairError
from bugyard_sql.authoring.pipelines.kinds import Quirk, RuleKind, Stage
from bugyard_sql.authoring.pipelines.levels import Level
from bugyard_sql.authoring.pipelines.records import ACCOUNT_TRAITS, Facts
from bugyard_sql.authoring.pipelines.rules import Effect, Rule
from bugyard_sql.authoring.pipelines.sheet import Sheet, members

_TRIES, _KINDS_TRIED, _LEAST_EXCLUDED, _REPLACEMENTS = 400, 8, 3, 4
_UNAVOIDABLE = {"nth", "date", *ACCOUNT_TRAITS}
"""A rule on these alone fires in every month of some accounts, so no other is ever alone there."""


def draw_quirks(count: int, evident: int, rng: Random) -> list[Quirk]:
    """Quirks that can go together. The first `evident` of them show in the data alone."""
    chosen: list[Quirk] = []
    for position in range(count):
        taken = [quirk.owns or quirk.name for quirk in chosen]
        free = [quirk for quirk in QUIRKS if (quirk.owns or quirk.name) not in taken]
        chosen.append(rng.choice([q for q in free if q.evident or position >= evident]))
    return chosen


def figures_touched(records: Sequence[Facts], level: Level) -> int:
    return len(records if level.by_row else {(f["account"], f["month"]) for f in records})


def draw_rules(count: int, sheet: Sheet, level: Level, rng: Random) -> list[Rule]:
    """Rules that each show in enough figures. One that the others mask gives way to a new one."""
    rules: list[Rule] = []
    for _ in range(_REPLACEMENTS):
        rules = _topped_up(rules, count, sheet, level, rng)
        changed = Evidence(sheet, rules, (), ()).changed
        rules = [rule for rule in rules if figures_touched(changed(rule), level) >= level.shown_in]
        if len(rules) == count:
            return rules
    raise UnfairError("a rule shows in too few figures")


def _topped_up(kept: list[Rule], count: int, sheet: Sheet, level: Level, rng: Random) -> list[Rule]:
    rules = kept.copy()
    while len(rules) < count:
        used = [rule.effect.kind for rule in rules]
        free = [kind for kind in rule_kinds(level.number) if used.count(kind) < kind.most]
        odds = [k.weight * (1 if k.stage is Stage.ADJUSTED else level.compounding) for k in free]
        kinds = rng.choices(free, odds, k=_KINDS_TRIED)
        size = rng.randint(*level.conditions)
        drawn = (_draw(kind, size, sheet, rng) for kind in kinds for _ in range(_TRIES))
        if not (rule := next((r for r in drawn if _is_usable(r, rules, sheet, level)), None)):
            raise UnfairError("no rule fits the records")
        rules.append(rule)
    return rules


def _draw(kind: RuleKind, size: int, sheet: Sheet, rng: Random) -> Rule:
    positions = sorted(rng.sample(range(len(sheet.conditions)), size))
    return Rule(
        Effect(kind, rng.choice(kind.values)), tuple(sheet.conditions[p] for p in positions)
    )


def _is_usable(rule: Rule, others: Sequence[Rule], sheet: Sheet, level: Level) -> bool:
    """It fires as often as the level says, needs each condition, and is unlike the others."""
    least, most = (len(sheet.records) * share // 1000 for share in level.per_mille)
    covered = sheet.where(rule.conditions)
    size = covered.bit_count()
    if not least <= size <= 3 * most or len({c.fact for c in rule.conditions}) < len(
        rule.conditions
    ):
        return False
    facts = {condition.fact for condition in rule.conditions}
    if "nth" in facts and facts <= _UNAVOIDABLE:
        return False
    for left_out in rule.conditions:
        wider = sheet.where(c for c in rule.conditions if c != left_out)
        if wider.bit_count() - size < max(_LEAST_EXCLUDED, size // 4):
            return False
    for other in others:
        theirs = sheet.where(other.conditions)
        if 2 * (covered & theirs).bit_count() > min(size, theirs.bit_count()):
            return False
    (kind, value), records = rule.effect, (sheet.records[at] for at in members(covered))
    changed = [f for f in records if kind.apply(f["base"], value, f) != f["base"]]
    # Other rules may mask some of these, so there is room to spare.
    return (
        least <= len(changed) <= most and 3 * figures_touched(changed, level) >= 4 * level.shown_in
    )
