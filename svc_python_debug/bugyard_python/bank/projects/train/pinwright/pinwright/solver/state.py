"""One point of the search: what is chosen, and what is asked for."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ..lock import Pin
from ..release import Release
from ..syntax import Requirement


@dataclass(frozen=True)
class Demand:
    """A requirement and the release that made it, or None for the project."""

    requirement: Requirement
    origin: Release | None

    def __str__(self) -> str:
        return f"{self.origin or 'project'} needs {self.requirement}"


@dataclass
class State:
    chosen: dict[str, Release] = field(default_factory=dict)
    demands: dict[str, tuple[Demand, ...]] = field(default_factory=dict)
    active: dict[str, frozenset[str]] = field(default_factory=dict)

    def fork(self) -> "State":
        # Abandoning a copy is far easier to get right than undoing a choice.
        return State(dict(self.chosen), dict(self.demands), dict(self.active))

    def undecided(self) -> list[str]:
        return [name for name in self.demands if name not in self.chosen]

    def fits(self, release: Release) -> bool:
        if any(
            release.objects_to(other) or other.objects_to(release) for other in self.chosen.values()
        ):
            return False
        return all(release.satisfies(demand.requirement) for demand in self.demands[release.name])

    def choose(self, release: Release) -> str | None:
        """Take a release that fits. Returns the package of a contradiction, if there is one."""
        self.chosen[release.name] = release
        self.active[release.name] = frozenset()
        return self.require(release.needs, release) or self._activate(release)

    def require(self, requirements: Iterable[Requirement], origin: Release | None) -> str | None:
        """Record demands. Returns the package of a contradiction, if there is one."""
        for requirement in requirements:
            name = requirement.name
            self.demands[name] = (*self.demands.get(name, ()), Demand(requirement, origin))
            release = self.chosen.get(name)
            if release is None:
                continue
            if not release.satisfies(requirement):
                return name
            if trouble := self._activate(release):
                return trouble
        return None

    def _activate(self, release: Release) -> str | None:
        name = release.name
        asked = {
            feature for demand in self.demands[name] for feature in demand.requirement.features
        }
        fresh = sorted(asked - self.active[name])
        # Marked before they are followed, since features may ask for each other in a circle.
        self.active[name] = frozenset(asked)
        needs = [need for feature in fresh for need in release.features[feature]]
        return self.require(needs, release)

    def reasons(self, name: str) -> tuple[str, ...]:
        return tuple(sorted({str(demand) for demand in self.demands[name]}))

    def pin(self, name: str) -> Pin:
        release = self.chosen[name]
        needs = [
            other
            for other, demands in self.demands.items()
            if other != name and any(demand.origin is release for demand in demands)
        ]
        return Pin(
            name,
            release.version,
            release.digest,
            release.size,
            tuple(sorted(self.active[name])),
            tuple(sorted(needs)),
        )
