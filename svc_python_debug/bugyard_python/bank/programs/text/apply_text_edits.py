"""Apply an editor's batch of edits to `text`, and move the cursor with them.

An edit `(start, end, new)` replaces `text[start:end]`; all offsets refer to the original text
and lie within it, with `start <= end`. Edits are taken in order of `(start, end)`, ties in the
order given. An edit that starts before the end of the last applied edit is skipped.

`cursor` is an offset into the original text. Each applied edit with `end <= cursor` shifts it
by the change in length. An applied edit with `start < cursor < end` puts it just after that
edit's new text. Return `(new text, new cursor, number of edits skipped)`.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def usable_edits(edits: list[tuple[int, int, str]]) -> list[tuple[int, int, str]]:
    kept = []
    reached = 0
    for start, end, new in sorted(edits, key=lambda edit: edit[:2]):
        if start >= reached:
            kept.append((start, end, new))
            reached = end
    return kept


def apply_text_edits(
    text: str, edits: list[tuple[int, int, str]], cursor: int
) -> tuple[str, int, int]:
    kept = usable_edits(edits)
    output = ""
    copied = 0
    moved = cursor
    for start, end, new in kept:
        output += text[copied:start] + new
        copied = end
        if end <= cursor:
            moved += len(new) - (end - start)
        elif start < cursor:
            moved = len(output)
    return output + text[copied:], moved, len(edits) - len(kept)


def make_input(rng: Random) -> tuple[str, list[tuple[int, int, str]], int]:
    text = "abcdefghij"[: rng.randint(0, 10)]
    edits = []
    for _ in range(rng.randint(0, 5)):
        start = rng.randint(0, len(text))
        end = min(len(text), start + rng.choice([0, 0, 1, 2, 3, 4]))
        edits.append((start, end, rng.choice(["", "X", "YY", "ZZZ"])))
    return text, edits, rng.randint(0, len(text))


PROGRAM = Program(
    entry=apply_text_edits,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.WRONG_VARIABLE, "if end <= cursor", "if end <= moved"),
        Bug(
            Category.MISSING_EDGE_CASE, "sorted(edits, key=lambda edit: edit[:2])", "sorted(edits)"
        ),
        Bug(Category.WRONG_VARIABLE, "            reached = end", "        reached = end"),
    ],
)
