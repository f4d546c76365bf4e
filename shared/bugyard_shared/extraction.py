"""Finding where an answer may be in a model's reply. Everything here takes linear time."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field

from bugyard_shared.reasoning import without_reasoning

MAX_BLOCKS = 64
_ANSWER_TAG = re.compile(r"^[ \t]*+<(?:answer|code|solution)>|</(?:answer|code|solution)>$", re.M)
# A block that is not quoted is matched too, so that nothing inside it is taken for a quotation.
_QUOTED_FENCE = re.compile(
    r"^ *+(?:(?:(?!>)[^`\n]*+(?=```))?(?P<mark>`{3,9}+|~{3,9}+)(?s:.*?)(?:(?P=mark)|\Z)"
    r"|(?P<quote>(?:> ?+)++) *+(?:```|~~~).*+(?:\n(?: *+>.*+|[ \t]*+$))*+)",
    re.M,
)
_FENCE = re.compile(r"[ \t]*+(?P<mark>`{3,}+|~{3,}+)[ \t]*+(?P<info>[^`]*+)")
_LATE_FENCE = re.compile(r"[^`]*+(?P<mark>`{3,}+)(?P<info>[\w+-]*+)[ \t]*+")
# An escaped line end after the fence shows that the block is inside a JSON string.
_ONE_LINE = re.compile(
    r"[^`]*+```(?!\w*+(?:\\r)?\\n)(?:(?P<info>(?i:python3?|py|sql|sqlite)) +)?(?P<text>.+?)```.*"
)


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
    """The reply without its reasoning, end-of-turn tokens and answer tags, with LF line ends."""
    return untagged(aloud(reply))


def aloud(reply: str) -> str:
    """Like `spoken`, but with its answer tags. Blocks are taken out of their quotations."""
    text = without_reasoning(reply.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
    has_quotation = "\n>" in text or " > ```" in text or text.startswith(">")
    return _QUOTED_FENCE.sub(_unquoted, text) if has_quotation else text


def untagged(text: str) -> str:
    has_tag = "answer>" in text or "code>" in text or "solution>" in text
    return (_ANSWER_TAG.sub("", text) if has_tag else text).strip("\n")


def _unquoted(found: re.Match[str]) -> str:
    if not found["quote"]:
        return found[0]
    depth = min(found["quote"].count(">"), 9)
    return re.sub(rf"(?m)^ *+(?:> ?){{1,{depth}}}", "", found[0])


def blocks(text: str) -> list[Block]:
    """The fenced blocks of `text`, in order. One that never closes runs to the end."""
    return [part for part in parts(text) if isinstance(part, Block)]


def parts(text: str) -> Iterator[Block | str]:
    """The fenced blocks of `text` that are not empty, and the prose between them."""
    prose: list[str] = []
    lines = iter(text.split("\n"))
    for line in lines:
        if ("```" in line or "~~~" in line) and (block := _block_from(line, lines, prose)):
            yield "\n".join(prose)
            prose.clear()
            if block.text.strip():
                yield block
        else:
            prose.append(line)
    yield "\n".join(prose)


def _block_from(line: str, lines: Iterator[str], prose: list[str]) -> Block | None:
    """The block that `line` opens, if it opens one."""
    if fence := _FENCE.fullmatch(line) or _LATE_FENCE.fullmatch(line):
        language = "".join(fence["info"].lower().split()[:1])
        body = _read_until(fence["mark"], _indent(line), lines)
        heading = next(filter(None, map(str.strip, reversed(prose))), "")
        return Block(language, body, fence["info"], line[: fence.start("mark")].strip() or heading)
    if line.count("```") == 2 and (inline := _ONE_LINE.fullmatch(line)):
        return Block((inline["info"] or "").lower(), inline["text"].strip())
    return None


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


def candidates(reply: str, limit: int = MAX_BLOCKS) -> list[str]:
    """The texts that may be a snippet, best first: blocks from last to first, then all of it."""
    text = spoken(reply)
    found = [block.text for block in reversed(blocks(text))][:limit]
    return [*found, text] if text.strip() else []
