"""Finding the cases that tell a reference from its near misses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from bugyard_shared.contract import Verdict
from bugyard_shared.seeding import stable_hash
from bugyard_sql.authoring import ties
from bugyard_sql.authoring.syntax import Node
from bugyard_sql.bank.data.layout import Layout
from bugyard_sql.bank.problem import Case
from bugyard_sql.grading.rows import Expected, same_bag
from bugyard_sql.grading.running import MAX_STEPS, Bench, Result, Trial, expectation, trial_for

Kills = frozenset[int]
"""The positions of the cases on which a query is wrong."""
_Lives = dict[Kills, int]
"""How many of the chosen cases kill each mutant."""
_BATCH = 40


@dataclass(frozen=True)
class Reference:
    sql: str
    columns: Sequence[str]
    tie_broken: Sequence[str] = ()
    second_opinions: Sequence[str] = ()
    one_more: Sequence[str] = ()

    @classmethod
    def of(cls, sql: str, tree: Node, columns: Sequence[str], layout: Layout) -> "Reference":
        opinions = ties.second_opinions(tree, len(columns), layout)
        return cls(sql, columns, ties.tie_broken(tree, len(columns)), opinions, ties.one_more(tree))

    async def expect(
        self, bench: Bench, cases: Sequence[Case], steps: int = MAX_STEPS
    ) -> list[Expected | None]:
        """What each case expects, or None where the reference has no single right result."""
        texts = [self.sql, *self.tie_broken, *self.second_opinions, *self.one_more]
        attempts = await bench.run(texts, [Trial(case, steps, gate=True) for case in cases])
        flipped = [Trial(c._replace(reverse=not c.reverse), steps, gate=True) for c in cases]
        attempts += await bench.run([self.sql], flipped)
        return [
            self._settle(*results) for results in zip(*(a.results for a in attempts), strict=True)
        ]

    def _settle(self, own: Result, *others: Result) -> Expected | None:
        *rest, flipped = others
        expected = expectation(own, rest[: len(self.tie_broken)])
        if expected is None or not flipped.meets(expected):
            return None
        longer = rest.pop().rows if self.one_more else ()
        if len(longer) > len(own.rows) > 0 and longer[-1] == longer[-2]:
            return None
        opinions = [result for result in rest if result.failure is not Verdict.SYNTAX_ERROR]
        return expected if all(same_bag(own.rows, result.rows) for result in opinions) else None


@dataclass(frozen=True)
class Survey:
    """Cases with what they expect."""

    bench: Bench
    cases: Sequence[Case]
    expected: Sequence[Expected]

    async def kills(
        self, queries: Sequence[str], among: Iterable[int] | None = None
    ) -> list[Kills | None]:
        """Where each query is wrong, or None for one that SQLite will not run."""
        positions = list(range(len(self.cases)) if among is None else among)
        trials = [trial_for(self.cases[i], self.expected[i]) for i in positions]
        found: list[Kills | None] = []
        for start in range(0, len(queries), _BATCH):
            for attempt in await self.bench.run(queries[start : start + _BATCH], trials):
                pairs = zip(positions, attempt.results, strict=True)
                wrong = frozenset(i for i, result in pairs if not result.meets(self.expected[i]))
                runs = attempt.results[0].failure in (None, Verdict.TIMEOUT)
                found.append(wrong if runs else None)
        return found

    def choose(
        self,
        among: Sequence[int],
        mutants: Iterable[Kills],
        size: range,
        *,
        broken: Kills = frozenset(),
        start: Sequence[int] = (),
        unlike: Sequence[int] = (),
    ) -> list[int]:
        """Few cases that kill every mutant that any of them can, and `broken` most of all.

        They differ in their rows, from each other and from those of `unlike`, as far as they can.
        """
        chosen = list(start)
        lives = {kills: len(kills.intersection(start)) for kills in mutants if kills & {*among}}
        left = [i for i in among if i not in chosen]
        while left and len(chosen) < (size.stop if 0 in lives.values() else size.start):
            best = max(left, key=lambda i: self._worth(i, chosen, unlike, lives, broken))
            left.remove(best)
            chosen.append(best)
            lives.update({kills: lives[kills] + 1 for kills in lives if best in kills})
        return chosen

    def _worth(
        self, case: int, chosen: list[int], unlike: Sequence[int], lives: _Lives, broken: Kills
    ) -> tuple[float, ...]:
        hits = [times for kills, times in lives.items() if case in kills]
        urgent = case in broken and 2 * len(broken.intersection(chosen)) <= len(chosen)
        fresh = all(self._digests[case] != self._digests[i] for i in (*chosen, *unlike))
        unused = all(self.cases[case].database != self.cases[i].database for i in chosen)
        again = sum(2.0**-times for times in hits) + 2 * (case in broken)
        return urgent, 0 in hits, fresh, hits.count(0), unused, again

    @cached_property
    def _digests(self) -> list[int]:
        return [stable_hash(sorted(map(repr, expected.rows))) for expected in self.expected]
