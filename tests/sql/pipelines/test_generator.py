import re
import subprocess
import sys
from collections import Counter
from hashlib import sha256

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bugyard_shared.seeding import rng_for
from bugyard_sql.authoring.pipelines.catalogue import QUIRKS, RULE_KINDS
from bugyard_sql.authoring.pipelines.databases import image, visible_books, written_down
from bugyard_sql.authoring.pipelines.dealing import Business, Dealer
from bugyard_sql.authoring.pipelines.documents import schema
from bugyard_sql.authoring.pipelines.fairness import Evidence
from bugyard_sql.authoring.pipelines.generator import generate
from bugyard_sql.authoring.pipelines.levels import LEVELS
from bugyard_sql.authoring.pipelines.models import models
from bugyard_sql.authoring.pipelines.plan import Plan, draw_names, draw_shape
from bugyard_sql.authoring.pipelines.rules import (
    Condition,
    Effect,
    Rule,
    amount,
    conditions_for,
    effects_of,
)
from bugyard_sql.authoring.pipelines.sheet import Sheet
from bugyard_sql.bank.data.schema import schema_names
from bugyard_sql.bank.pipelines.incident import is_model
from bugyard_sql.bank.pipelines.theme import themes
from bugyard_sql.grading.figures import reading
from bugyard_sql.runtime.pipelines import outcome

THEMES = list(themes().values())
KINDS = {kind.name: kind for kind in RULE_KINDS}


def test_there_are_enough_themes_and_kinds_of_fault():
    splits = Counter(theme.split for theme in THEMES)
    assert (len(THEMES) >= 12, splits["test"] >= 5, len(splits)) == (True, True, 3)
    assert len({kind.name for kind in [*QUIRKS, *RULE_KINDS]}) >= 20
    assert not set(themes()) & set(schema_names())


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.name)
def test_no_name_of_a_theme_can_clash(theme):
    of_quirks = {role: names for quirk in QUIRKS for role, names in quirk.names.items()}
    names = [name for some in (of_quirks | theme.names).values() for name in some.split("|")]
    names += [*theme.record_traits, *theme.account_traits]
    assert [name for name, count in Counter(names).items() if count > 1] == []


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.name)
def test_a_story_uses_the_nouns_of_the_readme(theme):
    nouns = [theme.nouns[role] for role in ("record", "account", "item")]
    assert [noun for noun in nouns if not re.search(rf"\b{noun}s?\b", theme.story)] == []


def small_world(rng, quirks, draw_rules=lambda conditions: []):
    """Each record's amount by the Python model, and a function that gives it by SQL."""
    theme = rng.choice(THEMES)
    names = draw_names(theme, quirks, rng)
    business = Business.draw(theme, names, rng)
    books = visible_books(Dealer(business, rng), quirks, LEVELS[2])
    rules = draw_rules(conditions_for(business.categories, business.months, 8))
    plan = Plan(names, [q for q in QUIRKS if q in quirks], True, rules, draw_shape(4, rng))
    database = image(schema(plan), plan, written_down(books, plan, rng))

    def by_sql(*faults):
        found = outcome(database, models(plan, faults), reading([plan.output]), 10**8)
        return Counter(found["tables"][plan.output.name])

    return by_sql, Counter(
        (f["account"], record.id, f["date"], amount(f, [r.effect for r in rules if r.covers(f)]))
        for record, f in zip(books.records, books.facts, strict=True)
    )


@pytest.mark.parametrize("quirk", QUIRKS, ids=lambda quirk: quirk.name)
def test_right_sql_undoes_a_quirk_beside_any_other_and_wrong_sql_does_not(quirk):
    for other in QUIRKS:
        if other.name > quirk.name and (other.owns or other.name) != quirk.owns:
            by_sql, truth = small_world(rng_for(quirk.name, other.name), [quirk, other])
            assert by_sql() == truth, other.name
    by_sql, truth = small_world(rng_for(quirk.name), [quirk])
    assert by_sql() == truth != by_sql(quirk)


