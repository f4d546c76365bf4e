"""Build the numbered table of contents of a Markdown document.

A heading is a line that starts with one to three `#` and then a space. Its title is the rest,
stripped of spaces; a line with an empty title is no heading. A line that starts with `~~~`
opens or closes a code block, in which nothing is a heading.

Each level has a counter, starting at 0. A heading adds one to its level's counter and resets
the deeper ones to 0. Its number is the counters from level 1 down to its own, joined by dots,
so a skipped level shows as 0. Return `(line number from 1, number, title)` for each heading
whose level is at most `depth`.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def read_heading(line: str) -> tuple[int, str] | None:
    rest = line.lstrip("#")
    level = len(line) - len(rest)
    if not 1 <= level <= 3 or not rest.startswith(" "):
        return None
    title = rest.strip()
    return (level, title) if title else None


def number_headings(lines: list[str], depth: int) -> list[tuple[int, str, str]]:
    counters = [0, 0, 0]
    entries = []
    in_code = False
    for line_number, line in enumerate(lines, start=1):
        if line.startswith("~~~"):
            in_code = not in_code
        heading = read_heading(line)
        if in_code or heading is None:
            continue
        level, title = heading
        counters[level - 1] += 1
        counters[level:] = [0] * (3 - level)
        if level <= depth:
            entries.append((line_number, ".".join(map(str, counters[:level])), title))
    return entries


def make_input(rng: Random) -> tuple[list[str], int]:
    pool = [
        "# Use",
        "# C#",
        "## API",
        "##  Notes ",
        "## Setup",
        "### Flags",
        "### FAQ",
        "#### Deep",
    ]
    pool += ["#tag", "## ", "~~~", "~~~sh", " text"]
    return rng.choices(pool, k=rng.randint(1, 11)), rng.choice([1, 2, 2, 3, 3, 4])


PROGRAM = Program(
    entry=number_headings,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.WRONG_VARIABLE, "        counters[level:] = [0] * (3 - level)\n", ""),
        Bug(Category.MISSING_EDGE_CASE, 'line.lstrip("#")', 'line.strip("#")'),
        Bug(Category.WRONG_RETURN, "(level, title) if title else None", "level, title"),
        Bug(Category.MISSING_EDGE_CASE, 'line.startswith("~~~")', 'line == "~~~"'),
    ],
)
