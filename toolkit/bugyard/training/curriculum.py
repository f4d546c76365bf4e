"""Drawing rows from where the policy now succeeds some of the time."""

import math
from collections.abc import Iterable, Mapping, Sequence
from statistics import pstdev
from typing import Any, Literal, Unpack

from pydantic import BaseModel, Field, ValidationError

from bugyard.training.problems import Filters, Row, Stock, Tasks, Wanted
from bugyard_shared.contract import ProblemInfo, Split
from bugyard_shared.errors import BadInputError, explain_invalid
from bugyard_shared.generated import LISTED, NUMBERS, Address
from bugyard_shared.seeding import rng_for

_MEMORY = 12
"""Evidence fades over about this many groups for each rung."""
_HOPE = 0.5
"""The spread that one imagined group gives a rung, so that an untried or forgotten one is tried."""


class _Rung(BaseModel):
    """Faded sums over the groups that were played on one level of one task."""

    groups: float = Field(0.0, ge=0, allow_inf_nan=False)
    spread: float = Field(0.0, ge=0, allow_inf_nan=False)

    @property
    def promise(self) -> float:
        return ((self.spread + _HOPE) / (self.groups + 1)) ** 2


class _State(BaseModel):
    """A stored format: only add optional fields."""

    version: Literal[1] = 1
    drawn: int = Field(ge=0)
    rungs: dict[str, _Rung]


class Curriculum:
    """Rows for training, drawn most from the levels whose groups have had unequal rewards.

    A rung is a task's level, or its difficulty if it has no levels. The arguments are those of
    `rows`, and `weights` multiplies a task's chances. The same seed and rewards give the same rows.
    """

    def __init__(
        self,
        tasks: Tasks = None,
        split: Split | None = None,
        *,
        hints: bool = True,
        system: str | None = None,
        **filters: Unpack[Filters],
    ) -> None:
        if filters.get("limit") is not None:
            raise BadInputError("A curriculum has no `limit`: it draws as many rows as you ask.")
        self.stock = Stock(Wanted.check(tasks, split, hints=hints, system=system, **filters))
        self._problems: dict[str, list[ProblemInfo]] = {}
        for problem in (problem for own in self.stock.problems.values() for problem in own):
            self._problems.setdefault(_rung_of(vars(problem)), []).append(problem)
        self._state = _State(drawn=0, rungs={name: _Rung() for name in sorted(self._problems)})

    def draw(self, count: int) -> list[Row]:
        """The next rows, each for one group. An outage raises, and uses none up."""
        rows = self.rows_at(range(self._state.drawn, self._state.drawn + count))
        self._state.drawn += count
        return rows

    def rows_at(self, places: Iterable[int]) -> list[Row]:
        """The rows for these places of a run. Processes that learnt the same agree on them."""
        shares = self.shares()
        return self.stock.rows([self._problem_at(place, shares) for place in places])

    def learn(self, row: Mapping[str, Any], rewards: Sequence[float | None]) -> None:
        """Take in the rewards of a row's group. A None or NaN was an outage, and is left out."""
        rungs, name = self._state.rungs, _rung_of(row)
        if name not in rungs:
            raise BadInputError(f"This curriculum has no rung '{name}'. Pass a row that it drew.")
        known = [float(r) for r in rewards if r is not None and math.isfinite(r)]
        if len(known) < 2:
            return
        kept = 1 - 1 / (_MEMORY * len(rungs))
        for rung in rungs.values():
            rung.groups, rung.spread = rung.groups * kept, rung.spread * kept
        rungs[name].groups += 1
        # Half solved is 1. Rewards that barely differ, as those for tidiness do, count for little.
        rungs[name].spread += min(2 * pstdev(known), 1.0)

    def shares(self) -> dict[str, float]:
        """The chance that the next row is from each rung, by `TASK/LEVEL`."""
        weights = {
            name: rung.promise * self.stock.weights[self._problems[name][0].task_id]
            for name, rung in self._state.rungs.items()
        }
        total = math.fsum(weights.values())
        return {name: weight / total for name, weight in weights.items()}

    def state_dict(self) -> dict[str, Any]:
        """All that it has drawn and learnt, as JSON data for a checkpoint."""
        return self._state.model_dump()

    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        """Go on from a checkpoint. Rungs that it lacks start untried."""
        try:
            saved = _State.model_validate(state)
        except ValidationError as error:
            reason = explain_invalid(error.errors())
            raise BadInputError(f"This is not a curriculum's state ({reason}).") from error
        saved.rungs = {name: saved.rungs.get(name, _Rung()) for name in self._state.rungs}
        self._state = saved

    def _problem_at(self, place: int, shares: Mapping[str, float]) -> ProblemInfo:
        rng = rng_for("curriculum", self.stock.wanted.seed, place)
        [name] = rng.choices(list(shares), list(shares.values()))
        problem = rng.choice(self._problems[name])
        if self.stock.wanted.problem_ids or not self.stock.tasks[problem.task_id].generated:
            return problem
        # A problem that is new to the run, with the same public entry as the listed one.
        address = Address.of(problem.problem_id)
        number = address.number + LISTED * rng.randrange(NUMBERS // LISTED)
        return problem.model_copy(update={"problem_id": address._replace(number=number).problem_id})


def _rung_of(row: Mapping[str, Any]) -> str:
    return f"{row.get('task_id')}/{row.get('level') or row.get('difficulty')}"
