"""Roles: named sets of permissions that may include each other."""

from collections.abc import Iterable
from dataclasses import dataclass

from .errors import CycleDetected, InUse, UnknownRole
from .names import check_name, permission_set


@dataclass(frozen=True, kw_only=True)
class Role:
    permissions: frozenset[str]
    includes: tuple[str, ...]


class RoleBook:
    def __init__(self) -> None:
        self._roles: dict[str, Role] = {}
        self._expanded: dict[str, frozenset[str]] = {}

    def define(self, *, name: str, permissions: Iterable[str], includes: Iterable[str]) -> None:
        check_name(name)
        role = Role(permissions=permission_set(permissions), includes=tuple(includes))
        for included in role.includes:
            if name in self._family(included):
                raise CycleDetected(name)
        self._roles[name] = role
        self._expanded.clear()

    def remove(self, name: str) -> None:
        self.get(name)
        if any(name in role.includes for role in self._roles.values()):
            raise InUse(name)
        del self._roles[name]
        self._expanded.pop(name, None)

    def get(self, name: str) -> Role:
        if name not in self._roles:
            raise UnknownRole(name)
        return self._roles[name]

    def permissions(self, name: str) -> frozenset[str]:
        if name not in self._expanded:
            sets = [self._roles[member].permissions for member in self._family(name)]
            self._expanded[name] = frozenset().union(*sets)
        return self._expanded[name]

    def _family(self, name: str) -> set[str]:
        family = {name}
        for included in self.get(name).includes:
            family |= self._family(included)
        return family
