from collections import Counter, defaultdict
from statistics import mean

from bugyard_sql.authoring import verify
from bugyard_sql.bank.catalogue import VERIFIED
from bugyard_sql.bank.data.schema import schema_names
from bugyard_sql.bank.solutions import reply_with


def test_no_schema_is_stale():
    assert [name for name in schema_names() if verify.is_stale(name)] == []


async def test_a_query_builds_again_as_it_was_stored(sql):
    study = await verify.study(verify.load_schema("shop"), "never_paid", sql.sandbox)
    line = verify.as_lines("shop", {"never_paid": await verify.query_record(study)}).split("\n")[1]
    assert line in (VERIFIED / "shop.jsonl").read_text().split("\n")


async def test_hidden_databases_reject_every_mutant_that_any_database_can(sql, shop):
    study = await verify.study(verify.load_schema("shop"), "spending_by_customer", sql.sandbox)
    problem = shop("outer_join_filter", "One row for every customer")
    wrong = [mutant.sql for mutant, kills in study.mutants if kills]
    assert len(wrong) > 15
    for query in wrong:
        reply = reply_with(sql.problem(problem), query)
        assert not (await sql.grade(problem, reply, explain=False)).solved, query


def test_each_task_is_large_and_split_by_schema(sql):
    assert len({p.problem_id for p in sql.problems()}) == len(sql.problems()) >= 2000
    assert (
        len({(p.source, p.split) for p in sql.problems() if not p.level})
        == len(schema_names())
        >= 20
    )
    for task in (task for task in sql.tasks() if not task.workspace):
        own = [p for p in sql.problems() if p.task_id == task.task_id]
        sources = Counter(split for _, split in {(p.source, p.split) for p in own})
        assert len(own) >= 300
        assert sources["test"] >= 5
        assert len(sources) == 3


async def test_prompts_leave_room_for_feedback(sql):
    for info in (info for info in sql.problems() if not info.level):
        assert len((await sql.describe(info.problem_id, hints=True)).prompt) < 6500


def test_labels_are_balanced_and_size_does_not_tell_them_apart(sql):
    sizes = defaultdict(list)
    for info in (p for p in sql.problems() if p.task_id == "classify_issue"):
        problem = sql.problem(info.problem_id)
        compile(problem.code, "listing", "exec")
        assert (info.category, info.difficulty) == (None, "easy")
        sizes[problem.label].append((len(problem.code), problem.code.count("\n"), len(problem.ddl)))
    assert len(sizes) == 5
    assert len({len(found) for found in sizes.values()}) == 1
    for measure in range(3):
        means = [mean(size[measure] for size in found) for found in sizes.values()]
        assert max(means) / min(means) < 1.05
