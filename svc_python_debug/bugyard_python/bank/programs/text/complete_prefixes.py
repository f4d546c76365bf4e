"""Answer a batch of autocomplete requests.

`words` and `prefixes` are ASCII and are compared in lower case; words that are equal in lower
case are one word. For each prefix return `(count, completion)`: how many words start with it (a
word starts with itself, and with the empty prefix), and the longest text, in lower case, that
all those words start with. With no such word the answer is `(0, None)`.
"""

from bisect import bisect_left
from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def shared_start(first: str, second: str) -> str:
    size = 0
    while size < min(len(first), len(second)) and first[size] == second[size]:
        size += 1
    return first[:size]


def complete_prefixes(words: list[str], prefixes: list[str]) -> list[tuple[int, str | None]]:
    ordered = sorted({word.lower() for word in words})
    answers: list[tuple[int, str | None]] = []
    for prefix in prefixes:
        typed = prefix.lower()
        low = bisect_left(ordered, typed)
        high = bisect_left(ordered, typed + "\x7f")
        if low == high:
            answers.append((0, None))
        else:
            answers.append((high - low, shared_start(ordered[low], ordered[high - 1])))
    return answers


def complete_by_scanning(words: list[str], prefixes: list[str]) -> list[tuple[int, str | None]]:
    known = sorted({word.lower() for word in words})
    answers = []
    for prefix in prefixes:
        count = 0
        completion = None
        for word in known:
            if word.startswith(prefix.lower()):
                count += 1
                completion = word if completion is None else shared_start(completion, word)
        answers.append((count, completion))
    return answers


def make_input(rng: Random) -> tuple[list[str], list[str]]:
    pool = ["stash", "Stash", "status", "stat", "stage", "show", "Push", "pull", "push", "size"]
    prefixes = [rng.choice(pool)[: rng.randint(0, 5)] for _ in range(rng.randint(1, 4))]
    return rng.choices(pool, k=rng.randint(0, 8)), prefixes


def make_large_input(rng: Random) -> tuple[list[str], list[str]]:
    words = ["get" + "".join(rng.choices("abcd", k=9)) for _ in range(40_000)]
    return words, [rng.choice(words)[: rng.choice([1, 2, 3, 11])] for _ in range(52_000)]


PROGRAM = Program(
    entry=complete_prefixes,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.TYPE_ERROR,
            "{word.lower() for word in words}",
            "word.lower() for word in words",
        ),
        Bug(Category.WRONG_VARIABLE, "bisect_left(ordered, typed)", "bisect_left(ordered, prefix)"),
        Bug(Category.WRONG_RETURN, "return first[:size]", "return first[: size + 1]"),
    ],
    slow=Slow(complete_by_scanning, make_large_input),
)
