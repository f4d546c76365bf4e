"""What a generated problem tells the model: its statement, its README and its schema."""

from collections.abc import Collection, Iterable, Sequence
from textwrap import fill

from bugyard_sql.authoring.pipelines.catalogue import QUIRKS, rule_kinds
from bugyard_sql.authoring.pipelines.kinds import Stage
from bugyard_sql.authoring.pipelines.levels import Level
from bugyard_sql.authoring.pipelines.plan import Mistake, Plan
from bugyard_sql.authoring.pipelines.rules import FIRST_LEVEL_WITH_NTH, THRESHOLDS
from bugyard_sql.bank.pipelines.theme import Theme

_STAGES = {
    Stage.ADJUSTED: "Additions and deductions. Each is worked out from the base amount, the price "
    "and the quantity alone, so they do not compound.",
    Stage.FLOORED: "Minimums.",
    Stage.CAPPED: "Caps.",
    Stage.LEVIED: "A levy.",
    Stage.ROUNDED: "Rounding.",
    Stage.WAIVED: "Waivers.",
}
_BY_ROW = (
    "`{result}` has one row for each {a_record} that counts: `{account}`, `{id}`, `day` (its "
    "date, as YYYY-MM-DD) and `{amount}`."
)
_BY_MONTH = (
    "`{result}` has one row for each {a_account} and month in which any {a_record} counts: "
    "`{account}`, `month` (YYYY-MM), `{count}` (how many count, those with an amount of 0 "
    "included) and `{amount}` (the sum of their amounts)."
)
_NUMBERING = (
    "The {a_record}s that count are numbered from 1 within their {a_account} and month, in the "
    "order of their times."
)


def schema(plan: Plan) -> str:
    tables = []
    for role, columns in plan.tables.items():
        lines = [f"  {{{c.role}}} {c.type}{',' * (c is not columns[-1])}" for c in columns]
        notes = [column.meaning and f"  -- {column.meaning}" for column in columns]
        lines = [line + note for line, note in zip(lines, notes, strict=True)]
        tables.append("\n".join([f"CREATE TABLE {{{role}}} (", *lines, ");\n"]))
    return plan.spelt("\n".join(tables))


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def readme(theme: Theme, plan: Plan, level: Level, unsaid: Collection[Mistake]) -> str:
    stages = dict.fromkeys(kind.stage for kind in rule_kinds(level.number))
    order = "\n".join(f"{n}. {_STAGES[stage]}" for n, stage in enumerate(stages, 1))
    notes = [quirk.note for quirk in plan.quirks if quirk not in unsaid]
    proviso = " unless a note above says otherwise" * any("price" in note for note in notes)
    parts = [
        "# {result}",
        f"{theme.story} This pipeline replaces {{a_old}}.",
        _BY_ROW if plan.by_row else _BY_MONTH,
        "## The data",
        "`{feed}` holds the {a_record}s. Each belongs to one row of `{accounts}` and names one "
        "row of `{items}`. `schema.sql` has all tables.",
        _bullets(notes),
        "## The amount of one {a_record}",
        f"The base amount is `{{quantity}}` times the price, which is `{{price}}`{proviso}. "
        "Amounts are whole {a_unit}, and a division drops its fraction. An amount can be "
        "negative. Rules apply in this order:",
        order,
        _NUMBERING * (level.number >= FIRST_LEVEL_WITH_NTH),
        "## Rules" if plan.by_row else "## Rules that are written down",
        _bullets(sorted(rule.words for rule in plan.rules if rule not in unsaid)),
    ]
    spelt = (plan.spelt(part) for part in parts if part)
    return "\n\n".join(p if "\n" in p or p[0] in "-#" else fill(p, 100) for p in spelt) + "\n"


def situation(plan: Plan, level: Level) -> str:
    """What is wrong, and what kinds of fault there can be."""
    opening = (
        "This pipeline replaces {a_old}, and its `{result}` disagrees with the trusted figures."
    )
    if plan.by_row:
        places = "one place" if level.written == 1 else f"{level.written} places"
        return plan.spelt(f"{opening} README.md is right, and the SQL departs from it in {places}.")
    fewest, most = level.conditions
    rules = "one rule" if level.unwritten == 1 else f"{level.unwritten} rules"
    parts = [
        f"{opening} README.md is right, but the SQL departs from it, and it is not complete.",
        "It may leave out any of these, which the data would show:",
        _bullets(quirk.note for quirk in QUIRKS if quirk.evident),
        f"The old system also had {rules} that nobody wrote down, and that only the trusted "
        f"figures show. Such a rule changes each {{a_record}} that meets all of its conditions, "
        f"of which it has {_either(sorted({fewest, most}))}, on different things. A condition is "
        "one of these:",
        _bullets(_conditions(level)),
        "A rule does one of these things. README.md gives the order in which they apply.",
        _bullets(kind.summary for kind in rule_kinds(level.number)),
    ]
    return plan.spelt("\n\n".join(parts))


def _either(values: Sequence[object]) -> str:
    *others, last = map(str, values)
    return f"{', '.join(others)} or {last}" if others else last


def _conditions(level: Level) -> list[str]:
    def limits(fact: str) -> str:
        tests = THRESHOLDS[fact]
        return f"is at least {_either(tests['>='])}; or is under {_either(tests['<'])}."

    numbered = f"Its number among its {{a_account}}'s {{a_record}}s of the month {limits('nth')}"
    return [
        "`{trait0}`, `{trait1}`, `{trait2}`, the {a_account}'s `{class0}` or `{class1}`, or the "
        "{a_item}'s `{family}` has one particular value.",
        f"`{{quantity}}` {limits('quantity')}",
        f"The hour of the day {limits('hour')}",
        "The day is Saturday or Sunday; or is Monday to Friday.",
        "The date is before, or is on or after, the 1st or the 16th of a particular month.",
        *[numbered] * (level.number >= FIRST_LEVEL_WITH_NTH),
    ]
