"""Places that releases come from."""

from dataclasses import replace
from typing import Protocol

from .errors import CatalogError
from .release import Release
from .syntax import Version, canonical


class Source(Protocol):
    @property
    def revision(self) -> int:
        """A number that grows whenever any answer of `releases` may have changed."""

    def releases(self, name: str) -> tuple[Release, ...]:
        """All releases of a package, oldest first, withdrawn ones included."""


class Catalog:
    """A source that is filled by hand."""

    def __init__(self, *releases: Release) -> None:
        self.revision = 0
        self._shelves: dict[str, dict[Version, Release]] = {}
        for release in releases:
            self.publish(release)

    def publish(self, release: Release) -> None:
        # Even a withdrawn version stays taken, because locks out there still point at it.
        if release.version in self._shelves.get(release.name, {}):
            raise CatalogError(f"{release} is already published")
        self._store(release)

    def withdraw(self, name: str, version: str) -> None:
        self._store(replace(self._find(name, version), withdrawn=True))

    def reinstate(self, name: str, version: str) -> None:
        self._store(replace(self._find(name, version), withdrawn=False))

    def releases(self, name: str) -> tuple[Release, ...]:
        shelf = self._shelves.get(canonical(name), {})
        return tuple(shelf[version] for version in sorted(shelf))

    def _find(self, name: str, version: str) -> Release:
        wanted = Version.parse(version)
        for release in self.releases(name):
            if release.version == wanted:
                return release
        raise CatalogError(f"{name} {version} is not published")

    def _store(self, release: Release) -> None:
        self._shelves.setdefault(release.name, {})[release.version] = release
        self.revision += 1


class Layered:
    """Several sources, of which the first that knows a package owns it."""

    def __init__(self, *layers: Source) -> None:
        self._layers = layers

    @property
    def revision(self) -> int:
        return sum(layer.revision for layer in self._layers)

    def releases(self, name: str) -> tuple[Release, ...]:
        # Merging would let a public package displace a private one by having a higher version.
        for layer in self._layers:
            if found := layer.releases(name):
                return found
        return ()


class CachedSource:
    """Spares a slow source the repeated questions of a backtracking search."""

    def __init__(self, inner: Source) -> None:
        self._inner = inner
        self._answers: dict[str, tuple[int, tuple[Release, ...]]] = {}

    @property
    def revision(self) -> int:
        return self._inner.revision

    def releases(self, name: str) -> tuple[Release, ...]:
        known = self._answers.get(name)
        if known is None or known[0] != self.revision:
            known = self._answers[name] = (self.revision, self._inner.releases(name))
        return known[1]
