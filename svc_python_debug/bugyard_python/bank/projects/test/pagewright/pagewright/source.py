import re
from collections.abc import Iterator
from itertools import groupby

from .model import Block, Break, Col, Head, Items, Para, Pre, Table, Toc


def chunks(src: str) -> Iterator[list[str]]:
    for full, g in groupby(map(str.rstrip, src.split("\n")), bool):
        if full:
            yield list(g)


def fields(ln: str) -> tuple[str, ...]:
    return tuple(s.strip() for s in ln[1:].removesuffix("|").split("|"))


def column(s: str) -> Col:
    if not s.endswith(":"):
        return Col()
    return Col("center" if s.startswith(":") else "right")


def table(ls: list[str], label: str | None) -> Table:
    caption = " ".join(ln for ln in ls if not ln.startswith("|"))
    rows = tuple(fields(ln) for ln in ls if ln.startswith("|"))
    if len(rows) > 1 and all(re.fullmatch(r":?-+:?", s) for s in rows[1]):
        return Table(rows[2:], tuple(map(column, rows[1])), rows[0], caption, label)
    return Table(rows, caption=caption, label=label)


def bullets(ls: list[str], tag: str) -> tuple[str, ...]:
    out: list[str] = []
    for ln in ls:
        if m := re.match(tag, ln):
            out.append(ln[m.end() :])
        else:
            out[-1] += " " + ln.lstrip()
    return tuple(out)


def block(ls: list[str], label: str | None) -> Block:
    text = " ".join(map(str.lstrip, ls))
    if all(ln.startswith("    ") for ln in ls):
        return Pre("\n".join(ln[4:] for ln in ls), label)
    if text == "---":
        return Break()
    if text == "[toc]":
        return Toc()
    if m := re.match(r"(#{1,3}) ", text):
        return Head(text[m.end() :], len(m[1]), label)
    if ls[0].startswith("|"):
        return table(ls, label)
    if ls[0].startswith("- "):
        return Items(bullets(ls, "- "))
    if m := re.match(r"(\d+)\. ", ls[0]):
        return Items(bullets(ls, r"\d+\. "), int(m[1]))
    return Para(text, label=label)


def read(src: str) -> Iterator[Block]:
    for ls in chunks(src):
        if len(ls) > 1 and (m := re.fullmatch(r"@(\S+)", ls[0])):
            yield block(ls[1:], m[1])
        else:
            yield block(ls, None)