@given(st.integers(0, 10**6))
def test_sql_and_the_model_that_judges_fairness_agree_on_any_rules(seed):
    rng = rng_for(seed)
    kinds = [kind for kind in RULE_KINDS for _ in range(rng.randint(0, min(kind.most, 2)))]

    def draw(conditions):
        return [Rule(Effect(k, rng.choice(k.values)), (rng.choice(conditions),)) for k in kinds]

    by_sql, truth = small_world(rng, [], draw)
    assert by_sql() == truth


@settings(max_examples=25)
@given(st.sampled_from(THEMES), st.integers(1, 4), st.integers(0, 2**31 - 1))
def test_any_number_gives_a_problem_without_tells(theme, level, number):
    incident, dials = generate(f"{number}", theme, LEVELS[level]), LEVELS[level]
    broken = {path: sql for path, sql in incident.files.items() if is_model(path)}
    assert len(incident.faults) == dials.written + dials.silent + dials.unwritten
    assert list(broken) == sorted(incident.right)
    assert 3 <= len(broken) <= 15
    assert not re.search(r"\n\s*\n|--|[{}]", "".join(broken.values()))
    assert not re.search(r"[{}]", incident.statement + incident.files["README.md"])


def test_a_problem_is_the_same_in_another_process():
    code = "from tests.sql.pipelines.test_generator import digest; print(digest())"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert printed.stdout.strip() == digest(), printed.stderr


def digest():
    return sha256(repr(generate("x", THEMES[0], LEVELS[4]).as_record()).encode()).hexdigest()


def test_problems_of_one_theme_need_different_fixes():
    fixes = set()
    for number in range(12):
        incident = generate(f"{number}", THEMES[1], LEVELS[3])
        before = {line for path in incident.right for line in incident.files[path].splitlines()}
        fixes.add(frozenset("".join(incident.right.values()).splitlines()) - before)
    assert len(fixes) == 12


def record(quantity, zone="a", price=1000):
    facts = {"quantity": quantity, "zone": zone, "price": price, "credit": 0}
    return facts | {"base": quantity * price, "running": quantity}


LARGE = [Condition("quantity", ">=", size) for size in (4, 5, 6)]
ZONES = [Condition("zone", "=", zone) for zone in "ab"]
FEE = Rule(Effect(KINDS["flat_fee"], 100), (LARGE[1],))
CAP = Rule(Effect(KINDS["cap"], 2000), (ZONES[1],))
FREE = Rule(Effect(KINDS["free_units"], 3), (ZONES[1],))


@pytest.mark.parametrize(
    ("rules", "visible", "hidden", "settled"),
    [
        ([FEE], [record(3), record(6)], record(7), True),
        ([FEE], [record(3), record(6)], record(5), False),
        ([FEE], [record(3), record(6)], record(4), False),
        ([FEE], [record(4), record(5)], record(4), True),
        ([FEE], [record(3), record(6)], record(6, "b"), False),
        ([CAP], [record(1), record(3, "b")], record(3), False),
        ([CAP], [record(3), record(3, "b")], record(3), True),
        ([FREE], [record(1), record(1, "b"), record(2, "b")], record(3, "b"), False),
        ([FREE], [record(1), record(1, "b"), record(4, "b")], record(3, "b"), True),
    ],
)
def test_a_hidden_record_is_refused_where_the_visible_ones_leave_it_open(
    rules, visible, hidden, settled
):
    evidence = Evidence(Sheet(visible, LARGE + ZONES), rules, rules, effects_of(RULE_KINDS))
    assert evidence.settles(hidden) is settled


def test_two_rules_meet_on_a_hidden_record_only_if_they_do_on_a_visible_one():
    rules, visible = [FEE, FREE], [record(4), record(5), record(4, "b")]
    for seen, settled in ((visible, False), ([*visible, record(5, "b")], True)):
        evidence = Evidence(Sheet(seen, LARGE + ZONES), rules, [FREE], effects_of(RULE_KINDS))
        assert evidence.settles(record(5, "b", 700)) is settled
