"""Put square brackets around the search terms found in `text`.

Matching ignores case (all is ASCII), needs no word boundary, and finds every occurrence,
overlapping ones too. Empty terms are ignored. Occurrences that overlap or touch share one pair
of brackets. Return `(marked, pairs)`: the text in its original case with the brackets added,
and the number of pairs.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def find_spans(text: str, terms: list[str]) -> list[tuple[int, int]]:
    folded = text.lower()
    spans = []
    for term in terms:
        if not term:
            continue
        start = folded.find(term.lower())
        while start != -1:
            spans.append((start, start + len(term)))
            start = folded.find(term.lower(), start + 1)
    return sorted(spans)


def highlight_terms(text: str, terms: list[str]) -> tuple[str, int]:
    merged: list[list[int]] = []
    for start, end in find_spans(text, terms):
        if merged and start <= merged[-1][1]:
            merged[-1][1] = max(merged[-1][1], end)
        else:
            merged.append([start, end])
    marked = ""
    done = 0
    for start, end in merged:
        marked += text[done:start] + "[" + text[start:end] + "]"
        done = end
    return marked + text[done:], len(merged)


def make_input(rng: Random) -> tuple[str, list[str]]:
    words = rng.choices(["banana", "Banana", "ANANAS", "band", "an", "cab"], k=rng.randint(0, 4))
    terms = ["ana", "ANA", "anan", "ban", "Band", "n", "", "a", "cab", "na b", "nas"]
    return " ".join(words), rng.sample(terms, rng.randint(0, 4))


PROGRAM = Program(
    entry=highlight_terms,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, "max(merged[-1][1], end)", "end"),
        Bug(Category.WRONG_RETURN, "return sorted(spans)", "return spans"),
        Bug(Category.MISSING_EDGE_CASE, "        if not term:\n            continue\n", ""),
        Bug(Category.OFF_BY_ONE, "start + 1)", "start + len(term))"),
    ],
)
