"""Grants, and the chains that delegation makes of them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from .conditions import Condition
from .errors import InvalidValue, UnknownGrant
from .names import rebase


@dataclass(frozen=True, kw_only=True)
class Grant:
    id: int
    principal: str
    role: str
    resource: str
    starts: int
    ends: int | None
    hops: int
    deny: bool = False
    condition: Condition | None = None
    parent: int | None = None
    delegator: str | None = None

    def __post_init__(self) -> None:
        if self.ended(self.starts):
            raise InvalidValue("a grant must end after it starts")
        if self.hops < 0:
            raise InvalidValue("hops must not be negative")

    def ended(self, now: int) -> bool:
        return self.ends is not None and self.ends <= now

    def in_force(self, now: int) -> bool:
        return self.starts <= now and not self.ended(now)


class GrantStore:
    def __init__(self) -> None:
        self._grants: dict[int, Grant] = {}
        self.next_id = 1

    def add(self, grant: Grant) -> None:
        self._grants[grant.id] = grant
        self.next_id += 1

    def remove(self, wanted: Callable[[Grant], bool]) -> list[Grant]:
        """Remove some grants and all that derive from them. Parents precede their children."""
        removed: dict[int, Grant] = {}
        for grant in list(self._grants.values()):
            if wanted(grant) or grant.parent in removed:
                removed[grant.id] = self._grants.pop(grant.id)
        return list(removed.values())

    def get(self, grant_id: int) -> Grant:
        if grant_id not in self._grants:
            raise UnknownGrant(grant_id)
        return self._grants[grant_id]

    def move(self, *, old: str, new: str) -> None:
        for grant in list(self._grants.values()):
            resource = rebase(path=grant.resource, old=old, new=new)
            self._grants[grant.id] = replace(grant, resource=resource)

    def select(self, wanted: Callable[[Grant], bool]) -> list[Grant]:
        return [grant for grant in self._grants.values() if wanted(grant)]

    def next_change(self, *, resources: list[str], now: int) -> int | None:
        """The next moment at which a grant on one of the resources starts or ends."""
        grants = self.select(lambda grant: grant.resource in resources)
        moments = [moment for grant in grants for moment in (grant.starts, grant.ends)]
        return min((m for m in moments if m is not None and m > now), default=None)
