"""Pair the opening and closing `tags` of sloppy markup.

A tag is `name` (opening), `/name` (closing) or `name/` (self-closing); names are compared in
lower case. A closing tag pairs with the nearest tag of its name that is still open, and every
tag opened since then is abandoned: no longer open, and never paired. A closing tag with no open
tag of its name changes nothing. Return, for each tag, the index of its partner: its own index
if it is self-closing, and None if it is unpaired.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def match_markup_tags(tags: list[str]) -> list[int | None]:
    partners: list[int | None] = [None] * len(tags)
    stack: list[tuple[str, int]] = []
    open_count: dict[str, int] = {}
    for index, tag in enumerate(tags):
        name = tag.strip("/").lower()
        if tag.endswith("/"):
            partners[index] = index
        elif not tag.startswith("/"):
            stack.append((name, index))
            open_count[name] = open_count.get(name, 0) + 1
        elif open_count.get(name, 0) > 0:
            while stack[-1][0] != name:
                open_count[stack.pop()[0]] -= 1
            opener = stack.pop()[1]
            open_count[name] -= 1
            partners[opener] = index
            partners[index] = opener
    return partners


def match_by_searching(tags: list[str]) -> list[int | None]:
    partners: list[int | None] = [None] * len(tags)
    stack: list[int] = []
    for index, tag in enumerate(tags):
        if tag.endswith("/"):
            partners[index] = index
        elif not tag.startswith("/"):
            stack.append(index)
        else:
            depth = len(stack) - 1
            while depth >= 0 and tags[stack[depth]].lower() != tag[1:].lower():
                depth -= 1
            if depth >= 0:
                partners[stack[depth]] = index
                partners[index] = stack[depth]
                stack = stack[:depth]
    return partners


def make_input(rng: Random) -> tuple[list[str]]:
    tags = rng.choices(["p", "b", "B", "li", "b/"], k=rng.randint(0, 4))
    return (
        tags + rng.choices(["p", "b", "/p", "/P", "/b", "/b", "/li", "p/"], k=rng.randint(1, 8)),
    )


def make_large_input(rng: Random) -> tuple[list[str]]:
    pieces = rng.choices(["p", "li"], k=44_000)
    pieces += rng.choices(["b /b", "/td", "/em", "br/"], [16, 1, 1, 1], k=26_000)
    return (" ".join(pieces).split(),)


PROGRAM = Program(
    entry=match_markup_tags,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.WRONG_VARIABLE, "open_count[stack.pop()[0]] -= 1", "stack.pop()"),
        Bug(
            Category.MISSING_EDGE_CASE,
            "open_count.get(name, 0) > 0",
            "name in open_count and stack",
        ),
        Bug(Category.MISSING_EDGE_CASE, 'tag.strip("/").lower()', 'tag.strip("/")'),
    ],
    slow=Slow(match_by_searching, make_large_input),
)
