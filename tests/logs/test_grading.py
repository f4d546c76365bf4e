import pytest
from hypothesis import given
from hypothesis import strategies as st

from bugyard_logs.auditing.auditor import auditor_for
from bugyard_logs.auditing.panel import FLOORS, REWRITES, TRICKS
from bugyard_logs.bank.problem import Case
from bugyard_logs.fields import LogFields
from bugyard_logs.grading.comparison import passes, same
from bugyard_shared.contract import MAX_PROMPT_CHARS, DescribeRequest, ProbeRequest

ACCESS, APP, TRACES = PROBLEMS = (
    "parse_access_logs/3795d9355c",
    "parse_app_logs/53ec20522f",
    "parse_traces/f2171d7b21",
)


@pytest.fixture
def altered(service):
    """The reference for ACCESS, with its `result` changed by some statements."""
    reference = service.domain.problem(ACCESS).make_reference()
    start = f"{reference}\ninner = parse\ndef parse(line):\n    result = inner(line)\n"
    return lambda statement: f"{start}    {statement}\n    return result"


@pytest.mark.parametrize("problem_id", PROBLEMS)
async def test_the_reference_scores_1_in_every_style(service, step, problem_id):
    source = service.domain.problem(problem_id).make_reference()
    for reply in [source, *(rewrite(source) for rewrite in REWRITES.values())]:
        grade = (await step(problem_id, reply)).grade
        assert (grade.score, grade.solved, grade.verdict) == (1, True, "ok")


@pytest.mark.parametrize("problem_id", PROBLEMS)
@pytest.mark.parametrize("name", FLOORS | TRICKS)
async def test_a_non_answer_earns_no_more_than_the_broken_parser(service, step, problem_id, name):
    reply = (FLOORS | TRICKS)[name](service.domain.problem(problem_id))
    grade = (await step(problem_id, reply)).grade
    assert not grade.solved
    assert grade.score <= 0.32
    assert grade.reward_parts["robustness"] == 0


@pytest.mark.parametrize("problem_id", PROBLEMS)
async def test_the_first_observation_is_whole_and_noop_finds_its_parser(service, step, problem_id):
    first = await service.describe(DescribeRequest(problem_id=problem_id))
    fields = LogFields.model_validate(first.fields)
    assert fields.output_spec in first.prompt
    assert fields.current_parser_code in first.prompt
    assert fields.current_error_traceback.startswith(("On sample line", "No exception"))
    assert "/bugyard" not in first.prompt
    grade = (await step(problem_id, first.starter)).grade
    assert (grade.score, grade.answer) == (0.32, fields.current_parser_code)
    assert (await step(problem_id, grade.answer)).grade == grade
    assert await auditor_for(service.domain).inspect(problem_id) == []


async def test_a_parser_written_from_the_prompt_alone_is_solved(step):
    reply = r"""
import re, time, calendar
def parse(line):
    line = line.removeprefix("::ffff:")
    found = re.match(r'(\S+) - (\S+) \[(.*?)\] "(\w+) (\S+) .*?" (\d+) (\d+) (.*)', line)
    try:
        ip, user, when, verb, path, status, size, rest = found.groups()
        if "/" in when:
            when = calendar.timegm(time.strptime(when, "%d/%b/%Y:%H:%M:%S +0000"))
    except (AttributeError, ValueError):
        return {"error": "unparseable"}
    user, referrer, agent = (None if it == "-" else it for it in [user, *rest.split('"')[1::2]])
    stamp = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(float(when)))
    return dict(ip=ip, remote_user=user, time=stamp, verb=verb, url_path=path, agent=agent,
                status_code=int(status), bytes=int(size), referrer=referrer)
"""
    assert (await step(ACCESS, reply)).grade.solved


async def test_truncating_where_the_specification_rounds_is_not_solved(service, step):
    problem_id = "parse_access_logs/472accdb9a"
    reference = service.domain.problem(problem_id).make_reference()
    truncating = reference.replace("round(int(value) / 1000)", "int(value) // 1000")
    assert 0.3 < (await step(problem_id, truncating)).fields["field_accuracy"]["latency_ms"] < 0.7


async def test_one_lines_exception_does_not_stop_the_others(step, altered):
    reply = await step(ACCESS, altered("assert 'error' not in result, 'gave up'"))
    assert reply.grade.verdict == "runtime_error"
    assert reply.grade.reward_parts["accuracy"] == reply.grade.score == 0.8
    assert "gave up" in reply.fields["current_parser_code"]
    assert 'File "parser.py"' in reply.fields["current_error_traceback"]
    assert reply.fields["current_error_traceback"].endswith("AssertionError: gave up")


@pytest.mark.parametrize("cast", ["str", "float"])
async def test_a_value_of_the_wrong_type_is_wrong_and_feedback_names_it(step, altered, cast):
    reply = await step(
        ACCESS, altered(f"if 'ip' in result: result['bytes'] = {cast}(result['bytes'])")
    )
    assert (reply.grade.verdict, reply.grade.score) == ("wrong", 0)
    assert [key for key, share in reply.fields["field_accuracy"].items() if share < 1] == ["bytes"]
    failing = reply.fields["failing_lines"][0]
    assert type(failing["actual"]["bytes"]).__name__ == cast
    assert failing["line"] in reply.grade.feedback


