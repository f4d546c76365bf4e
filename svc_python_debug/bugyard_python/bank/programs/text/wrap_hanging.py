"""Wrap `text` into lines of at most `width` characters, with a hanging indent.

Words are separated by runs of spaces. Every line but the first starts with `indent` spaces,
which count towards the width (`0 <= indent < width`). Each line takes as many words as fit,
joined by one space. A word that does not fit on the current line starts a new one, unless the
current line has no word yet. A word too long for the line that it starts is cut to fill that
line, and its remainder is treated as the next word. Return the lines; a text without words has
none.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def room_on(line_number: int, width: int, indent: int) -> int:
    return width if line_number == 0 else width - indent


def wrap_hanging(text: str, width: int, indent: int) -> list[str]:
    lines: list[str] = []
    current = ""
    for word in text.split():
        if current and len(current) + 1 + len(word) <= room_on(len(lines), width, indent):
            current += " " + word
            continue
        if current:
            lines.append(current)
        current = word
        while len(current) > room_on(len(lines), width, indent):
            cut = room_on(len(lines), width, indent)
            lines.append(current[:cut])
            current = current[cut:]
    if current:
        lines.append(current)
    return lines[:1] + [" " * indent + line for line in lines[1:]]


def make_input(rng: Random) -> tuple[str, int, int]:
    words = ["a", "to", "the", "ship", "order", "parcel", "warehouse", "", "is"]
    width = rng.randint(3, 12)
    return (
        " ".join(rng.choices(words, k=rng.randint(0, 8))),
        width,
        rng.randint(0, min(3, width - 1)),
    )


PROGRAM = Program(
    entry=wrap_hanging,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, "while len(current) >", "if len(current) >"),
        Bug(
            Category.WRONG_VARIABLE,
            "cut = room_on(len(lines), width, indent)",
            "cut = width - indent",
        ),
        Bug(Category.TYPE_ERROR, "text.split()", 'text.split(" ")'),
    ],
)
