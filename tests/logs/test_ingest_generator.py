import json
import re
import subprocess
import sys
from collections import Counter
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bugyard_logs.auditing.ingest.auditor import IngestAuditor
from bugyard_logs.auditing.ingest.inspection import LINES, Inspection
from bugyard_logs.auditing.ingest.reading import names_in
from bugyard_logs.auditing.ingest.rivals import all_variants
from bugyard_logs.authoring import documents, jobs
from bugyard_logs.authoring.hidden import Hidden
from bugyard_logs.authoring.levels import LEVELS
from bugyard_logs.authoring.plan import plan_of
from bugyard_logs.bank.ingest.formats import FORMATS
from bugyard_logs.bank.ingest.kind import all_kinds
from bugyard_logs.bank.ingest.loading import Package
from bugyard_logs.bank.ingest.rule import Rule
from bugyard_logs.bank.ingest.scopes import Scope
from bugyard_logs.bank.ingest.theme import all_themes, themes_by_split
from bugyard_logs.runtime.layout import TRUSTED, table_of
from bugyard_logs.workspace.material import Check, Visible
from bugyard_shared.contract import SPLITS
from bugyard_shared.generated import NUMBERS


def written(job, payload):
    records = []
    job(payload, records.append)
    return json.loads(json.dumps(records[0]))


def visible_of(problem_id):
    return Visible(**written(jobs.write_visible, problem_id))


def hidden_of(problem_id, visible):
    return [Check(*check) for check in written(jobs.write_hidden, [problem_id, visible.draw])]


def test_there_are_enough_themes_and_kinds():
    assert len(all_themes()) >= 12
    assert len(themes_by_split()["test"]) >= 5
    assert len(all_kinds()) >= 20
    assert len({kind.order for kind in all_kinds().values()}) == len(all_kinds())


def test_the_manual_names_every_kind():
    manual = (Path(__file__).parents[2] / "docs" / "ingest.md").read_text()
    assert not [name for name in all_kinds() if f"`{name}`" not in manual]


def test_the_audit_finds_two_problems_that_need_the_same_fix():
    auditor, ids = IngestAuditor(None), [f"fix_ingest/test-3-{5 * number}" for number in range(5)]
    visibles = [visible_of(problem_id) for problem_id in ids]
    assert not any(map(auditor.repeats, ids * 2, visibles * 2))
    [finding] = auditor.repeats("fix_ingest/test-3-999", visibles[1])
    assert ids[1] in finding.message


@pytest.mark.parametrize("name", all_themes())
def test_a_themes_keys_are_distinct_and_its_formats_exist(name):
    theme = all_themes()[name]
    words = f"{theme.accounts} {theme.amounts} {theme.durations} {theme.meters}".split()
    keys = [*words, *theme.labels, theme.outcome.split()[0], f"{theme.event}s"]
    keys += ["time", "day", "host", "version", "id", "failed", "failures", "use", "row", "one"]
    assert len(set(keys)) == len(keys)
    assert all(len(set(values.split())) >= 5 for values in theme.labels.values())
    assert set(theme.formats.split()) <= FORMATS.keys()


def test_every_kind_occurs_and_its_fix_alone_passes_its_own_log():
    unseen, numbers = set(all_kinds().values()), count()
    while unseen and (number := next(numbers)) < 90:
        plan = plan_of(f"fix_ingest/{SPLITS[number % 3]}-4-{number}")
        if unseen.isdisjoint(fault.kind for fault in plan.faults):
            continue
        for fault, check in zip(plan.faults, Hidden(plan).checks()[1:], strict=False):
            if fault.kind in unseen:
                unseen.remove(fault.kind)
                assert Package(plan.mended([fault])).ingest(check.logs) == check.figures
                assert Package(plan.mended(plan.others(fault))).ingest(check.logs) != check.figures
    assert not [name for name, kind in all_kinds().items() if kind in unseen]


@settings(max_examples=12)
@given(st.sampled_from(SPLITS), st.integers(1, 3), st.integers(0, NUMBERS - 1))
def test_any_number_gives_logs_that_only_the_reference_gets_right(split, level, number):
    visible = visible_of(f"fix_ingest/{split}-{level}-{number}")
    right, broken = (
        Package(it).ingest(visible.logs) for it in (visible.reference, visible.sources)
    )
    assert table_of(right, visible.counters) == visible.table != table_of(broken, visible.counters)
    assert sum(text.count("\n") for text in visible.logs.values()) in LINES
    assert names_in({**visible.sources, TRUSTED: visible.trusted}).counters == (*visible.counters,)


def test_a_problem_is_the_same_under_another_hash_seed():
    code = (
        "import json; from bugyard_logs.authoring import jobs\n"
        "name, show = 'fix_ingest/test-4-7', lambda it: print(json.dumps(it))\n"
        "jobs.write_visible(name, show); jobs.write_hidden([name, None], show)"
    )
    run = [sys.executable, "-c", code]
    printed = subprocess.check_output(run, env={"PYTHONHASHSEED": "41"}, text=True).splitlines()
    visible = written(jobs.write_visible, problem_id := "fix_ingest/test-4-7")
    hidden = written(jobs.write_hidden, [problem_id, visible["draw"]])
    assert printed == [json.dumps(visible), json.dumps(hidden)]


