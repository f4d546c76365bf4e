"""Keep a table of past searches and suggest completions from it.

Each operation is `(action, text)`, and text may be empty. `"add"` raises the count of the word
`text` by one. `"forget"` drops that exact word, whatever its count, and leaves other words alone;
an unknown word is ignored. `"suggest"` finds the stored words that start with `text`, `text`
itself included, and gives at most `limit` of them, by highest count and then alphabetically.
Return one list of words for each `"suggest"`.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


class Trie:
    def __init__(self) -> None:
        self.count = 0
        self.children: dict[str, Trie] = {}

    def add(self, word: str) -> None:
        if not word:
            self.count += 1
            return
        if word[0] not in self.children:
            self.children[word[0]] = Trie()
        self.children[word[0]].add(word[1:])

    def forget(self, word: str) -> bool:
        if not word:
            self.count = 0
        elif word[0] in self.children and self.children[word[0]].forget(word[1:]):
            del self.children[word[0]]
        return self.count == 0 and not self.children

    def words(self, prefix: str) -> list[tuple[int, str]]:
        found = [(-self.count, prefix)] if self.count > 0 else []
        for letter, child in self.children.items():
            found.extend(child.words(prefix + letter))
        return found


def suggest(root: Trie, prefix: str, limit: int) -> list[str]:
    node = root
    for letter in prefix:
        if letter not in node.children:
            return []
        node = node.children[letter]
    ranked = sorted(node.words(prefix))
    return [word for _, word in ranked[:limit]]


def search_suggestions(operations: list[tuple[str, str]], limit: int) -> list[list[str]]:
    root = Trie()
    answers = []
    for action, text in operations:
        if action == "add":
            root.add(text)
        elif action == "forget":
            root.forget(text)
        else:
            answers.append(suggest(root, text, limit))
    return answers


def make_input(rng: Random) -> tuple[Any, ...]:
    words = rng.sample(["", "a", "an", "ant", "and", "at", "b", "be"], 4)
    operations = [("add", rng.choice(words)) for _ in range(rng.randint(2, 5))]
    operations += [
        (rng.choice(["add", "forget", "forget", "suggest"]), rng.choice(words))
        for _ in range(rng.randint(1, 4))
    ]
    return [*operations, ("suggest", rng.choice(["", "", "a", "a", "an"]))], rng.randint(1, 4)


PROGRAM = Program(
    entry=search_suggestions,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.WRONG_RETURN,
            "return self.count == 0 and not self.children",
            "return self.count == 0",
        ),
        Bug(
            Category.RECURSION, "child.words(prefix + letter)", "child.words(prefix[-1:] + letter)"
        ),
        Bug(Category.MISSING_EDGE_CASE, "            return []\n", "            break\n"),
    ],
)
