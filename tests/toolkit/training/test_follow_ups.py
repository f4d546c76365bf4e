"""A retry's prompt shows the attempt that its feedback is about."""

from hypothesis import given
from hypothesis import strategies as st

from bugyard_shared.contract import MAX_PROMPT_CHARS, Description, Grade, Verdict
from bugyard_shared.follow_ups import after_attempt, after_probe

STARTER = "broken()\n" * 150
texts = st.builds(
    str.__mul__, st.sampled_from(["x", "`", "é\n", "\ud800", "```\n"]), st.integers(0, 9000)
)


def problem(size):
    return Description(prompt=f"Fix:\n{STARTER}".ljust(size, "."), fields={}, starter=STARTER)


def grade(answer, feedback):
    return Grade.weighted(Verdict.WRONG).model_copy(update={"answer": answer, "feedback": feedback})


def test_the_answer_is_shown_without_the_prose_around_it():
    prompt = after_attempt(problem(2000), "Well:\n```\nmine()\n```", grade("mine()", "No."))
    assert prompt.removeprefix(problem(2000).prompt) == (
        "\n\n## Your last attempt\n\n```\nmine()\n```\n\n## Feedback on your last attempt\n\nNo."
    )


def test_a_reply_without_an_answer_is_shown_without_its_reasoning():
    prompt = after_attempt(problem(2000), "<think>\nSecret\n</think>\nNo idea", grade(None, "No."))
    assert "No idea" in prompt and "Secret" not in prompt


def test_a_long_answer_takes_the_room_of_the_code_that_it_replaces():
    answer, feedback = "mine()\n" * 350, "Wrong. " * 150
    prompt = after_attempt(problem(5500), answer, grade(answer, feedback))
    assert answer in prompt and prompt.endswith(feedback) and "broken()" not in prompt


@given(st.integers(1400, 7400), texts, texts)
def test_no_reply_takes_a_prompt_past_its_limit(size, sent, outcome):
    first = problem(size)
    for prompt in (
        after_attempt(first, sent, grade(sent, outcome)),
        after_probe(first, sent, outcome),
    ):
        assert len(prompt) <= MAX_PROMPT_CHARS and outcome[:200] in prompt
