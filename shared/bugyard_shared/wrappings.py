"""The code that a reply sets apart: in fences, and also in tags, JSON or a quotation."""

import json
import re
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from bugyard_shared.extraction import MAX_BLOCKS, Block, aloud, blocks, parts, untagged
from bugyard_shared.reasoning import is_quoted

_TAG = re.compile(
    r"<(?=[\w-]{0,20}?(?:answer|code|solution|sql|query|python|pars|fix|final|patch|diff|result))"
    r"([\w-]{1,40}+)(?: [^<>\n]{0,80}+)?>(?:\s{0,9}+<!\[CDATA\[)?"
    r"|<\|(?:begin_of_|start_)(solution|box|response)\|>",
    re.I,
)
_JSON = re.compile(r'(?:^|(?<=[:>.]))[ \t]{0,9}+(?=\[?\s{0,9}+\{\s{0,20}+")|\A(?=")', re.M)
_PROSE_KEY = re.compile(r"(?i)expla|reason|th(?:ink|ought)|note|descr|summary|analy|comment|why")
_QUOTATION = re.compile(r"(?:\A|(?<=\n\n)|(?<=[:.]\n))(?: {0,3}+>.*+\n*+)++")
_IN_QUOTES = re.compile(r'''("""|\'\'\'|``|["'`])(?:(?:python|py|sql)\n)?(.+)\1''', re.S)
_HAS_CODE = re.compile(r"\b(?:def|class|import|lambda|(?i:select))\b|^@@|^\w+ = ", re.M)
# Quick to search for, which spares most replies the patterns above.
_OBJECT, _QUOTED_LINE = re.compile(r'\{\s{0,20}+"'), re.compile(r"\n {0,3}+>")
_LENIENT = json.JSONDecoder(strict=False)  # Models put raw line ends in strings.


class Offered(NamedTuple):
    blocks: list[Block]
    """The last `MAX_BLOCKS`, in order."""
    text: str
    """All that was spoken, for an answer that nothing sets apart."""

    @property
    def texts(self) -> list[str]:
        """Best first: the blocks from last to first, and then all of it."""
        return [*(it.text for it in reversed(self.blocks)), self.text] if self.text.strip() else []


def offered(reply: str) -> Offered:
    """Where a reply may hold its answer."""
    text = aloud(reply)
    found: list[Block] = []
    for part in [*parts(text.replace("```</", "```\n</"))][-8 * MAX_BLOCKS :]:
        if isinstance(part, str):
            found += _in_prose(part)
        else:
            inner = part.text.startswith(("{", "[", "<")) and _in_prose(part.text)
            found += inner or [replace(part, text=untagged(part.text))]
    return Offered(found[-MAX_BLOCKS:], untagged(text))


def answers(reply: str) -> list[str]:
    """The texts that may be the answer, best first."""
    return offered(reply).texts


def _in_prose(text: str) -> list[Block]:
    if not _HAS_CODE.search(text.replace("\\n", "\n")):
        return []
    spans = [*_in_json(text)] or [*_in_tags(text)] or [*_in_quotations(text)]
    return [
        block
        for heading, body in spans[-8 * MAX_BLOCKS :]
        if _HAS_CODE.search(body)
        for block in blocks(body) or [Block("", _trimmed(body), heading=heading)]
    ]


def _trimmed(body: str) -> str:
    """Spaces after an opening tag are not an indent."""
    return textwrap.dedent(body.lstrip(" \t") if body.partition("\n")[0].strip() else body).strip(
        "\n"
    )


def line_before(text: str, position: int) -> str:
    return text[max(position - 200, 0) : position].rstrip().rpartition("\n")[2]


def _in_tags(text: str) -> Iterator[tuple[str, str]]:
    """A tag that never closes runs to the next one."""
    tags = [it for it in [*_TAG.finditer(text)][-MAX_BLOCKS:] if not is_quoted(text, it.start())]
    ends = [*(tag.start() for tag in tags[1:]), len(text)]
    for tag, end in zip(tags, ends, strict=False):
        closing = text.rfind(f"</{tag[1]}>" if tag[1] else "<|", tag.end(), end)
        body = text[tag.end() : end if closing < 0 else closing].rstrip()
        yield line_before(text, tag.start()), body.removesuffix("]]>" * tag[0].endswith("["))


def _in_quotations(text: str) -> Iterator[tuple[str, str]]:
    quotations = [*_QUOTATION.finditer(text)] if _QUOTED_LINE.search(f"\n{text}") else []
    for quotation in quotations[-MAX_BLOCKS:]:
        yield line_before(text, quotation.start()), "\n" + re.sub(r"(?m)^ *+> ?", "", quotation[0])
    if (quoted := _IN_QUOTES.fullmatch(text.strip())) and quoted[1] not in quoted[2]:
        yield "", quoted[2]


def _in_json(text: str) -> Iterator[tuple[str, str]]:
    if not (text.startswith('"') or _OBJECT.search(text)):
        return
    position = 0
    for _ in range(MAX_BLOCKS):
        if not (start := _JSON.search(text, position)):
            return
        try:
            value, position = _LENIENT.raw_decode(text, start.end())
            yield from [*_strings(value, "")]
        except ValueError as error:
            position = max(getattr(error, "pos", 0), start.end() + 1)
        except RecursionError:
            return


def _strings(value: Any, key: str) -> Iterator[tuple[str, str]]:
    """Each string with its key, unless that names prose. A list of strings is a text's lines."""
    if isinstance(value, str):
        yield key, value.replace("\r\n", "\n")
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from () if _PROSE_KEY.search(name) else _strings(item, name)
    elif isinstance(value, list) and all(isinstance(item, str) for item in value):
        yield key, "\n".join(value)
    elif isinstance(value, list):
        for item in value:
            yield from _strings(item, key)