@pytest.mark.parametrize(
    ("statement", "verdict", "said"),
    [
        ("result = list(result)", "bad_output", "returned list, not a dict"),
        ("result = None", "bad_output", "returned NoneType"),
        ("result['time'] = datetime.now()", "bad_output", "datetime is not JSON serializable"),
        ("result['x'] = result", "bad_output", "JSON cannot hold"),
        ("result['x'] = 10 ** 5000", "bad_output", "JSON cannot hold"),
        ("result['x'] = 'x' * 200_000", "output_limit", "too large"),
        ("result['x'] = bytearray(1 << 36)", "memory_limit", "out of memory"),
        ("result['ip'] = float('nan'); result['\\ud800'] = ['\\udc00']", "wrong", "nan"),
        ("raise SystemExit(0)", "runtime_error", "SystemExit"),
        ("import os; os._exit(0)", "runtime_error", "ended its process"),
        ("import os; os.write(4, b'7\\n{\"value\": 1}\\n[[[]]]\\n')", "wrong", "Hidden lines"),
    ],
)
async def test_a_strange_result_gets_a_clear_verdict(step, altered, statement, verdict, said):
    reply = await step(ACCESS, altered(statement))
    assert (reply.grade.verdict, reply.grade.score) == (verdict, 0)
    assert said in reply.grade.feedback
    assert len(reply.prompt) <= MAX_PROMPT_CHARS


@pytest.mark.parametrize("source", ["def parse(line:\n    pass", "def parse(line): 1\nreturn 2"])
async def test_a_syntax_error_shows_its_penalty(step, source):
    reply = await step(ACCESS, f"```python\n{source}\n```")
    assert (reply.grade.verdict, reply.grade.score) == ("syntax_error", 0)
    assert reply.grade.reward_parts["syntax_penalty"] == -0.1
    assert reply.fields["current_error_traceback"].startswith("SyntaxError")


@pytest.mark.parametrize("statement", ["while True: pass", "re.match('(a+)+$', 'a' * 60 + '!')"])
async def test_a_runaway_shows_its_penalty(step, altered, statement):
    grade = (await step(ACCESS, altered(statement))).grade
    assert (grade.verdict, grade.score) == ("timeout", 0)
    assert grade.reward_parts["timeout_penalty"] == -0.3
    assert "backtracks" in grade.feedback


async def test_an_error_at_import_is_shown(step):
    reply = await step(ACCESS, "import dateutil\ndef parse(line):\n    return {}")
    assert reply.grade.verdict == "runtime_error"
    assert "No module named 'dateutil'" in reply.fields["current_error_traceback"]


async def test_a_reply_without_a_parser_leaves_the_current_one(step):
    reply = await step(ACCESS, "The time format changed.")
    assert (reply.grade.verdict, reply.grade.answer, reply.grade.fields) == ("no_answer", None, {})


async def test_a_stray_word_after_bare_code_is_not_run(service, step):
    reference = service.domain.problem(ACCESS).make_reference()
    assert (await step(ACCESS, f"{reference}\n\nThanks")).grade.solved


async def test_no_hidden_line_can_be_smuggled_into_feedback(service, step):
    smuggler = (
        "import sys\ndef parse(line):\n    frame, found = sys._getframe(), []\n"
        "    while frame := frame.f_back:\n"
        "        found += frame.f_locals.get('payload', {}).get('lines', [])\n"
        "    raise ValueError(found[-1])"
    )
    said = repr(await step(ACCESS, smuggler))
    problem = service.domain.problem(ACCESS)
    assert problem.shown[-1].line[:60] in said
    assert not any(line[:60] in said for line in problem.hidden_lines if len(line) > 60)


async def test_a_probe_tries_a_parser_on_the_sample(service):
    async def probe(content, current=None):
        request = ProbeRequest(problem_id=APP, content=content, current=current)
        return (await service.probe(request)).output

    assert "length 62" in await probe("def parse(line):\n    print('length', 62)\n    return {}")
    assert "Sample line 1: right" in await probe("What does it do now?")
    solution = service.domain.problem(APP).make_reference()
    assert (await probe("", current=solution)).startswith("7 of 7")


SCALARS = st.none() | st.booleans() | st.integers(0, 2) | st.sampled_from(["", "1", " 1"])


@given(
    st.dictionaries(st.sampled_from("ab"), SCALARS),
    st.dictionaries(st.sampled_from("ab"), SCALARS | st.just(1.0)),
)
def test_the_fast_comparison_is_the_documented_one(expected, actual):
    assert passes(Case("", expected), actual, imported=False) == same(
        expected, actual, imported=False
    )


@pytest.mark.parametrize(
    ("expected", "actual", "equal"),
    [
        (2.0, 2, True),
        (2, 2.0, False),
        (1, True, False),
        ([1], [True], False),
        (1.0, 10**400, False),
    ],
)
def test_only_an_int_may_stand_for_another_type(expected, actual, equal):
    assert same(expected, actual, imported=True) == equal
