"""A project's wants and its lock, kept in step."""

from collections.abc import Iterable
from pathlib import Path

from .catalog import CachedSource, Source
from .errors import IntegrityError, WorkspaceError
from .lock import Lock
from .plan import make_plan
from .site import Receipt, Site
from .solver import Keep, resolve
from .syntax import Requirement, canonical


class Workspace:
    """Every change is resolved first and recorded after, so a failure changes nothing."""

    def __init__(self, source: Source, lock: Lock | None = None) -> None:
        self._source = CachedSource(source)
        self._history = [lock or Lock()]

    @classmethod
    def load(cls, source: Source, path: Path) -> "Workspace":
        return cls(source, Lock.parse(path.read_text()))

    def save(self, path: Path) -> None:
        path.write_text(self.lock.dump())

    @property
    def lock(self) -> Lock:
        return self._history[-1]

    def add(self, *texts: str) -> list[str]:
        wants = self._wants()
        for text in texts:
            want = Requirement.parse(text)
            wants[want.name] = want
        return self._commit(self._solve(wants.values()))

    def remove(self, name: str) -> list[str]:
        wants = self._wants()
        if wants.pop(canonical(name), None) is None:
            raise WorkspaceError(f"{name} is not wanted")
        return self._commit(self._solve(wants.values()))

    def upgrade(self, *names: str) -> list[str]:
        free = [self._locked(name) for name in names] or self.lock.versions()
        return self._commit(self._solve(self.lock.wants, free))

    def undo(self) -> list[str]:
        if len(self._history) == 1:
            raise WorkspaceError("nothing to undo")
        abandoned = self._history.pop()
        return make_plan(abandoned.pins, self.lock.pins).describe()

    def why(self, name: str) -> tuple[str, ...]:
        return self.lock.path_to(self._locked(name))

    def outdated(self) -> dict[str, str]:
        """The newest final release of each package that is behind, whatever the ranges say."""
        return {
            pin.name: str(release.version)
            for pin in self.lock.pins
            for release in self._source.releases(pin.name)
            if release.version > pin.version
            and not (release.withdrawn or release.version.is_preview)
        }

    def sync(self, site: Site) -> Receipt:
        return site.apply(make_plan(site.installed, self.lock.pins))

    def _wants(self) -> dict[str, Requirement]:
        return {want.name: want for want in self.lock.wants}

    def _locked(self, name: str) -> str:
        pin = self.lock.get(canonical(name))
        if pin is None:
            raise WorkspaceError(f"{name} is not locked")
        return pin.name

    def _solve(self, wants: Iterable[Requirement], free: Iterable[str] = ()) -> Lock:
        policy = Keep(self.lock, frozenset(free))
        return resolve(self._source, map(str, wants), policy).lock

    def _commit(self, lock: Lock) -> list[str]:
        for pin in lock.pins:
            known = self.lock.get(pin.name)
            if known is not None and known.version == pin.version and known.digest != pin.digest:
                raise IntegrityError(f"{pin.name} {pin.version} has changed since it was locked")
        changes = make_plan(self.lock.pins, lock.pins).describe()
        # An undo that appears to do nothing would only confuse.
        if lock != self.lock:
            self._history.append(lock)
        return changes
