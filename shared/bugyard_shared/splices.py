"""A text stored as its difference from another, which keeps the banks' files small."""

from collections.abc import Iterable, Sequence

Splice = tuple[int, int, str]
"""A span of the original, and the text that takes its place."""


def splice_between(old: str, new: str) -> Splice:
    start = shared_start(old, new)
    kept = shared_start(old[start:][::-1], new[start:][::-1])
    return start, len(old) - kept, new[start : len(new) - kept]


def shared_start(first: Sequence[str], second: Sequence[str]) -> int:
    """How many characters or lines the two have in common at their start."""
    differences = (at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))


def spliced(original: str, splices: Iterable[Splice]) -> str:
    """The original with all of the splices, which must not overlap."""
    for start, end, text in sorted(splices, reverse=True):
        original = original[:start] + text + original[end:]
    return original
