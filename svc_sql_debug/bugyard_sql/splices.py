"""A text stored as its difference from another, which keeps the bank's files small."""

from os.path import commonprefix

Splice = tuple[int, str, int]
"""How much of the original's start to keep, what comes next, and how much of its end."""


def splice(original: str, text: str) -> Splice:
    head = len(commonprefix([original, text]))
    tail = len(commonprefix([original[head:][::-1], text[head:][::-1]]))
    return head, text[head : len(text) - tail], tail


def unsplice(original: str, difference: Splice) -> str:
    head, middle, tail = difference
    return original[:head] + middle + original[len(original) - tail :]
