"""Fitting text into the limits of prompts and messages."""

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
