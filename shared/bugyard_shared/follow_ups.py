"""The prompts after the first. A client may send each alone, so each is whole in itself."""

from bugyard_shared.contract import MAX_PROMPT_CHARS, Description, Grade
from bugyard_shared.extraction import blocks, spoken
from bugyard_shared.text import abridge, clip, encodable, fenced

_LEAST_ROOM = 500
_ATTEMPT = ("Your last attempt", "Feedback on your last attempt")
_PROBE = ("Your probe", "Output of your probe")
_REPLACED = "(Left out, to make room for your last attempt below.)"


def after_attempt(problem: Description, content: str, grade: Grade) -> str:
    """The first prompt, the answer that was graded, and the feedback on it.

    When they do not fit, the answer takes the room of the broken code that it replaces.
    """
    prompt, sent = problem.prompt, grade.answer or spoken(content)
    starter = problem.starter.strip()
    fits = len(_in_a_fence(sent)) + len(grade.feedback) <= _room(prompt, _ATTEMPT)
    if grade.answer and not fits and len(starter) > len(_REPLACED):
        prompt = prompt.replace(starter, _REPLACED, 1)
    return _followed(prompt, _ATTEMPT, sent, grade.feedback)


def after_probe(problem: Description, content: str, output: str) -> str:
    return _followed(problem.prompt, _PROBE, spoken(content), output)


def _followed(prompt: str, headings: tuple[str, str], sent: str, outcome: str) -> str:
    """The outcome is cut only to leave what was sent a third of the room."""
    room = _room(prompt, headings)
    outcome = clip(outcome, room - min(len(_in_a_fence(sent)), room // 3))
    quote = _section(headings[0], _quoted(sent, room - len(outcome))) if sent.strip() else ""
    return prompt + quote + _section(headings[1], outcome)


def _room(prompt: str, headings: tuple[str, str]) -> int:
    """What the limit leaves. An imported problem that leaves nothing has the limit again."""
    room = MAX_PROMPT_CHARS - len(prompt) - sum(len(_section(name, "")) for name in headings)
    return room if room >= _LEAST_ROOM else MAX_PROMPT_CHARS


def _section(heading: str, text: str) -> str:
    return f"\n\n## {heading}\n\n{text}"


def _quoted(text: str, room: int) -> str:
    """A fence is longer than any run of backticks in it, so it may need room of its own."""
    text = encodable(text)
    shorter = (abridge(text, limit) for limit in (room - 20, room // 3 - 20) if limit > 60)
    forms = map(_in_a_fence, (text, *shorter))
    return next((form for form in forms if len(form) <= room), "…")


def _in_a_fence(text: str) -> str:
    found = blocks(text) if text.startswith("```") and len(text) < MAX_PROMPT_CHARS else []
    is_fenced = len(found) == 1 and fenced(found[0].text, found[0].language) == text
    return text if is_fenced else fenced(text)
