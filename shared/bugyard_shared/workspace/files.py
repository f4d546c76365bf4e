"""A problem's files with a model's changes. They live in memory, and no path reaches a disk."""

import posixpath
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from bugyard_shared.errors import BadInputError, suggest
from bugyard_shared.sandbox.protocol import ROOT
from bugyard_shared.splices import Splice, spliced
from bugyard_shared.text import clip
from bugyard_shared.workspace.diffs import line_splices, unified_diff

MAX_CHANGED_CHARS, MAX_CHANGED_FILES, MAX_SPLICES, MAX_PATH_CHARS = 100_000, 50, 1000, 200

Changes = Mapping[str, list[Splice] | None]
"""For each changed file, its difference from the problem's. None means that it is deleted."""


class MistakeError(BadInputError):
    """A call or patch that cannot be carried out. Its message is the model's feedback."""


def clean_path(path: str) -> str:
    """`path` from the workspace's root, which is `.`. Raises MistakeError if it leads outside."""
    if len(path) > MAX_PATH_CHARS or not path.strip().isprintable():
        raise MistakeError(f"A path is one line of at most {MAX_PATH_CHARS} characters.")
    whole = posixpath.normpath(posixpath.join(ROOT, path.strip().replace("\\", "/")))
    if not f"{whole}/".startswith(f"{ROOT}/"):
        raise MistakeError(f"'{path}' is outside the workspace. Paths start at its root, '.'.")
    return whole[len(ROOT) + 1 :] or "."


@dataclass(frozen=True)
class Workspace:
    base: Mapping[str, str]
    why_read_only: Callable[[str], str | None]
    """For a path that may not be written, the reason."""
    changes: Changes = field(default_factory=dict)

    def paths(self, below: str = ".") -> list[str]:
        """The files at or below a clean path."""
        start = "" if below == "." else f"{below}/"
        named = (path for path in {*self.base, *self.changes} if f"{path}/".startswith(start))
        return sorted(filter(self.has, named))

    def has(self, path: str) -> bool:
        return self.changes[path] is not None if path in self.changes else path in self.base

    def read(self, path: str) -> str:
        if not self.has(path):
            raise self.missing(path)
        return spliced(self.base.get(path, ""), self.changes.get(path) or ())

    def missing(self, path: str) -> MistakeError:
        nearest = suggest(path, self.paths())
        return MistakeError(f"There is no file '{path}'.{nearest} View '.' to list the files.")

    def changed(self) -> dict[str, str | None]:
        """The text of each changed file, or None if it is deleted."""
        return {path: self.read(path) if self.has(path) else None for path in sorted(self.changes)}

    def check_writable(self, path: str) -> None:
        if reason := self.why_read_only(path):
            raise MistakeError(f"'{path}' is read-only: {reason}.")

    def with_file(self, path: str, text: str | None) -> Self:
        """The workspace with a file written, or with None deleted. Raises MistakeError."""
        self.check_writable(path)
        if text is not None and not self.has(path):
            self._check_room_for(path)
        changes = {other: change for other, change in self.changes.items() if other != path}
        if text != self.base.get(path):
            changes[path] = None if text is None else line_splices(self.base.get(path, ""), text)
        _check_size(changes)
        return replace(self, changes=changes)

    def diff(self) -> str:
        """All of the changes, as a unified diff."""
        changed = self.changed().items()
        return "".join(unified_diff(path, self.base.get(path), text) for path, text in changed)

    def _check_room_for(self, path: str) -> None:
        for other in {*self.base, *self.changes}:
            if path.startswith(f"{other}/") or other.startswith(f"{path}/"):
                raise MistakeError(f"'{clip(path, 80)}' cannot be a file, because of '{other}'.")


def _check_size(changes: Changes) -> None:
    splices = [splice for change in changes.values() for splice in change or ()]
    written = sum(len(text) for _, _, text in splices)
    if (
        written > MAX_CHANGED_CHARS
        or len(splices) > MAX_SPLICES
        or len(changes) > MAX_CHANGED_FILES
    ):
        raise MistakeError(
            f"That is over the workspace's limit: {MAX_CHANGED_CHARS:,} characters of changed "
            f"lines, in {MAX_SPLICES:,} places and {MAX_CHANGED_FILES} files. Change less."
        )
