"""The tree of resources."""

from dataclasses import dataclass

from .conditions import Attributes, Value
from .errors import AlreadyExists, CycleDetected, InUse, UnknownResource
from .names import ROOT, check_path, lineage, parent_of, rebase, within


@dataclass(kw_only=True)
class Resource:
    attributes: Attributes
    owner: str | None = None
    sealed: bool = False


class ResourceTree:
    def __init__(self) -> None:
        self._nodes = {ROOT: Resource(attributes={})}

    def get(self, path: str) -> Resource:
        if path not in self._nodes:
            raise UnknownResource(path)
        return self._nodes[path]

    def add(self, *, path: str, resource: Resource) -> None:
        self._require_free(path)
        self._nodes[path] = resource

    def remove(self, path: str) -> None:
        if path == ROOT:
            raise InUse(path)
        for doomed in self.subtree(path):
            del self._nodes[doomed]

    def move(self, *, old: str, new: str) -> None:
        self.get(old)
        self._require_free(new)
        if within(path=new, top=old):
            raise CycleDetected(new)
        self._nodes = {
            rebase(path=path, old=old, new=new): node for path, node in self._nodes.items()
        }

    def disown(self, user: str) -> None:
        for node in self._nodes.values():
            if node.owner == user:
                node.owner = None

    def subtree(self, top: str) -> list[str]:
        self.get(top)
        return sorted(path for path in self._nodes if within(path=path, top=top))

    def attributes(self, path: str) -> Attributes:
        """A resource's own attributes over those that it inherits."""
        merged: dict[str, Value] = {}
        for ancestor in reversed(lineage(path)):
            merged.update(self._nodes[ancestor].attributes)
        return merged

    def open_lineage(self, path: str) -> list[str]:
        """The resources whose allow grants reach the path."""
        if path == ROOT or self._nodes[path].sealed:
            return [path]
        return [path, *self.open_lineage(parent_of(path))]

    def _require_free(self, path: str) -> None:
        check_path(path)
        if path in self._nodes:
            raise AlreadyExists(path)
        self.get(parent_of(path))
