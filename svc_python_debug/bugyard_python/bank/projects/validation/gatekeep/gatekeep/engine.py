"""The facade, which keeps the stores, the cache and the trail in step."""

from collections.abc import Callable, Iterable, Mapping

from .audit import AuditTrail, Event
from .cache import CacheStats, DecisionCache
from .conditions import Attributes, Condition, Value, changed
from .directory import Directory, User
from .errors import AccessDenied, DelegationRefused, InUse, InvalidValue, LoginRefused
from .grants import Grant, GrantStore
from .names import ROOT, check_action, covers, lineage, permission_set, within
from .policy import Decision, Policy, Request
from .resources import Resource, ResourceTree
from .roles import RoleBook
from .sessions import SessionStore


class Gatekeeper:
    def __init__(
        self,
        *,
        clock: Callable[[], int],
        idle_timeout: int = 900,
        session_lifetime: int = 28800,
        sessions_per_user: int = 3,
        cache_size: int = 64,
        audit_size: int = 200,
    ) -> None:
        self._clock = clock
        self._directory = Directory()
        self._resources = ResourceTree()
        self._roles = RoleBook()
        self._grants = GrantStore()
        self._policy = Policy(
            directory=self._directory,
            resources=self._resources,
            roles=self._roles,
            grants=self._grants,
        )
        self._sessions = SessionStore(
            idle_timeout=idle_timeout, lifetime=session_lifetime, per_user=sessions_per_user
        )
        self._cache = DecisionCache(size=cache_size)
        self._trail = AuditTrail(clock=clock, size=audit_size)

    # Users and groups

    def add_user(self, *, name: str, attributes: Attributes | None = None) -> None:
        self._directory.add(name=name, user=User(attributes=dict(attributes or {})))

    def add_group(self, *, name: str) -> None:
        self._directory.add(name=name, user=None)

    def update_user(self, *, name: str, attributes: Mapping[str, Value | None]) -> None:
        user = self._directory.user(name)
        user.attributes = changed(attributes=user.attributes, changes=attributes)
        self._cache.forget()

    def suspend(self, *, user: str) -> None:
        self._directory.user(user).suspended = True
        self._sessions.close_all(user)
        self._cache.forget()
        self._trail.record(kind="suspend", subject=user)

    def reinstate(self, *, user: str) -> None:
        self._directory.user(user).suspended = False
        self._cache.forget()
        self._trail.record(kind="reinstate", subject=user)

    def remove_principal(self, *, name: str) -> None:
        self._directory.remove(name)
        self._sessions.close_all(name)
        self._resources.disown(name)
        self._revoke(lambda grant: name in (grant.principal, grant.delegator))
        self._cache.forget()

    def join(self, *, member: str, group: str) -> None:
        self._directory.join(member=member, group=group)
        self._cache.forget()
        self._trail.record(kind="join", subject=member, detail=group)

    def leave(self, *, member: str, group: str) -> None:
        self._directory.leave(member=member, group=group)
        self._cache.forget()
        self._trail.record(kind="leave", subject=member, detail=group)

    def groups_of(self, *, member: str) -> list[str]:
        distances = self._directory.distances(member)
        del distances[member]
        return sorted(distances, key=lambda group: (distances[group], group))

    # Resources and roles

    def add_resource(
        self, *, path: str, owner: str | None = None, attributes: Attributes | None = None
    ) -> None:
        if owner is not None:
            self._directory.user(owner)
        resource = Resource(attributes=dict(attributes or {}), owner=owner)
        self._resources.add(path=path, resource=resource)

    def update_resource(self, *, path: str, attributes: Mapping[str, Value | None]) -> None:
        resource = self._resources.get(path)
        resource.attributes = changed(attributes=resource.attributes, changes=attributes)
        self._cache.forget(under=path)

    def seal(self, *, path: str, sealed: bool = True) -> None:
        self._resources.get(path).sealed = sealed
        self._cache.forget(under=path)

    def move_resource(self, *, path: str, to: str) -> None:
        self._resources.move(old=path, new=to)
        self._grants.move(old=path, new=to)
        self._cache.forget(under=path)
        self._trail.record(kind="move", subject=path, detail=to)

    def remove_resource(self, *, path: str) -> None:
        self._resources.remove(path)
        self._revoke(lambda grant: within(path=grant.resource, top=path))
        self._cache.forget(under=path)

    def define_role(
        self, *, name: str, permissions: Iterable[str] = (), includes: Iterable[str] = ()
    ) -> None:
        self._roles.define(name=name, permissions=permissions, includes=includes)
        self._cache.forget()

    def remove_role(self, *, name: str) -> None:
        if self._grants.select(lambda grant: grant.role == name):
            raise InUse(name)
        self._roles.remove(name)

    def permissions_of(self, *, role: str) -> list[str]:
        return sorted(self._roles.permissions(role))

    # Grants

    def grant(
        self,
        *,
        principal: str,
        role: str,
        resource: str,
        deny: bool = False,
        starts: int | None = None,
        duration: int | None = None,
        condition: Condition | None = None,
        hops: int = 0,
    ) -> int:
        self._require_known(principal=principal, role=role, resource=resource)
        if deny and hops:
            raise InvalidValue("a denial cannot be delegated")
        if starts is None:
            starts = self._clock()
        grant = Grant(
            id=self._grants.next_id,
            principal=principal,
            role=role,
            resource=resource,
            starts=starts,
            ends=None if duration is None else starts + duration,
            deny=deny,
            condition=condition,
            hops=hops,
        )
        return self._issue(grant=grant, kind="deny" if deny else "grant")

    def delegate(
        self,
        *,
        grant: int,
        by: str,
        to: str,
        role: str | None = None,
        resource: str | None = None,
        duration: int | None = None,
    ) -> int:
        now = self._clock()
        parent = self._grants.get(grant)
        role = parent.role if role is None else role
        resource = parent.resource if resource is None else resource
        self._require_known(principal=to, role=role, resource=resource)
        if by == to:
            raise DelegationRefused(reason="self")
        self._policy.vet_delegation(parent=parent, by=by, role=role, resource=resource, now=now)
        limits = (parent.ends, None if duration is None else now + duration)
        child = Grant(
            id=self._grants.next_id,
            principal=to,
            role=role,
            resource=resource,
            starts=now,
            ends=min((limit for limit in limits if limit is not None), default=None),
            hops=parent.hops - 1,
            parent=parent.id,
            delegator=by,
        )
        return self._issue(grant=child, kind="delegate")

    def revoke(self, *, grant: int) -> list[int]:
        self._grants.get(grant)
        return self._revoke(lambda other: other.id == grant)

    def sweep(self) -> list[int]:
        now = self._clock()
        return self._revoke(lambda grant: grant.ended(now))

    def grants(self, *, principal: str | None = None) -> list[Grant]:
        return self._grants.select(lambda grant: principal in (None, grant.principal))

    # Decisions

    def check(
        self, *, user: str, action: str, resource: str, context: Attributes | None = None
    ) -> Decision:
        request = self._request(user=user, action=action, resource=resource, context=context)
        return self._logged(request=request, decision=self._decide(request))

    def require(
        self, *, user: str, action: str, resource: str, context: Attributes | None = None
    ) -> None:
        decision = self.check(user=user, action=action, resource=resource, context=context)
        if not decision.allowed:
            raise AccessDenied(reason=decision.reason)

    def who_can(
        self, *, action: str, resource: str, context: Attributes | None = None
    ) -> list[str]:
        return [
            user
            for user in self._directory.user_names()
            if self._would_allow(user=user, action=action, resource=resource, context=context)
        ]

    def reachable(
        self, *, user: str, action: str, under: str = ROOT, context: Attributes | None = None
    ) -> list[str]:
        return [
            path
            for path in self._resources.subtree(under)
            if self._would_allow(user=user, action=action, resource=path, context=context)
        ]

    # Sessions

    def login(
        self, *, user: str, scope: Iterable[str] = ("*",), context: Attributes | None = None
    ) -> str:
        if self._directory.user(user).suspended:
            raise LoginRefused(reason="suspended")
        token = self._sessions.open(
            user=user, scope=permission_set(scope), context=dict(context or {}), now=self._clock()
        )
        self._trail.record(kind="login", subject=user, detail=token)
        return token

    def logout(self, *, token: str) -> None:
        session = self._sessions.get(token=token, now=self._clock())
        self._sessions.close(token)
        self._trail.record(kind="logout", subject=session.user, detail=token)

    def sessions(self, *, user: str) -> list[str]:
        return self._sessions.tokens(user=user, now=self._clock())

    def check_session(
        self, *, token: str, action: str, resource: str, context: Attributes | None = None
    ) -> Decision:
        now = self._clock()
        session = self._sessions.get(token=token, now=now)
        merged = {**(context or {}), **session.context}
        request = self._request(user=session.user, action=action, resource=resource, context=merged)
        session.used = now
        if not covers(permissions=session.scope, wanted=action):
            return self._logged(request=request, decision=Decision(reason="out-of-scope"))
        return self._logged(request=request, decision=self._decide(request))

    # Inspection

    def audit(
        self, *, kind: str | None = None, subject: str | None = None, after: int = 0
    ) -> list[Event]:
        return self._trail.find(kind=kind, subject=subject, after=after)

    def cache_stats(self) -> CacheStats:
        return self._cache.stats()

    def _require_known(self, *, principal: str, role: str, resource: str) -> None:
        self._directory.require(principal)
        self._roles.get(role)
        self._resources.get(resource)

    def _issue(self, *, grant: Grant, kind: str) -> int:
        self._grants.add(grant)
        self._cache.forget(under=grant.resource)
        self._trail.record(kind=kind, subject=grant.principal, detail=f"#{grant.id}")
        return grant.id

    def _revoke(self, wanted: Callable[[Grant], bool]) -> list[int]:
        removed = self._grants.remove(wanted)
        for grant in removed:
            self._cache.forget(under=grant.resource)
            self._trail.record(kind="revoke", subject=grant.principal, detail=f"#{grant.id}")
        return [grant.id for grant in removed]

    def _request(
        self, *, user: str, action: str, resource: str, context: Attributes | None
    ) -> Request:
        self._directory.user(user)
        self._resources.get(resource)
        check_action(action)
        pairs = frozenset((context or {}).items())
        return Request(user=user, action=action, resource=resource, context=pairs)

    def _decide(self, request: Request) -> Decision:
        now = self._clock()
        if remembered := self._cache.get(request=request, now=now):
            return remembered
        decision = self._policy.decide(request=request, now=now)
        until = self._grants.next_change(resources=lineage(request.resource), now=now)
        self._cache.put(request=request, decision=decision, until=until)
        return decision

    def _would_allow(
        self, *, user: str, action: str, resource: str, context: Attributes | None
    ) -> bool:
        request = self._request(user=user, action=action, resource=resource, context=context)
        return self._policy.decide(request=request, now=self._clock()).allowed

    def _logged(self, *, request: Request, decision: Decision) -> Decision:
        detail = f"{request.action} {request.resource} {decision.reason}"
        self._trail.record(kind="check", subject=request.user, detail=detail)
        return decision
