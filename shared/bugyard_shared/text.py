"""Fitting text into the limits of prompts and messages."""

import io
import re


def clip(text: str, limit: int) -> str:
    """`text`, cut to `limit` characters with a mark where it was cut."""
    return text if len(text) <= limit else text[: max(limit - 1, 0)] + "…"


def fenced(text: str, language: str = "") -> str:
    """`text` as a Markdown code block that no backticks inside it can close."""
    longest = max(map(len, re.findall(r"`+", text)), default=0)
    fence = "`" * max(3, longest + 1)
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def printable(text: str) -> str:
    """`text` on one line, with whatever a terminal would act on written as an escape."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def encodable(text: str) -> str:
    """`text` with each lone surrogate, which UTF-8 cannot carry, as a question mark."""
    return text.encode(errors="replace").decode()


def abridge(text: str, limit: int) -> str:
    """`text` within `limit` characters: its start and its end, around a note of what was cut."""
    if len(text) <= limit:
        return text
    kept = limit - 60
    head, tail = text[: kept * 2 // 3], text[len(text) - kept // 3 :]
    return f"{head}\n[… {len(text) - len(head) - len(tail):,} characters cut …]\n{tail}"


def lines_of(text: str) -> list[str]:
    """The lines, with their ends. As in an editor and in Python, only LF ends one."""
    return io.StringIO(text, newline="\n").readlines()


def count_of(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
