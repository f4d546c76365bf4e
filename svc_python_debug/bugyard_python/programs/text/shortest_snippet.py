"""Find the shortest run of `words` that holds every word of `query`.

Words are compared in lower case, and repeats in the query count once. Return `(start, stop)`,
so that `words[start:stop]` is the run; of equally short runs, the earliest. Return None if the
query is empty or no run holds all its words.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def shortest_snippet(words: list[str], query: list[str]) -> tuple[int, int] | None:
    wanted = {word.lower() for word in query}
    if not wanted:
        return None
    inside: dict[str, int] = {}
    best = None
    start = 0
    for index, word in enumerate(words):
        term = word.lower()
        if term in wanted:
            inside[term] = inside.get(term, 0) + 1
        while len(inside) == len(wanted):
            if best is None or index + 1 - start < best[1] - best[0]:
                best = (start, index + 1)
            leaving = words[start].lower()
            start += 1
            if inside.get(leaving, 0) > 1:
                inside[leaving] -= 1
            else:
                inside.pop(leaving, None)
    return best


def snippet_from_each_start(words: list[str], query: list[str]) -> tuple[int, int] | None:
    if not query:
        return None
    best = None
    for start in range(len(words)):
        missing = {word.lower() for word in query}
        stop = start
        while missing and stop < len(words):
            missing.discard(words[stop].lower())
            stop += 1
        if not missing and (best is None or stop - start < best[1] - best[0]):
            best = (start, stop)
    return best


def make_input(rng: Random) -> tuple[list[str], list[str]]:
    pool = ["red", "Red", "tea", "TEA", "cup", "of", "hot"]
    return rng.choices(pool, k=rng.randint(2, 13)), rng.choices(
        pool, k=rng.choice([0, 1, 2, 2, 2, 3, 3, 4])
    )


def make_large_input(rng: Random) -> tuple[list[str], list[str]]:
    words = [f"w{rng.randrange(60)}" for _ in range(9000)]
    words[rng.randint(1500, 2000)] = "rare"
    words[rng.randint(7000, 7500)] = "scarce"
    return words, ["rare", "scarce", "w1", "w2", "w3"]


PROGRAM = Program(
    entry=shortest_snippet,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.TYPE_ERROR,
            "{word.lower() for word in query}",
            "[word.lower() for word in query]",
        ),
        Bug(Category.WRONG_VARIABLE, "words[start].lower()", "words[start]"),
        Bug(Category.MISSING_EDGE_CASE, "    if not wanted:\n        return None\n", ""),
    ],
    slow=Slow(snippet_from_each_start, make_large_input),
)
