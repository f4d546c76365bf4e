"""Running edited copies of our own programs, in this process, on a pool of generated cases."""

import re
import signal
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from operator import length_hint
from types import ModuleType
from typing import Any

from bugyard_python.bank.cases import Case
from bugyard_python.bank.sources import Source, outcome_of
from bugyard_python.runtime.values import Outcome, canonical, changes_to, encode, matches, raised

DRAWS = 640
RUNAWAY: Outcome = {"raised": "a runaway"}
_VISIBLE_EVERY = 4
_BLOCK_HEAD = re.compile(r"^( *)(?:while|for|def) .*:$", re.M)
_SLICED_DICT = re.compile(r"slice\(|unhashable type: 'slice'")
_SPARE_TICKS, _TICKS_PER_REFERENCE_TICK = 500, 4
# Ticks miss work that is done in C, such as squaring a number over and over.
_BACKSTOP_CPU_SECONDS = 0.2


class Pool:
    """A program's distinct cases by draw, split for good into visible and hidden ones."""

    def __init__(self, source: Source, draws: Iterable[int] = range(DRAWS)) -> None:
        self.name, self.any_order = source.name, source.program.any_order
        distinct: dict[str, tuple[int, Case]] = {}
        for draw in draws:
            case = source.case(draw)
            distinct.setdefault(canonical(encode(case.arguments)), (draw, case))
        self.cases = dict(distinct.values())
        # The smallest inputs are the edge cases and have few twins, so scoring gets them.
        edges = set(sorted(self.cases, key=self.size)[:2])
        self.visible = [n for n in self.cases if n % _VISIBLE_EVERY == 0 and n not in edges]
        self.hidden = [n for n in self.cases if n % _VISIBLE_EVERY or n in edges]
        self._answers: dict[int, str] = {}
        self.ticks = 1 << 30
        listings = filter(None, [source.listing(), source.slow_listing()])
        most = max(Variant(listing, self).most_ticks(self.hidden[:100]) for listing in listings)
        self.ticks = _SPARE_TICKS + _TICKS_PER_REFERENCE_TICK * most

    def size(self, draw: int) -> int:
        return len(self.cases[draw].packed)

    def answer(self, draw: int) -> str:
        """Text that is the same for cases that one constant would pass."""
        if draw not in self._answers:
            self._answers[draw] = canonical(self.cases[draw].expected, any_order=self.any_order)
        return self._answers[draw]


class Variant:
    """One listing and its outcomes so far. A count of loop turns and calls stops runaways."""

    def __init__(self, listing: str, pool: Pool) -> None:
        """Raises SyntaxError if the listing does not compile."""
        self.pool = pool
        self.outcomes: dict[int, Outcome] = {}
        self._wrong: dict[int, bool] = {}
        self._arguments: tuple[Any, ...] = ()
        self.spoiled: set[int] = set()
        """The draws whose result is right, but whose arguments it changes."""
        self._ticks_used = 0
        with warnings.catch_warnings(action="ignore"):
            self._code = compile(_BLOCK_HEAD.sub(r"\g<0>\n\1    _tick()", listing), "", "exec")
        self.restart()

    def restart(self) -> None:
        """Forget the outcomes, and any state that the program keeps between calls."""
        module = sys.modules["_trial"] = ModuleType("_trial")
        self._namespace = vars(module)
        self._namespace["_tick"] = iter(range(self.pool.ticks)).__next__
        exec(self._code, self._namespace)
        self._function: Callable[..., Any] = self._namespace[self.pool.name]
        self.outcomes.clear()
        self._wrong.clear()

    def fails(self, draw: int) -> bool:
        if draw not in self._wrong:
            case = self.pool.cases[draw]
            outcome = self.outcomes[draw] = self._run(case)
            self._wrong[draw] = not matches(outcome, case.expected, any_order=self.pool.any_order)
            if not (self._wrong[draw] or raised(outcome)):
                self.spoiled |= {draw} if changes_to(self._arguments, case.packed) else set()
        return self._wrong[draw]

    def failures(self, draws: Iterable[int]) -> Iterator[int]:
        """The draws that it gets wrong, as far as the first that it runs away on."""
        for draw in draws:
            if self.fails(draw):
                yield draw
                if self.outcomes[draw] is RUNAWAY:
                    return

    @property
    def ran_away(self) -> bool:
        return any(outcome is RUNAWAY for outcome in self.outcomes.values())

    def most_ticks(self, draws: Iterable[int]) -> int:
        for draw in draws:
            self.fails(draw)
        return self._ticks_used

    def _call(self, *arguments: Any) -> Any:
        self._arguments = arguments
        try:
            return self._function(*arguments)
        except (KeyError, TypeError) as error:
            # Slicing a dict raises one or the other, by Python version, so it makes no problem.
            if _SLICED_DICT.match(str(error)):
                raise TimeoutError from error
            raise

    def _run(self, case: Case) -> Outcome:
        ticks = iter(range(self.pool.ticks))
        self._namespace["_tick"] = ticks.__next__
        signal.setitimer(signal.ITIMER_VIRTUAL, _BACKSTOP_CPU_SECONDS)
        outcome = outcome_of(self._call, case.packed)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        left = length_hint(ticks)
        self._ticks_used = max(self._ticks_used, self.pool.ticks - left)
        exhausted = raised(outcome) in ("RecursionError", "MemoryError", "TimeoutError")
        return RUNAWAY if exhausted or not left else outcome


def try_listing(listing: str, pool: Pool) -> Variant | None:
    """A variant of the listing, unless it cannot even be loaded."""
    try:
        return Variant(listing, pool)
    except Exception:  # noqa: BLE001 - an edit can break a module in any way
        return None
