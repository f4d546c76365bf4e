"""A text stored as its difference from another, which keeps the bank's files small."""

Splice = tuple[int, str, int]
"""How much of the original's start to keep, what comes next, and how much of its end."""


def splice(original: str, text: str) -> Splice:
    head = _shared_start(original, text)
    tail = _shared_start(original[head:][::-1], text[head:][::-1])
    return head, text[head : len(text) - tail], tail


def _shared_start(left: str, right: str) -> int:
    differing = (i for i, (a, b) in enumerate(zip(left, right, strict=False)) if a != b)
    return next(differing, min(len(left), len(right)))


def unsplice(original: str, difference: Splice) -> str:
    head, middle, tail = difference
    return original[:head] + middle + original[len(original) - tail :]
