"""Lay out a discussion as indented lines.

Each comment is `(id, parent, score, text)`, with a unique id and no cycles. One whose `parent` is
None, or is not the id of any comment, is top-level, at depth 0. A `text` of None marks a deleted
comment: it is dropped if it has no undeleted comment anywhere below it, and otherwise reads
`[deleted]`.

Each comment is followed by its replies. Siblings come in order of score, highest first, then id,
lowest first. A line is two spaces for each level of depth, then `#id text`. Replies deeper than
`max_depth` get no lines: a comment at exactly that depth ends with ` (+N more)` instead, where N
is the number of undeleted comments anywhere below it, unless N is 0. Return the list of lines.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program

Comment = tuple[int, int | None, int, str | None]


class Thread:
    def __init__(self, comments: list[Comment], max_depth: int) -> None:
        self.max_depth = max_depth
        self.texts = {comment[0]: comment[3] for comment in comments}
        self.replies: dict[int | None, list[int]] = {}
        for number, parent, _, _ in sorted(comments, key=lambda row: (-row[2], row[0])):
            if parent not in self.texts:
                parent = None
            self.replies.setdefault(parent, []).append(number)

    def live_below(self, number: int) -> int:
        total = 0
        for reply in self.replies.get(number, []):
            if self.texts[reply] is not None:
                total += 1
            total += self.live_below(reply)
        return total

    def render(self, number: int, depth: int) -> list[str]:
        text = self.texts[number]
        below = self.live_below(number)
        if text is None:
            if below == 0:
                return []
            text = "[deleted]"
        line = "  " * depth + f"#{number} {text}"
        if depth >= self.max_depth:
            if below > 0:
                line += f" (+{below} more)"
            return [line]
        return [line, *self.render_replies(number, depth + 1)]

    def render_replies(self, parent: int | None, depth: int) -> list[str]:
        lines = []
        for reply in self.replies.get(parent, []):
            lines.extend(self.render(reply, depth))
        return lines


def thread_comments(comments: list[Comment], max_depth: int) -> list[str]:
    thread = Thread(comments, max_depth)
    return thread.render_replies(None, 0)


def make_input(rng: Random) -> tuple[Any, ...]:
    ids = rng.sample(range(12), rng.choice([0, 2, 4, 5, 6, 6, 7, 7, 8]))
    comments = [
        (
            number,
            rng.choice([None, 99, *ids[max(0, at - 2) : at] * 3]),
            rng.randint(-1, 2),
            rng.choice([None, "hi", "ok"]),
        )
        for at, number in enumerate(ids)
    ]
    rng.shuffle(comments)
    return comments, rng.randint(0, 3)


PROGRAM = Program(
    entry=thread_comments,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.RECURSION,
            "                total += 1\n            total += self.live_below(reply)",
            "                total += 1 + self.live_below(reply)",
        ),
        Bug(
            Category.MISSING_EDGE_CASE,
            "            if parent not in self.texts:\n                parent = None\n",
            "",
        ),
        Bug(Category.WRONG_VARIABLE, "if below == 0:", "if number not in self.replies:"),
    ],
)
