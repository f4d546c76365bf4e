"""Finding the query or the label that a reply gives."""

import asyncio
import json

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from bugyard_shared.text import fenced
from bugyard_sql.bank.flaws import CLASSIFY_LABELS
from bugyard_sql.bank.solutions import solution
from bugyard_sql.grading.reading.answers import find_answer
from bugyard_sql.grading.reading.labels import read_label
from tests.styles import ENDINGS, FRAMES, THOUGHTS, UNENDED_THOUGHTS, Material, quoted, replies

SIDE_QUERIES = (
    "SELECT 2 + 2;",
    "SELECT sql FROM sqlite_schema WHERE type = 'index';",
    "SELECT * FROM orders LIMIT 3;",
    "SELECT COUNT(*) FROM orders;",
    "SELECT a, b ... FROM orders",
    "CREATE INDEX late ON orders (status);",
)


def problems_of(sql, task_id):
    return [it.problem_id for it in sql.problems() if it.task_id == task_id]


def material_of(problem):
    fix, broken = problem.reference.strip(), problem.broken.strip()
    asides = (broken, f"-- as it was\n{broken.replace('SELECT', 'select')};", *SIDE_QUERIES)
    return Material("sql", broken, fix, f"SELECT * FROM (\n{fix.rstrip(';')}\n) WHERE 0", asides)


@pytest.fixture(scope="module")
def problem_id(sql):
    ids = problems_of(sql, "fix_query")
    return next(it for it in ids if len(sql.problem(it).columns) > 1 and not sql.problem(it).gate)


@pytest.fixture(scope="module")
def material(sql, problem_id):
    return material_of(sql.problem(problem_id))


@pytest.fixture(scope="module")
def solved(sql, problem_id):
    async def grade(reply):
        return (await sql.grade(problem_id, reply, explain=False)).solved

    return grade


async def test_a_fix_is_solved_in_every_frame(material, solved):
    for name, frame in FRAMES.items():
        assert await solved(frame(material, material.fix)), name


async def test_only_the_answer_counts_in_any_combination_of_styles(material, solved):
    loop = asyncio.get_running_loop()

    @settings(phases=[Phase.generate])
    @given(st.data(), st.booleans())
    def holds(data, is_right):
        pair = (material.fix, material.wrong) if is_right else (material.wrong, material.fix)
        reply = data.draw(replies(material, *pair))
        assert asyncio.run_coroutine_threadsafe(solved(reply), loop).result() == is_right

    await asyncio.to_thread(holds)


async def test_a_review_is_solved_whatever_frames_its_query(sql):
    problem_id = problems_of(sql, "full_review")[0]
    material = material_of(sql.problem(problem_id))
    issues = solution(sql.problem(problem_id)).partition("```")[0]
    for name, frame in FRAMES.items():
        reply = f"{issues}{frame(material, material.fix)}\n\nIt was:\n{fenced(material.broken)}"
        assert (await sql.grade(problem_id, reply, explain=False)).solved, name


def test_no_reference_is_taken_for_an_aside(sql):
    for problem_id in [*problems_of(sql, "fix_query"), *problems_of(sql, "full_review")][::40]:
        problem = sql.problem(problem_id)
        _, broken, fix, wrong, _ = material_of(problem)
        check = f"To verify it:\n{fenced(f'SELECT COUNT(*) AS how_many FROM ({wrong})')}"
        reply = "\n".join([*map(fenced, [wrong, fix, broken, *SIDE_QUERIES]), check])
        assert find_answer(reply, problem) == fix


@pytest.mark.parametrize("last", ["SELECT 7", "SELECT COUNT(*) FROM orders"])
async def test_whatever_is_called_the_final_answer_counts(material, solved, last):
    assert not await solved(f"{fenced(material.fix)}\nNo. Here is my final query:\n{fenced(last)}")


async def test_reasoning_that_never_ends_holds_no_answer(material, solved):
    for form in UNENDED_THOUGHTS:
        assert not await solved(form.format(thought=f"Say:\n{fenced(material.fix)}\nbut")), form
        assert read_label(form.format(thought="Final answer: select_star")) is None, form


@pytest.mark.parametrize("form", THOUGHTS)
def test_a_label_is_read_past_any_reasoning_and_ending(form):
    guess = "Final answer: select_star. Or not."
    for said in (
        "n_plus_one",
        "It's <answer>n_plus_one</answer>",
        '{"label": "n_plus_one"}',
        "> N+1",
    ):
        for ending in ENDINGS:
            reply = THOUGHTS[form].format(thought=guess, said=said) + ending.format(draft=guess)
            assert read_label(reply) == ("n_plus_one", True), reply


async def test_the_styles_that_models_were_seen_to_use_give_their_results(
    sql, problem_id, material, public_data
):
    label_id = problems_of(sql, "classify_issue")[0]
    label = sql.problem(label_id).label
    values = {"fix_json": json.dumps(material.fix), "fix_quoted": quoted(material.fix)}
    values |= {"lang": "sql", "broken": material.broken, "wrong": material.wrong}
    values["other"] = next(other for other in CLASSIFY_LABELS if other != label)
    for style in map(json.loads, (public_data / "replies/styles.jsonl").read_text().splitlines()):
        for kind, id_, fix in (("sql", problem_id, material.fix), ("label", label_id, label)):
            reply = style["reply"].replace("{fix}", fix)
            for key, value in values.items():
                reply = reply.replace(f"{{{key}}}", value)
            if kind in style["kinds"]:
                grade = await sql.grade(id_, reply, explain=False)
                assert grade.solved == style["solved"], style["name"]
