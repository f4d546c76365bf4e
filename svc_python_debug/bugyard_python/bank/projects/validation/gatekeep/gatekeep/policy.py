"""The rules that turn the contents of the stores into decisions."""

from dataclasses import dataclass, replace

from .conditions import Facts, Value
from .directory import Directory
from .errors import DelegationRefused
from .grants import Grant, GrantStore
from .names import covers, lineage, within
from .resources import ResourceTree
from .roles import RoleBook


@dataclass(frozen=True, kw_only=True)
class Request:
    user: str
    action: str
    resource: str
    context: frozenset[tuple[str, Value]]


@dataclass(frozen=True, kw_only=True)
class Decision:
    reason: str
    grant: int | None = None
    cached: bool = False

    @property
    def allowed(self) -> bool:
        return self.reason in ("owner", "granted")


@dataclass(frozen=True, kw_only=True)
class Policy:
    directory: Directory
    resources: ResourceTree
    roles: RoleBook
    grants: GrantStore

    def decide(self, *, request: Request, now: int) -> Decision:
        if self.directory.user(request.user).suspended:
            return Decision(reason="suspended")
        if denials := self._applicable(request=request, now=now, deny=True):
            return Decision(reason="denied", grant=denials[0].id)
        if self.resources.get(request.resource).owner == request.user:
            return Decision(reason="owner")
        if allowances := self._allowances(request=request, now=now):
            return Decision(reason="granted", grant=allowances[0].id)
        return Decision(reason="no-grant")

    def vet_delegation(self, *, parent: Grant, by: str, role: str, resource: str, now: int) -> None:
        if self.directory.user(by).suspended:
            raise DelegationRefused(reason="suspended")
        if parent.principal not in self.directory.distances(by):
            raise DelegationRefused(reason="not-holder")
        if not parent.in_force(now):
            raise DelegationRefused(reason="not-in-force")
        if parent.hops == 0:
            raise DelegationRefused(reason="no-hops")
        if not within(path=resource, top=parent.resource):
            raise DelegationRefused(reason="wider-resource")
        held = self.roles.permissions(parent.role)
        if not all(covers(permissions=held, wanted=p) for p in self.roles.permissions(role)):
            raise DelegationRefused(reason="wider-role")

    def _allowances(self, *, request: Request, now: int) -> list[Grant]:
        grants = self._applicable(request=request, now=now, deny=False)
        return [grant for grant in grants if self._backed(grant=grant, request=request, now=now)]

    def _backed(self, *, grant: Grant, request: Request, now: int) -> bool:
        """Whether whoever delegated a grant could use its parent for the same request."""
        if grant.delegator is None:
            return True
        if self.directory.user(grant.delegator).suspended:
            return False
        theirs = replace(request, user=grant.delegator)
        if self._applicable(request=theirs, now=now, deny=True):
            return False
        return any(
            held.id == grant.parent and self._backed(grant=held, request=theirs, now=now)
            for held in self._applicable(request=theirs, now=now, deny=False)
        )

    def _applicable(self, *, request: Request, now: int, deny: bool) -> list[Grant]:
        """The grants of one kind that fit a request, the most specific first."""
        path = request.resource
        paths = lineage(path) if deny else self.resources.open_lineage(path)
        distances = self.directory.distances(request.user)
        facts = Facts(
            user=self.directory.user(request.user).attributes,
            resource=self.resources.attributes(path),
            context=dict(request.context),
        )
        grants = self.grants.select(
            lambda grant: (
                grant.deny == deny
                and grant.resource in paths
                and grant.principal in distances
                and grant.in_force(now)
                and covers(permissions=self.roles.permissions(grant.role), wanted=request.action)
                and _condition_met(grant=grant, facts=facts)
            )
        )
        return sorted(grants, key=lambda g: (paths.index(g.resource), distances[g.principal]))


def _condition_met(*, grant: Grant, facts: Facts) -> bool:
    if grant.condition is None:
        return True
    outcome = grant.condition.test(facts)
    if outcome is None:
        return grant.deny
    return outcome
