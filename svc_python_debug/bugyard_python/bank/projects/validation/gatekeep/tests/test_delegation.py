import pytest
from gatekeep import (
    DelegationRefused,
    InvalidValue,
    OneOf,
    Same,
    UnknownGrant,
    UnknownPrincipal,
    UnknownResource,
    UnknownRole,
)


@pytest.fixture
def lend(gate):
    return lambda grant, by="dev", to="ops", **options: gate.delegate(
        grant=grant, by=by, to=to, **options
    )


def test_delegated_grant(gate, give, lend, clock, check):
    parent = give(hops=2)
    clock.now = 1005
    assert lend(parent) == 2
    [grant] = gate.grants(principal="ops")
    assert (grant.role, grant.resource, grant.starts, grant.ends) == ("reader", "/docs", 1005, None)
    assert (grant.hops, grant.parent, grant.delegator, grant.deny) == (1, 1, "dev", False)
    assert check("ops").grant == 2


def test_narrower_role_and_resource(gate, give, lend):
    lend(give(role="editor", hops=1), role="reader", resource="/docs/plans/q1")
    assert gate.reachable(user="ops", action="doc:read") == ["/docs/plans/q1"]
    assert gate.reachable(user="ops", action="doc:write") == []


def test_delegation_to_a_group(give, lend, nest, why):
    nest("temp", "team")
    assert why("temp") == "no-grant"
    lend(give(hops=1), to="team")
    assert why("temp") == "granted"


def test_delegation_ends_with_the_earlier_limit(gate, give, lend, clock):
    parent = give(hops=1, duration=100)
    clock.now = 1020
    for duration in (None, 10, 500):
        lend(parent, duration=duration)
    assert [grant.ends for grant in gate.grants(principal="ops")] == [1100, 1030, 1100]


def test_delegation_lasts_its_whole_duration(give, lend, clock, why):
    parent = give(hops=1)
    clock.now = 1040
    lend(parent, duration=60)
    clock.now = 1099
    assert why("ops") == "granted"
    clock.now = 1100
    assert why("ops") == "no-grant"


def test_short_delegation_of_an_old_grant(gate, give, lend, clock):
    lend(give(hops=1, starts=0), to="team", duration=5)
    clock.now = 1004
    assert gate.sweep() == []


def test_delegation_needs_known_parts(give, lend):
    parent = give(hops=1)
    with pytest.raises(UnknownGrant):
        lend(9)
    with pytest.raises(UnknownPrincipal):
        lend(parent, to="nobody")
    with pytest.raises(UnknownResource):
        lend(parent, resource="/docs/none")
    with pytest.raises(InvalidValue):
        lend(parent, duration=0)


def test_no_delegation_to_self(give, lend):
    with pytest.raises(DelegationRefused, match=r"^self$"):
        lend(give(), to="dev")


def test_no_delegation_while_suspended(gate, give, lend):
    gate.suspend(user="dev")
    with pytest.raises(DelegationRefused, match=r"^suspended$"):
        lend(give("temp"))


def test_only_holders_delegate(give, lend):
    with pytest.raises(DelegationRefused, match=r"^not-holder$"):
        lend(give("team", starts=2000))


def test_parent_must_be_in_force(give, lend):
    with pytest.raises(DelegationRefused, match=r"^not-in-force$"):
        lend(give(starts=1001))
    with pytest.raises(DelegationRefused, match=r"^not-in-force$"):
        lend(give(starts=990, duration=10))


def test_hops_run_out(give, lend):
    child = lend(give(hops=1))
    with pytest.raises(DelegationRefused, match=r"^no-hops$"):
        lend(child, "ops", "temp", resource="/")


def test_no_wider_resource(give, lend):
    parent = give(hops=1)
    for path in ("/", "/docs2"):
        with pytest.raises(DelegationRefused, match=r"^wider-resource$"):
            lend(parent, resource=path, role="editor")


def test_no_wider_role(give, lend):
    with pytest.raises(DelegationRefused, match=r"^wider-role$"):
        lend(give(hops=1), role="editor")


