"""Finding the conditions under which an effect goes with the gaps. It is quick, and rough.

A record's changes under a sample of effects are the fields of one integer, so that a single `sum`
adds them all up.
"""

import math
import sys
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import combinations
from operator import itemgetter, mul
from typing import NamedTuple

from bugyard_sql.auditing.pipelines.fit import Conditions, Fit
from bugyard_sql.authoring.pipelines.kinds import RuleKind
from bugyard_sql.authoring.pipelines.rules import Effect, Rule
from bugyard_sql.authoring.pipelines.sheet import members

_FIELD_BITS, _SAMPLES, _FEWEST_RECORDS, _SUSPECTS = 64, 3, 3, 12
_WIDEST_TRIPLE = 0.12
"""Three conditions that cover a greater share of the records are slow to screen, and rare."""


class _Cover(NamedTuple):
    conditions: Conditions
    pick: Callable[[Sequence[int]], Sequence[int]]
    scales: bytes
    """For each sampled effect, one over the length of what it would add to the totals."""


def _is_signed(kind: RuleKind) -> bool:
    return min(kind.values) < 0


def _samples(kind: RuleKind) -> list[Effect]:
    """Effects that between them resemble all of the kind's. One of either sign stands for all."""
    values = sorted(kind.values)
    spaced = [values[len(values) * (2 * n + 1) // (2 * _SAMPLES)] for n in range(_SAMPLES)]
    return [Effect(kind, v) for v in dict.fromkeys(values[-1:] if _is_signed(kind) else spaced)]


def _packed(fields: Iterable[int]) -> int:
    return sum(field << _FIELD_BITS * position for position, field in enumerate(fields))


def _without_one(conditions: Conditions) -> Iterator[Conditions]:
    return combinations(conditions, len(conditions) - 1)


class Screen:
    def __init__(self, fit: Fit, kinds: Sequence[RuleKind], most_conditions: int) -> None:
        self._fit, self._effects = fit, [effect for kind in kinds for effect in _samples(kind)]
        self._signs = _packed([1 << _FIELD_BITS - 1] * len(self._effects))
        changes = [
            [kind.apply(f["base"], value, f) - f["base"] for kind, value in self._effects]
            for f in fit.records
        ]
        self._changes = list(map(_packed, changes))
        self._squares = [_packed(map(mul, row, row)) for row in changes]
        self._positions = list(range(len(changes)))  # Shared, since covers hold millions.
        self._covers = list(self._every_cover(most_conditions))
        self._around = defaultdict[Conditions, list[_Cover]](list)
        for cover in self._covers:
            for part in (cover.conditions, *_without_one(cover.conditions)):
                self._around[part].append(cover)

    def _every_cover(self, most_conditions: int) -> Iterator[_Cover]:
        sheet = self._fit.sheet
        for size in range(1, most_conditions + 1):
            widest = len(sheet.records) * (_WIDEST_TRIPLE if size > 2 else 1)
            for conditions in combinations(sheet.conditions, size):
                bits = sheet.where(conditions)
                is_apart = len({condition.fact for condition in conditions}) == size
                if is_apart and _FEWEST_RECORDS <= bits.bit_count() <= widest:
                    yield self._cover(conditions, itemgetter(*members(bits))(self._positions))

    def _cover(self, conditions: Conditions, covered: Sequence[int]) -> _Cover:
        pick, count = itemgetter(*covered), len(covered)
        sizes = Counter(pick(self._fit.group)).values()
        clustering = sum(map(mul, sizes, sizes)) - count - count**2 / len(self._fit.gaps)
        sums, squares = (self._unpacked([sum(pick(v))]) for v in (self._changes, self._squares))
        lengths = (sq + clustering * (s / count) ** 2 for s, sq in zip(sums, squares, strict=True))
        scales = array("f", [max(length, 1) ** -0.5 for length in lengths])
        return _Cover(conditions, pick, scales.tobytes())

    def _unpacked(self, numbers: Iterable[int]) -> Sequence[int]:
        signs, size = self._signs, len(self._effects) * _FIELD_BITS // 8
        fields = array(
            "q", b"".join([(n + signs ^ signs).to_bytes(size, "little") for n in numbers])
        )
        if sys.byteorder == "big":
            fields.byteswap()
        return fields

    def leads(self, gaps: Sequence[int], each: int, near: Conditions = ()) -> list[Rule]:
        """The likeliest rules for each sampled effect: of all, or within a condition of `near`."""
        covers = self._near(near) if near else self._covers
        mean = sum(gaps) // len(gaps)
        pulls = list(map(mul, self._changes, [gaps[group] - mean for group in self._fit.group]))
        sums = self._unpacked([sum(cover.pick(pulls)) for cover in covers])
        scales = array("f", b"".join([cover.scales for cover in covers]))
        leads, width = [], len(self._effects)
        for field, (kind, value) in enumerate(self._effects):
            own = scales[field::width]
            scores = list(map(mul, sums[field::width], own))
            ranks = list(map(abs, scores)) if _is_signed(kind) else scores
            for at in nlargest(each, range(len(covers)), key=ranks.__getitem__):
                wanted = value * scores[at] * own[at] if _is_signed(kind) else value
                nearest = min([(abs(other - wanted), other) for other in kind.values])[1]
                leads.append(Rule(Effect(kind, nearest), covers[at].conditions))
        return leads

    def suspects(self) -> list[Conditions]:
        """The conditions whose records are least often in a total that is met."""
        gaps, groups = self._fit.gaps, self._fit.group
        odds = (gaps.count(0) + 1) / (len(gaps) + 1)
        met = [int(not gaps[group]) for group in groups]

        def surprise(cover: _Cover) -> float:
            own = cover.pick(met)
            shortfall = odds - (sum(own) + odds) / (len(own) + 1)
            return shortfall * math.sqrt(min(len(own), len(gaps) // 4))

        return [cover.conditions for cover in nlargest(_SUSPECTS, self._covers, key=surprise)]

    def near(self, conditions: Conditions) -> list[Conditions]:
        """The sets that have one condition more, one fewer or one changed."""
        return [cover.conditions for cover in self._near(conditions)]

    def _near(self, conditions: Conditions) -> list[_Cover]:
        parts = (conditions, *_without_one(conditions))
        return list({id(c): c for part in parts for c in self._around[part]}.values())
