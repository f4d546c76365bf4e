"""Users and nested groups."""

from collections import deque
from dataclasses import dataclass

from .conditions import Attributes
from .errors import AlreadyExists, CycleDetected, UnknownPrincipal
from .names import check_name


@dataclass(kw_only=True)
class User:
    attributes: Attributes
    suspended: bool = False


class Directory:
    def __init__(self) -> None:
        self._users: dict[str, User] = {}
        self._groups_of: dict[str, set[str]] = {}

    def add(self, *, name: str, user: User | None) -> None:
        """Add a user or, without one, a group."""
        check_name(name)
        if name in self._groups_of:
            raise AlreadyExists(name)
        self._groups_of[name] = set()
        if user is not None:
            self._users[name] = user

    def remove(self, name: str) -> None:
        self.require(name)
        del self._groups_of[name]
        self._users.pop(name, None)
        for groups in self._groups_of.values():
            groups.discard(name)

    def require(self, name: str) -> None:
        if name not in self._groups_of:
            raise UnknownPrincipal(name)

    def user(self, name: str) -> User:
        if name not in self._users:
            raise UnknownPrincipal(name)
        return self._users[name]

    def user_names(self) -> list[str]:
        return sorted(self._users)

    def join(self, *, member: str, group: str) -> None:
        self._require_pair(member=member, group=group)
        if member in self.distances(group):
            raise CycleDetected(member)
        self._groups_of[member].add(group)

    def leave(self, *, member: str, group: str) -> None:
        self._require_pair(member=member, group=group)
        self._groups_of[member].discard(group)

    def distances(self, name: str) -> dict[str, int]:
        """The principal and every group around it, with the fewest steps to each."""
        self.require(name)
        found = {name: 0}
        queue = deque([name])
        while queue:
            member = queue.popleft()
            for group in sorted(self._groups_of[member]):
                if group not in found:
                    found[group] = found[member] + 1
                    queue.append(group)
        return found

    def _require_pair(self, *, member: str, group: str) -> None:
        self.require(member)
        self.require(group)
        if group in self._users:
            raise UnknownPrincipal(group)