def test_hardly_a_row_of_the_last_level_has_fewer_than_two_rules_on_one_quantity():
    plan = plan_of("fix_ingest/train-8-0")
    [(role, stacked)] = Counter(fault.role for fault in plan.faults).most_common(1)
    rows = [(event["day"], event[plan.fleet.names.account]) for event in plan.events]
    members = (plan.evidence.members(it.scope) for it in plan.faults if it.role == role)
    rules_in = Counter(row for own in members for row in {rows[at] for at in own})
    assert stacked >= LEVELS[8].stacked
    assert sum(rules_in[row] < 2 for row in set(rows)) < len(set(rows)) / 20


def test_only_a_fleet_with_meters_is_told_of_them():
    plans = (plan_of(f"fix_ingest/test-3-{5 * number}") for number in count())
    plan = next(plan for plan in plans if not plan.fleet.names.meter)
    sampled = Rule(all_kinds()["sampled_source"], Scope(), n=2).note(plan.fleet.names)
    assert "meter" not in documents.statement(plan) + documents.readme(plan) + sampled


def test_the_statement_gives_every_number_that_the_solver_tries():
    statement = documents.statement(plan_of("fix_ingest/train-3-0"))
    said = set(map(int, re.findall(r"\d+", statement)))
    for first, last, step in re.findall(r"(\d+) to (\d+) in steps of (\d+)", statement):
        said.update(range(int(first), int(last), int(step)))
    assert {rule.n for rule in all_variants(Scope())} <= said


@pytest.mark.parametrize("level", [1, 2])
def test_the_readme_tells_of_every_fault_at_the_first_levels(level):
    plan = plan_of(problem_id := f"fix_ingest/train-{level}-5")
    readme = visible_of(problem_id).sources["README.md"]
    assert len(plan.faults) == LEVELS[level].faults
    assert all(fault.note(plan.fleet.names) in readme for fault in plan.faults)


def test_a_rule_that_another_hides_is_not_fair():
    plan = plan_of("fix_ingest/train-5-1")
    scope = Scope().having("host", plan.fleet.values["host"][0])
    cap = Rule(all_kinds()["cap"], scope, "amount", 12_000)
    assert plan.evidence.is_fair(cap, [], is_written=False)
    assert not plan.evidence.is_fair(cap, [cap._replace(n=9)], is_written=False)


def test_a_scope_whose_widening_nothing_refutes_is_fair_only_if_it_is_written():
    plan = plan_of("fix_ingest/train-5-1")
    host, version = (Scope().having(it, plan.fleet.values[it][0]) for it in ("host", "version"))
    cap = Rule(all_kinds()["cap"], host.having(*version.equals[0]), "amount", 8000)
    rest = [
        cap._replace(scope=Scope().having("version", it)) for it in plan.fleet.values["version"]
    ]
    assert plan.evidence.is_fair(cap, [], is_written=False)
    assert plan.evidence.is_fair(cap, rest[1:], is_written=True)
    assert not plan.evidence.is_fair(cap, rest[1:], is_written=False)


def test_no_hidden_value_lies_in_a_thresholds_gap():
    plans = (plan_of(f"fix_ingest/train-4-{number}") for number in range(60))
    plan, slow = next(
        (plan, fault)
        for plan in plans
        for fault in plan.faults
        if fault.kind.is_threshold and fault not in plan.written
    )
    gap, checks = plan.evidence.gap(slow, plan.others(slow)), Hidden(plan).checks()
    for n in (gap.start - 1, gap.stop - 1):
        package = Package(plan.mended([*plan.others(slow), slow._replace(n=n)]))
        assert all(package.ingest(check.logs) == check.figures for check in checks)


def test_the_inspection_finds_a_rule_that_the_visible_logs_leave_open():
    plans = (plan_of(f"fix_ingest/train-3-{number}") for number in count())
    plan = next(it for it in plans if sum(not fault.kind.shapes for fault in it.faults) == 2)
    problem_id = plan.address.problem_id
    hidden = hidden_of(problem_id, visible := visible_of(problem_id))
    assert not list(Inspection(plan, visible, hidden).findings(3))
    logs = {path: "".join(text.splitlines(True)[:12]) for path, text in visible.logs.items()}
    table = table_of(Package(visible.reference).ingest(logs), visible.counters)
    rows = [visible.trusted.split("\n")[0], *(",".join(map(str, row)) for row in table)]
    scant = Visible(
        **written(jobs.write_visible, problem_id) | {"logs": logs, "trusted": "\n".join(rows)}
    )
    messages = [finding.message for finding in Inspection(plan, scant, hidden).findings(3)]
    assert any("fits the visible logs only" in message for message in messages)
