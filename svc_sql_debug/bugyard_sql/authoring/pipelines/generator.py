"""One generated problem: a pure function of its id, theme and level."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from bugyard_shared.seeding import rng_for
from bugyard_sql.authoring.pipelines import documents
from bugyard_sql.authoring.pipelines.catalogue import QUIRKS, rule_kinds
from bugyard_sql.authoring.pipelines.choosing import draw_quirks, draw_rules
from bugyard_sql.authoring.pipelines.databases import (
    hidden_books,
    image,
    visible_books,
    written_down,
)
from bugyard_sql.authoring.pipelines.dealing import Books, Business, Dealer
from bugyard_sql.authoring.pipelines.fairness import Evidence, UnfairError
from bugyard_sql.authoring.pipelines.kinds import Quirk
from bugyard_sql.authoring.pipelines.levels import Level
from bugyard_sql.authoring.pipelines.models import models
from bugyard_sql.authoring.pipelines.plan import Mistake, Plan, draw_names, draw_shape
from bugyard_sql.authoring.pipelines.rules import conditions_for, effects_of
from bugyard_sql.authoring.pipelines.sheet import Sheet
from bugyard_sql.authoring.pipelines.trying import Trials
from bugyard_sql.bank.pipelines.incident import DATA, SCHEMA, TRUSTED, Incident, csv_file
from bugyard_sql.bank.pipelines.theme import Theme

_DRAWS, _HIDDEN_DATABASES = 40, 2


class Draft(NamedTuple):
    plan: Plan
    faults: Sequence[Mistake]
    unsaid: Sequence[Mistake]
    """The faults that the README leaves out."""
    books: Sequence[Books]
    """The visible ones, and then the hidden."""


def generate(problem_id: str, theme: Theme, level: Level) -> Incident:
    """A draw that fails a check of fairness gives way to the next. Raises UnfairError at last."""
    reasons = []
    for draw in range(_DRAWS):
        rng = rng_for(problem_id, draw)
        try:
            return _incident(draft(theme, level, rng), theme, level, rng)
        except UnfairError as reason:
            reasons.append(str(reason))
    raise UnfairError(f"{problem_id}: {reasons}")


def draft(theme: Theme, level: Level, rng: Random) -> Draft:
    written_rules = sum(rng.randrange(4) == 0 for _ in range(level.written))
    mishandled = level.silent + level.written - written_rules
    quirks = draw_quirks(mishandled + rng.randint(0, min(level.number, 3)), level.silent, rng)
    names = draw_names(theme, quirks, rng)
    business = Business.draw(theme, names, rng)
    visible = visible_books(Dealer(business, rng), quirks, level)
    sheet = Sheet(visible.facts, conditions_for(business.categories, business.months, level.number))
    if level.unwritten and not all(sheet.where([c]) for c in sheet.conditions if c.test == "="):
        raise UnfairError("a category's value is in no visible record")
    lacking = level.unwritten + written_rules
    rules = draw_rules(lacking + rng.randint(1, 2), sheet, level, rng)
    unwritten = rules[: level.unwritten]
    evidence = Evidence(sheet, rules, unwritten, effects_of(rule_kinds(level.number)))
    in_order = [quirk for quirk in QUIRKS if quirk in quirks]
    shuffled = rng.sample(rules, len(rules))
    plan = Plan(names, in_order, level.by_row, shuffled, draw_shape(level.number, rng))
    faults: list[Mistake] = [*quirks[:mishandled], *rules[:lacking]]
    hidden = [
        hidden_books(Dealer(business, rng), plan, faults, evidence, level)
        for _ in range(_HIDDEN_DATABASES)
    ]
    return Draft(plan, faults, [*quirks[: level.silent], *unwritten], [visible, *hidden])


def _incident(drafted: Draft, theme: Theme, level: Level, rng: Random) -> Incident:
    plan, output = drafted.plan, drafted.plan.output
    ddl, tables = documents.schema(plan), [written_down(b, plan, rng) for b in drafted.books]
    trials = Trials([image(ddl, plan, rows) for rows in tables], models(plan), output)
    alone = [models(plan, [fault]) for fault in drafted.faults]
    for fault, files in zip(drafted.faults, alone, strict=True):
        if isinstance(fault, Quirk) and trials.figures_missed(files) < level.shown_in:
            raise UnfairError(f"{fault.name} shows in too few figures")
    kinds = [f.name if isinstance(f, Quirk) else f.effect.kind.name for f in drafted.faults]
    broken = models(plan, drafted.faults)
    incident = trials.incident(documents.situation(plan, level), broken, kinds, alone)
    files = {"README.md": documents.readme(theme, plan, level, drafted.unsaid), SCHEMA: ddl}
    for role, columns in plan.tables.items():
        header = [plan.names[column.role] for column in columns]
        files |= csv_file(DATA, plan.names[role], header, tables[0][role])
    files |= csv_file(TRUSTED, output.name, output.columns, incident.expected[0][output.name])
    return replace(incident, files=files | broken)