def test_wildcards_in_delegation(gate, give, lend):
    gate.define_role(name="docs", permissions=["doc:*"])
    assert lend(give(role="docs", hops=1), role="editor") == 2
    with pytest.raises(DelegationRefused, match=r"^wider-role$"):
        lend(give(role="editor", hops=1), role="docs")


def test_suspended_delegator(gate, give, lend, why):
    lend(give(hops=1))
    assert why("ops") == "granted"
    gate.suspend(user="dev")
    assert why("ops") == "no-grant"


def test_denied_delegator(give, lend, why):
    lend(give(hops=1))
    give("dev", "/docs/plans", deny=True)
    assert (why("ops"), why("ops", "/docs/plans")) == ("granted", "no-grant")


def test_delegator_leaves_the_group(gate, give, lend, nest, why):
    nest("dev", "team")
    lend(give("team", hops=1))
    give("dev")
    assert why("ops") == "granted"
    gate.leave(member="dev", group="team")
    assert why("ops") == "no-grant"


def test_delegator_returns_from_a_barred_group(gate, give, lend, nest, why):
    lend(give(hops=1), to="temp")
    give("staff", deny=True)
    nest("dev", "staff")
    assert why("temp") == "no-grant"
    gate.leave(member="dev", group="staff")
    assert why("temp") == "granted"


def test_parent_condition_uses_the_delegators_attributes(gate, give, lend, why):
    lend(give(hops=1, condition=Same(left="user.site", right="context.site")))
    gate.update_user(name="dev", attributes={"site": "east"})
    gate.update_user(name="ops", attributes={"site": "west"})
    assert (why("ops", site="east"), why("ops", site="west")) == ("granted", "no-grant")


def test_seal_between_parent_and_child(gate, give, lend, why):
    lend(give(hops=1), resource="/docs/plans")
    gate.seal(path="/docs/plans")
    assert why("ops", "/docs/plans") == "no-grant"


def test_chain_depends_on_its_first_delegator(gate, give, lend, why):
    lend(lend(give(hops=2)), "ops", "temp")
    assert why("temp") == "granted"
    gate.suspend(user="dev")
    assert why("temp") == "no-grant"


def test_chain_depends_on_the_first_condition(give, lend, why):
    parent = give(hops=2, condition=OneOf(fact="context.net", values=["lan"]))
    lend(lend(parent), "ops", "temp")
    assert (why("temp", net="lan"), why("temp", net="wan")) == ("granted", "no-grant")


def test_chain_back_to_its_origin(gate, give, lend, nest):
    nest("dev", "team")
    lend(lend(give("team", hops=2)), "ops", "dev")
    assert gate.who_can(action="doc:read", resource="/docs") == ["dev", "ops"]
    gate.leave(member="dev", group="team")
    assert gate.who_can(action="doc:read", resource="/docs") == []


def test_revoking_takes_the_whole_chain(gate, give, lend):
    parent = give(hops=2)
    give("temp")
    lend(lend(parent), "ops", "temp")
    assert gate.revoke(grant=parent) == [1, 3, 4]


def test_revoking_a_child_keeps_the_parent(gate, give, lend, why):
    assert gate.revoke(grant=lend(give(hops=1))) == [2]
    assert (why("dev"), why("ops")) == ("granted", "no-grant")


def test_removed_delegator_takes_their_delegations(gate, give, lend, nest):
    nest("dev", "team")
    lend(give("team", hops=1))
    gate.remove_principal(name="dev")
    assert [grant.id for grant in gate.grants()] == [1]


def test_removed_group_takes_the_whole_chain(gate, give, lend, nest):
    nest("dev", "staff")
    lend(lend(give("staff", hops=3)), "ops", "all")
    gate.remove_principal(name="staff")
    assert gate.grants() == []


def test_role_is_free_once_the_chain_is_revoked(gate, give, lend):
    parent = give("temp", "/wiki", "editor", hops=2)
    lend(lend(parent, "temp", "dev"))
    gate.revoke(grant=parent)
    gate.remove_role(name="editor")
    with pytest.raises(UnknownRole):
        gate.permissions_of(role="editor")
