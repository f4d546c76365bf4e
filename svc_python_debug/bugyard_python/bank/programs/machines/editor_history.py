"""Replay edits in a text box with undo and redo.

The text starts empty and all editing happens at its end. A command is `"+"` followed by non-empty
text to type, `"-N"` to erase the last N characters (or all there are), `"undo"`, `"redo"` or
`"save"`.

Each edit is one undo step, except that typing joins the step of the command immediately before it
if that was typing too and did not end with a space. An erase that removes nothing is not an edit.
Any edit forgets what could be redone. Only the latest `depth` steps (1 or more) can be undone.
Undo or redo with nothing to act on leaves the text alone. Return `(texts, text, modified)`: the
text after each undo or redo, and the final text. `modified` tells whether the final text differs
from that at the last save, or from the empty text if there was none.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


class Editor:
    def __init__(self, depth: int) -> None:
        self.depth = depth
        self.text = ""
        self.past: list[str] = []
        self.future: list[str] = []

    def checkpoint(self) -> None:
        self.past.append(self.text)
        self.past = self.past[-self.depth :]
        self.future.clear()

    def insert(self, typed: str, joined: bool) -> None:
        if not joined:
            self.checkpoint()
        self.text += typed

    def erase(self, count: int) -> None:
        count = min(count, len(self.text))
        if count == 0:
            return
        self.checkpoint()
        self.text = self.text[:-count]

    def travel(self, source: list[str], destination: list[str]) -> str:
        if source:
            destination.append(self.text)
            self.text = source.pop()
        return self.text


def continues_word(previous: str) -> bool:
    return previous.startswith("+") and not previous.endswith(" ")


def editor_history(commands: list[str], depth: int) -> tuple[list[str], str, bool]:
    editor = Editor(depth)
    saved = ""
    previous = ""
    texts = []
    for command in commands:
        if command == "undo":
            texts.append(editor.travel(editor.past, editor.future))
        elif command == "redo":
            texts.append(editor.travel(editor.future, editor.past))
        elif command == "save":
            saved = editor.text
        elif command.startswith("+"):
            editor.insert(command[1:], continues_word(previous))
        else:
            editor.erase(int(command[1:]))
        previous = command
    return texts, editor.text, editor.text != saved


def make_input(rng: Random) -> tuple[Any, ...]:
    pool = [
        "+a",
        "+bc",
        "+d ",
        "+e ",
        "-0",
        "-1",
        "-3",
        "undo",
        "undo",
        "undo",
        "redo",
        "redo",
        "save",
    ]
    return rng.choices(pool[:4], k=rng.randint(0, 3)) + rng.choices(
        pool, k=rng.randint(3, 16)
    ), rng.randint(1, 4)


PROGRAM = Program(
    entry=editor_history,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, "        self.future.clear()\n", ""),
        Bug(Category.WRONG_VARIABLE, "self.past[-self.depth :]", "self.past[: self.depth]"),
        Bug(Category.MISSING_EDGE_CASE, "        if count == 0:\n            return\n", ""),
    ],
)
