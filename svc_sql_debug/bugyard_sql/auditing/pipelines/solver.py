"""A solver for `fix_pipeline`. It knows the kinds of fault, and sees only what a model is shown."""

import re
from dataclasses import replace

from bugyard_sql.auditing.pipelines.fit import Fit
from bugyard_sql.auditing.pipelines.recognising import (
    CATEGORIES,
    recognise,
    trusted_totals,
    written_rules,
)
from bugyard_sql.auditing.pipelines.search import Search
from bugyard_sql.authoring.pipelines.catalogue import RULE_KINDS
from bugyard_sql.authoring.pipelines.models import models
from bugyard_sql.authoring.pipelines.rules import FIRST_LEVEL_WITH_NTH, conditions_for
from bugyard_sql.authoring.pipelines.sheet import Sheet
from bugyard_sql.bank.pipelines.incident import Files


def solve(statement: str, files: Files) -> Files:
    """Models to put in the place of the workspace's own."""
    plan, records = recognise(files)
    categories = {fact: sorted({facts[fact] for facts in records}) for fact in CATEGORIES}
    months = sorted({facts["month"] for facts in records})
    level = FIRST_LEVEL_WITH_NTH if "number among" in statement else 1
    conditions = conditions_for(categories, months, level)
    rules = written_rules(files["README.md"], plan, conditions)
    if most := re.search(r"of which it has (?:\d or )?(\d)", statement):
        fit = Fit(Sheet(records, conditions), trusted_totals(files))
        for rule in rules:
            fit.add(rule)
        kinds = [kind for kind in RULE_KINDS if kind.summary.partition("{")[0] in statement]
        Search(fit, kinds, int(most[1])).run()
        rules = fit.rules
    return models(replace(plan, rules=rules))
