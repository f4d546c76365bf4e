"""Finding where an answer may be in a model's reply. Everything here takes linear time."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field

_THOUGHT = r"(?:think|thinking|reasoning)"
# A tag counts at the edge of a line, where models put it, so one in a string literal does not.
_OPENS = re.compile(rf"^[ \t]*<{_THOUGHT}>", re.I | re.M)
_CLOSES = re.compile(
    rf"^[ \t]*</{_THOUGHT}>|</{_THOUGHT}>(?=[ \t]*(?:$|```|~~~))|(?<=[.!?])</{_THOUGHT}>",
    re.I | re.M,
)
_ANY_OPEN = re.compile(rf"<{_THOUGHT}>", re.I)
_ANY_CLOSE = re.compile(rf"</{_THOUGHT}>", re.I)
_ANSWER_TAG = re.compile(r"^[ \t]*<(?:answer|code|solution)>|</(?:answer|code|solution)>$", re.M)
_FENCE = re.compile(r"[ \t]*+(?P<mark>`{3,}+|~{3,}+)[ \t]*+(?P<info>[^`]*+)")
_LATE_FENCE = re.compile(r"[^`]*+(?P<mark>`{3,}+)(?P<info>[\w+-]*+)[ \t]*+")
_ONE_LINE = re.compile(r"[^`]*+```(?:(?P<info>(?i:python3?|py|sql|sqlite)) +)?(?P<text>.+?)```.*")


@dataclass(frozen=True)
class Block:
    """A fenced block, dedented. `language` is its lower-case tag, or empty."""

    language: str
    text: str
    info: str = field(default="", compare=False)
    """All that follows the opening fence."""
    heading: str = field(default="", compare=False)
    """The last line of prose before it, since the previous block."""


def spoken(reply: str) -> str:
    """The reply without its reasoning, with LF line ends. Reasoning that never closes is cut."""
    text = reply.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    kept: list[str] = []
    position = _end_of_unopened_reasoning(text)
    while opening := _OPENS.search(text, position):
        kept.append(text[position : opening.start()])
        closing = _ANY_CLOSE.search(text, opening.end())
        position = closing.end() if closing else len(text)
    return _ANSWER_TAG.sub("", "".join([*kept, text[position:]]).rstrip()).strip("\n")


def _end_of_unopened_reasoning(text: str) -> int:
    """Some chat templates put the opening tag in the prompt, so the reply has only the close."""
    closing = _CLOSES.search(text)
    if closing is None or _ANY_OPEN.search(text, 0, closing.start()):
        return 0
    return closing.end()


def blocks(text: str) -> list[Block]:
    """The fenced blocks of `text`, in order. One that never closes runs to the end."""
    found: list[Block] = []
    lines = iter(text.split("\n"))
    heading = ""
    for line in lines:
        if fence := _FENCE.fullmatch(line) or _LATE_FENCE.fullmatch(line):
            language = "".join(fence["info"].lower().split()[:1])
            body = _read_until(fence["mark"], _indent(line), lines)
            before = line[: fence.start("mark")].strip()
            found.append(Block(language, body, fence["info"], before or heading))
            heading = ""
        elif line.count("```") == 2 and (inline := _ONE_LINE.fullmatch(line)):
            found.append(Block((inline["info"] or "").lower(), inline["text"].strip()))
        else:
            heading = line.strip() or heading
    return [block for block in found if block.text.strip()]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _read_until(mark: str, indent: int, lines: Iterator[str]) -> str:
    body: list[str] = []
    for line in lines:
        # As in CommonMark, a deeply indented fence is text, such as an example in a docstring.
        bare = line.strip() if mark in line else ""
        if bare.startswith(mark):
            if _indent(line) < indent + 4 and not bare.lstrip(mark[0])[:1].isalnum():
                break
        elif mark[0] == "`" and bare.endswith(mark) and "#" not in bare and bare.count(mark) == 1:
            body.append(line.rstrip().rstrip("`"))
            break
        body.append(line)
    return textwrap.dedent("\n".join(body)).strip("\n")


def candidates(reply: str, limit: int = 64) -> list[str]:
    """The texts that may be the answer, best first: blocks from last to first, then all of it."""
    text = spoken(reply)
    found = [block.text for block in reversed(blocks(text))][:limit]
    return [*found, text] if text.strip() else []
