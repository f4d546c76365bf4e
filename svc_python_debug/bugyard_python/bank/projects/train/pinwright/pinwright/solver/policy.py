"""Policies say which solution is wanted when there are several."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from ..lock import Lock
from ..release import Release


class Policy(Protocol):
    def urgent(self, name: str) -> bool:
        """Whether to decide this package early, which gives it the first pick."""

    def holds(self, release: Release) -> bool:
        """Whether this release stays usable even if it is withdrawn or a preview."""

    def order(self, name: str, releases: Sequence[Release]) -> list[Release]:
        """Arrange candidates, given oldest first, in the order to try them."""


class _Fresh:
    """For policies that start from nothing."""

    def urgent(self, name: str) -> bool:
        return False

    def holds(self, release: Release) -> bool:
        return False


class Newest(_Fresh):
    def order(self, name: str, releases: Sequence[Release]) -> list[Release]:
        return list(reversed(releases))


class Oldest(_Fresh):
    """Useful for finding out whether declared lower bounds are true."""

    def order(self, name: str, releases: Sequence[Release]) -> list[Release]:
        return list(releases)


@dataclass(frozen=True)
class Keep:
    """Stay as near to a lock as possible, except for the packages set free."""

    lock: Lock
    free: frozenset[str] = frozenset()

    def urgent(self, name: str) -> bool:
        # Otherwise a pinned neighbour is decided first and blocks the upgrade.
        return name in self.free

    def holds(self, release: Release) -> bool:
        pin = self.lock.get(release.name)
        return pin is not None and pin.version == release.version and pin.name not in self.free

    def order(self, name: str, releases: Sequence[Release]) -> list[Release]:
        pin = self.lock.get(name)
        if pin is None or name in self.free:
            return list(reversed(releases))
        # Going back can lose fixes that people rely on, so it is the last resort.
        onward = [release for release in releases if release.version >= pin.version]
        back = [release for release in reversed(releases) if release.version < pin.version]
        return onward + back
