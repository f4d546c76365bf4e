"""Group an edit script into the hunks of a unified diff.

`script` has one character per line: `=` (in both files), `-` (only in the old file) or `+`
(only in the new file). A hunk shows changed lines with up to `context` (0 or more) unchanged
lines on each side. Two changes with at most `2 * context` unchanged lines between them share a
hunk.

Return `(header, body)` for each hunk, in order. The body is the hunk's part of the script. The
header is `@@ -OLD +NEW @@`, where each side is `start,count`: the number (from 1) of the hunk's
first line in that file, and how many lines of that file the hunk holds. A count of 1 is written
as `start` alone. With a count of 0, `start` is the number of lines of that file before the
hunk.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def change_groups(script: str, context: int) -> list[tuple[int, int]]:
    groups: list[tuple[int, int]] = []
    for index, mark in enumerate(script):
        if mark == "=":
            continue
        if groups and index - groups[-1][1] <= 2 * context:
            groups[-1] = (groups[-1][0], index + 1)
        else:
            groups.append((index, index + 1))
    return groups


def count_lines(part: str, own_mark: str) -> int:
    return part.count("=") + part.count(own_mark)


def describe_side(before: str, body: str, own_mark: str) -> str:
    skipped = count_lines(before, own_mark)
    count = count_lines(body, own_mark)
    if count == 0:
        return f"{skipped},0"
    if count == 1:
        return str(skipped + 1)
    return f"{skipped + 1},{count}"


def diff_hunks(script: str, context: int) -> list[tuple[str, str]]:
    hunks = []
    for first, stop in change_groups(script, context):
        start = max(0, first - context)
        body = script[start : stop + context]
        old = describe_side(script[:start], body, "-")
        new = describe_side(script[:start], body, "+")
        hunks.append((f"@@ -{old} +{new} @@", body))
    return hunks


def make_input(rng: Random) -> tuple[str, int]:
    return "".join(rng.choices("=====+-", k=rng.randint(0, 20))), rng.choice([0, 0, 1, 1, 2, 3])


PROGRAM = Program(
    entry=diff_hunks,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, "max(0, first - context)", "first - context"),
        Bug(Category.MISSING_EDGE_CASE, '    if count == 0:\n        return f"{skipped},0"\n', ""),
        Bug(
            Category.WRONG_VARIABLE,
            "skipped = count_lines(before, own_mark)",
            "skipped = len(before)",
        ),
        Bug(Category.WRONG_VARIABLE, "index - groups[-1][1]", "index - groups[-1][0]"),
    ],
)
