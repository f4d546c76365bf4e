import pytest
from gatekeep import (
    AccessDenied,
    CacheStats,
    InvalidName,
    InvalidValue,
    OneOf,
    UnknownGrant,
    UnknownPrincipal,
    UnknownResource,
    UnknownRole,
)


def test_stored_grant(gate, give):
    assert give() == 1
    [grant] = gate.grants()
    assert (grant.id, grant.principal, grant.role, grant.resource) == (1, "dev", "reader", "/docs")
    assert (grant.starts, grant.ends, grant.deny, grant.hops) == (1000, None, False, 0)
    assert (grant.condition, grant.parent, grant.delegator) == (None, None, None)


def test_grants_of_one_principal(gate, give, nest):
    nest("dev", "team")
    for principal in ("dev", "team", "dev"):
        give(principal)
    assert [grant.id for grant in gate.grants(principal="dev")] == [1, 3]


def test_grant_needs_known_parts(give):
    with pytest.raises(UnknownPrincipal):
        give("nobody")
    with pytest.raises(UnknownResource):
        give("dev", "/none")
    with pytest.raises(UnknownRole):
        give(role="ghost")


def test_bad_grant_values_use_no_id(give):
    for options in ({"duration": 0}, {"hops": -1}, {"deny": True, "hops": 1}):
        with pytest.raises(InvalidValue):
            give(**options)
    assert give(duration=1) == 1


def test_ids_are_not_reused(gate, give):
    gate.revoke(grant=give())
    assert give() == 2


def test_grant_ends_on_time(give, why, clock):
    give(duration=60)
    clock.now = 1059
    assert why() == "granted"
    clock.now = 1060
    assert why() == "no-grant"


def test_grant_starts_on_time(give, why, clock):
    give(starts=1500)
    clock.now = 1499
    assert why() == "no-grant"
    clock.now = 1500
    assert why() == "granted"


def test_duration_counts_from_the_start(gate, give):
    give(starts=0, duration=30)
    give(starts=2000, duration=30)
    assert [(g.starts, g.ends) for g in gate.grants()] == [(0, 30), (2000, 2030)]


def test_temporary_denial(give, why, clock):
    give()
    give(deny=True, starts=1010, duration=10)
    reasons = []
    for moment in (1009, 1010, 1019, 1020):
        clock.now = moment
        reasons.append(why())
    assert reasons == ["granted", "denied", "denied", "granted"]


def test_revoke(gate, give, why):
    give("ops")
    grant = give()
    assert why() == "granted"
    assert gate.revoke(grant=grant) == [2]
    assert why() == "no-grant"
    with pytest.raises(UnknownGrant):
        gate.revoke(grant=grant)


def test_sweep_takes_only_ended_grants(gate, give, clock):
    for options in ({"duration": 10}, {"duration": 11}, {"starts": 5000}, {"duration": 3}):
        give(**options)
    clock.now = 1010
    assert gate.sweep() == [1, 4]
    assert [grant.id for grant in gate.grants()] == [2, 3]


def test_decision_without_grants(check):
    decision = check()
    assert (decision.allowed, decision.reason, decision.grant, decision.cached) == (
        False,
        "no-grant",
        None,
        False,
    )


def test_role_must_cover_the_action(give, check):
    give()
    assert (check().allowed, check("dev", "/docs", "doc:write").allowed) == (True, False)


def test_distant_denial_beats_near_grant(give, check, nest):
    nest("dev", "all")
    give()
    give("all", "/", deny=True)
    give("all", "/", deny=True)
    assert (check().allowed, check().reason, check().grant) == (False, "denied", 2)


def test_owner_of_that_resource_only(gate, check, why):
    gate.add_resource(path="/home", owner="dev")
    gate.add_resource(path="/home/x")
    decision = check("dev", "/home", "any:thing")
    assert (decision.allowed, decision.reason, decision.grant) == (True, "owner", None)
    assert (why("dev", "/home/x"), why("ops", "/home")) == ("no-grant", "no-grant")


def test_order_of_reasons(gate, give, why):
    gate.add_resource(path="/home", owner="dev")
    give("dev", "/home")
    assert why("dev", "/home") == "owner"
    give("dev", "/home", deny=True)
    assert why("dev", "/home") == "denied"
    gate.suspend(user="dev")
    assert why("dev", "/home") == "suspended"


def test_nearest_resource_is_reported(give, check, nest):
    nest("dev", "team")
    give("dev", "/")
    give("team", "/docs")
    assert check("dev", "/docs/plans").grant == 2


def test_nearest_principal_is_reported(give, check, nest):
    nest("dev", "team", "all")
    give("all")
    give("team")
    assert check().grant == 2
    give("dev")
    assert check().grant == 3


def test_lowest_id_among_equally_near_groups(give, check, nest):
    nest("dev", "staff", "team")
    nest("dev", "team")
    give("team")
    give("staff")
    assert check().grant == 1


def test_bad_requests(gate, check):
    with pytest.raises(UnknownPrincipal):
        check("team")
    with pytest.raises(UnknownResource):
        check("dev", "/none")
    with pytest.raises(InvalidName):
        check("dev", "/docs", "doc:*")
    assert (gate.audit(), gate.cache_stats().misses) == ([], 0)


def test_require(gate, give):
    give(condition=OneOf(fact="context.ok", values=[1]))
    assert gate.require(user="dev", action="doc:read", resource="/docs", context={"ok": 1}) is None
    with pytest.raises(AccessDenied, match=r"^no-grant$"):
        gate.require(user="dev", action="doc:read", resource="/docs")


def test_refusal_carries_its_reason(gate, give):
    give(deny=True)
    with pytest.raises(AccessDenied) as caught:
        gate.require(user="dev", action="doc:read", resource="/docs")
    assert caught.value.reason == "denied"


def test_who_can(gate, give, nest):
    gate.add_user(name="auditor")
    nest("temp", "team")
    nest("auditor", "team")
    give("team", condition=OneOf(fact="context.ok", values=[1]))
    assert gate.who_can(action="doc:read", resource="/docs", context={"ok": 1}) == [
        "auditor",
        "temp",
    ]


def test_reachable_under(gate, give):
    gate.add_resource(path="/docs/a")
    give("dev", "/", condition=OneOf(fact="context.ok", values=[1]))
    assert gate.reachable(user="dev", action="doc:read", under="/docs", context={"ok": 1}) == [
        "/docs",
        "/docs/a",
        "/docs/plans",
        "/docs/plans/q1",
    ]


def test_listings_leave_no_trace(gate):
    gate.who_can(action="doc:read", resource="/docs")
    gate.reachable(user="dev", action="doc:read")
    assert (gate.audit(), gate.cache_stats()) == ([], CacheStats(hits=0, misses=0, size=0))
