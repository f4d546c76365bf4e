"""Depth-first search with backtracking."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..catalog import Source
from ..errors import GaveUp, Unsatisfiable
from ..lock import Lock
from ..release import Release
from ..syntax import Requirement
from .policy import Newest, Policy
from .state import State


@dataclass(frozen=True)
class Resolution:
    lock: Lock
    attempts: int


class _Search:
    def __init__(self, source: Source, policy: Policy, previews: set[str], limit: int) -> None:
        self._source = source
        self._policy = policy
        self._previews = previews
        self._limit = limit
        self.attempts = 0
        self.dead_ends: list[Unsatisfiable] = []

    def run(self, state: State) -> State | None:
        options = {name: self._candidates(state, name) for name in state.undecided()}
        if not options:
            return state
        # The package with the least choice fails soonest, which keeps the tree small.
        name = min(options, key=lambda n: (not self._policy.urgent(n), len(options[n]), n))
        if not options[name]:
            self._note(state, name)
        for release in self._policy.order(name, options[name]):
            self._spend()
            branch = state.fork()
            if trouble := branch.choose(release):
                self._note(branch, trouble)
            elif solved := self.run(branch):
                return solved
        return None

    def _candidates(self, state: State, name: str) -> list[Release]:
        return [
            release
            for release in self._source.releases(name)
            if self._usable(release) and state.fits(release)
        ]

    def _usable(self, release: Release) -> bool:
        if self._policy.holds(release):
            return True
        if release.withdrawn:
            return False
        return not release.version.is_preview or release.name in self._previews

    def _spend(self) -> None:
        if self.attempts >= self._limit:
            raise GaveUp(f"no answer after {self.attempts} attempts")
        self.attempts += 1

    def _note(self, state: State, name: str) -> None:
        self.dead_ends.append(Unsatisfiable(name, state.reasons(name)))


def resolve(
    source: Source,
    wants: Iterable[str],
    policy: Policy | None = None,
    *,
    max_attempts: int = 200,
) -> Resolution:
    """Choose releases for `wants` and for everything they need."""
    requirements = sorted((Requirement.parse(text) for text in wants), key=str)
    # Only the project can opt in to previews: a dependency must not do that on its behalf.
    previews = {want.name for want in requirements if want.range.names_preview}
    start = State()
    start.require(requirements, None)
    search = _Search(source, policy or Newest(), previews, max_attempts)
    solved = search.run(start)
    if solved is None:
        # The first dead end is about the preferred releases, the later ones about fallbacks.
        raise search.dead_ends[0]
    pins = tuple(solved.pin(name) for name in sorted(solved.chosen))
    return Resolution(Lock(tuple(requirements), pins), search.attempts)
