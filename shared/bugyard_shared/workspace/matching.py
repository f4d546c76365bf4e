"""Finding the lines that a hunk or an edit means, in a file that may differ a little."""

from collections.abc import Callable, Iterator, Sequence

from rapidfuzz import fuzz, process

from bugyard_shared.text import clip

_COMPARED_CHARS, _MOST_NEAREST_LINES, _LINE_CHARS = 300, 30, 500
_MOST_MATCHES = 1000


def occurrences(text: str, part: str) -> Iterator[int]:
    """Where `part` starts in `text`, overlaps included, up to a number that nobody means."""
    at = -1
    for _ in range(_MOST_MATCHES):
        if (at := text.find(part, at + 1)) < 0:
            return
        yield at


def find_lines(
    lines: Sequence[str], wanted: Sequence[str], trim: Callable[[str], str]
) -> list[int]:
    """Each position at which `wanted` stands in `lines`, when both are trimmed."""
    text, part = ("\n" + "\n".join(map(trim, each)) + "\n" for each in (lines, wanted))
    found, line, counted = [], 0, 0
    for at in occurrences(text, part) if wanted else ():
        line, counted = line + text.count("\n", counted, at), at
        found.append(line)
    return found


def numbered(lines: Sequence[str], start: int, end: int) -> Iterator[str]:
    """Lines `start` up to `end`, from 0, as the tools show them."""
    for at in range(max(start, 0), min(end, len(lines))):
        line = lines[at].rstrip("\r\n")
        cut = f" [{len(line) - _LINE_CHARS:,} more characters]" * (len(line) > _LINE_CHARS)
        yield f"{at + 1:>4}|{clip(line, _LINE_CHARS)}{cut}"


def nearest_text(text: str, wanted: str) -> str:
    """A sentence that shows the lines of `text` that are most like `wanted`."""
    lines, sought = text.split("\n"), wanted.strip().split("\n")[:_MOST_NEAREST_LINES]
    bare = [line.strip()[:_COMPARED_CHARS] for line in lines]
    windows = [" ".join(bare[at : at + len(sought)])[:_COMPARED_CHARS] for at in range(len(bare))]
    query = " ".join(line.strip() for line in sought)[:_COMPARED_CHARS]
    best = process.extractOne(query, windows, scorer=fuzz.ratio)
    at = best[2] if best else 0
    return "The nearest text:\n" + "\n".join(numbered(lines, at - 1, at + len(sought) + 1))
