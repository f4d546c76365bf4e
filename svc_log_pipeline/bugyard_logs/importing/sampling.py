"""Choosing the lines that a prompt shows, so that they settle the hidden ones."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from bugyard_logs.bank.problem import Case
from bugyard_logs.importing.labels import Entry
from bugyard_logs.importing.spellings import spelling
from bugyard_logs.prompts import worked_example
from bugyard_shared.seeding import rng_for

_SPARE_LINES = 24
_MIN_EXAMPLES = 6
_MOST_SET_ASIDE = 0.2
_SHORT_VALUE = 60
_FEW_WORDS = 8
Traits = frozenset[Hashable]
Drift = tuple[str, str, str]


@dataclass(frozen=True)
class Selection:
    sample: list[Entry]
    spare: list[Entry]
    hidden: list[Entry]
    unsettled: list[Entry]
    """Laid out in a way that no line of the sample is."""
    set_aside: bool
    """Whether the unsettled lines were few enough to be kept out of the hidden ones."""


def select(entries: Sequence[Entry], copied: Sequence[str], room: int) -> Selection:
    """Split distinct entries, at least two, with worked examples that take up to `room`."""
    drifts = _drifts(entries)
    layouts = {e.number: frozenset(_layout(e, copied)) | drifts[e.number] for e in entries}
    scored = _kept_for_scoring(drifts, copied)
    details = {entry.number: frozenset(_details(entry)) for entry in entries}
    sample = _cover([e for e in entries if e.number not in scored], layouts, details, room)
    shown = frozenset().union(*(layouts[entry.number] for entry in sample))
    rest = [entry for entry in entries if entry not in sample]
    unsettled = [entry for entry in rest if not layouts[entry.number] <= shown]
    set_aside = len(unsettled) <= _MOST_SET_ASIDE * len(rest)
    if set_aside:
        rest = [entry for entry in rest if layouts[entry.number] <= shown]
    free = [entry for entry in rest if entry.number not in scored]
    spare = _cover(free, layouts, details, room * 3, min(_SPARE_LINES, len(rest) // 10))
    hidden = [entry for entry in rest if entry not in spare]
    return Selection(sample, spare, hidden, unsettled, set_aside)


def _drifts(entries: Sequence[Entry]) -> dict[int, frozenset[Drift]]:
    """How each line spells the values that it does not hold as they are labelled."""
    texts = [[(k, it) for k, it in e.labels.items() if isinstance(it, str)] for e in entries]
    distinct = Counter(column for column, _ in {pair for pairs in texts for pair in pairs})
    return {
        entry.number: frozenset(
            # No rule turns one word into another, so each of a few words needs its own example.
            (column, how, value * (how == "other" and distinct[column] <= _FEW_WORDS))
            for column, value in pairs
            if (how := spelling(value, entry.line)) != "verbatim"
        )
        for entry, pairs in zip(entries, texts, strict=True)
    }


def _kept_for_scoring(drifts: dict[int, frozenset[Drift]], copied: Sequence[str]) -> set[int]:
    """Every second line of each drift, so that examples cannot use up what the problem is about."""
    groups = defaultdict[frozenset[Drift], list[int]](list)
    for number, found in drifts.items():
        if any(column in copied for column, _, _ in found):
            groups[found].append(number)
    return {number for numbers in groups.values() for number in numbers[1::2]}


def _cover(
    entries: Sequence[Entry],
    layouts: dict[int, Traits],
    details: dict[int, Traits],
    room: int,
    count: int | None = None,
) -> list[Entry]:
    """Greedily, the entries that show the most common layouts not yet shown, and then details."""
    unseen_layouts = Counter(trait for entry in entries for trait in layouts[entry.number])
    unseen_details = Counter(trait for entry in entries for trait in details[entry.number])
    sizes = {e.number: len(worked_example(Case(e.line, e.labels))) + 1 for e in entries}

    def gain(entry: Entry) -> tuple[float, float]:
        new_layouts = sum(unseen_layouts[trait] for trait in layouts[entry.number])
        new_details = sum(unseen_details[trait] for trait in details[entry.number])
        return new_layouts / sizes[entry.number], new_details / sizes[entry.number]

    chosen: list[Entry] = []
    left = list(entries)
    while len(chosen) < (max(len(entries) // 3, 1) if count is None else count):
        left = [entry for entry in left if sizes[entry.number] <= room or not chosen]
        best = max(left, key=gain, default=None)
        if best is None or (count is None and len(chosen) >= _MIN_EXAMPLES and not any(gain(best))):
            break
        chosen.append(best)
        left.remove(best)
        room -= sizes[best.number]
        for trait in layouts[best.number] | details[best.number]:
            del unseen_layouts[trait], unseen_details[trait]
    return chosen


def _layout(entry: Entry, copied: Sequence[str]) -> Iterator[Hashable]:
    """What a parser cannot guess: each value's type, and what lies between the values."""
    yield tuple(entry.labels)
    yield "\n" in entry.line
    for column, value in entry.labels.items():
        yield column, "empty" if value == "" else type(value).__name__
    before, value, position = "", "", 0
    for start, end, column in _spans(entry, copied):
        gap = entry.line[position:start]
        yield before, column, _shape(gap)
        if before and gap:
            yield before, "holds the separator after it", gap[0] in value, gap in value
        value = entry.line[start:end]
        if before and gap.strip():
            yield column, "holds the separator before it", gap.strip() in value
        before, position = column, end
    yield before, "last", _shape(entry.line[position:].rstrip())


def _spans(entry: Entry, copied: Sequence[str]) -> list[tuple[int, int, str]]:
    """Where the copied values are, taking the columns to be in the line's order where they can."""
    spans, position = [], 0
    for column in copied:
        if isinstance(value := entry.labels.get(column), str) and value and value in entry.line:
            start = entry.line.find(value, position)
            start = start if start >= 0 else entry.line.find(value)
            position = start + len(value)
            spans.append((start, position, column))
    return sorted(spans)


def _shape(gap: str) -> str:
    """A separator, with any unlabelled text inside it reduced to a mark."""
    return re.sub(r"(?s)\w(?:.*\w)?", "w", re.sub(r"  +", "  ", gap))


def _details(entry: Entry) -> Iterator[Hashable]:
    """What may trip a parser that was written from too few lines."""
    yield "ends in a space", entry.line[-1].isspace()
    for column, value in entry.labels.items():
        if isinstance(value, str):
            yield column, "digits", value.isdigit(), "letters", value.isalpha()
            yield column, "starts with", _kind(value[:1])
            if len(value) <= _SHORT_VALUE:
                yield from ((column, "has", _kind(character)) for character in value)


def _kind(character: str) -> str:
    return "0" if character.isdigit() else "a" if character.isalpha() else character


def damaged(entries: Sequence[Entry], count: int, taken: set[str]) -> list[dict[str, Any]]:
    """Lines that are cut, headless or garbled, and that are not in `taken` nor added twice."""
    rng, lines = rng_for("damage", entries[0].line, count), list[str]()
    while len(lines) < count:
        line = rng.choice(entries).line
        cut = rng.randint(1, max(len(line) // 3, 1))
        noise = "".join(rng.choices("#?~^%\ufffd", k=6))
        line = (line[:cut], line[cut:], noise + line[:cut][::-1])[len(lines) % 3]
        line = line if line not in taken else noise + line
        if line not in taken:
            taken.add(line)
            lines.append(line)
    return [{"line": line, "expected": None} for line in lines]
