import pytest
from gatekeep import (
    AlreadyExists,
    CycleDetected,
    InUse,
    InvalidName,
    UnknownPrincipal,
    UnknownResource,
)


def paths(gate):
    gate.grant(principal="temp", role="reader", resource="/")
    return gate.reachable(user="temp", action="doc:read")


def test_bad_paths(gate):
    for path in ("", "docs", "/docs/", "//a", "/A"):
        with pytest.raises(InvalidName):
            gate.add_resource(path=path)


def test_taken_paths(gate):
    for path in ("/", "/docs"):
        with pytest.raises(AlreadyExists):
            gate.add_resource(path=path)


def test_parent_must_exist(gate):
    with pytest.raises(UnknownResource):
        gate.add_resource(path="/no/where")


def test_owner_must_be_a_user(gate):
    with pytest.raises(UnknownPrincipal):
        gate.add_resource(path="/a", owner="team")


def test_grants_reach_down_only(gate, give):
    give("dev", "/docs/plans")
    assert gate.reachable(user="dev", action="doc:read") == ["/docs/plans", "/docs/plans/q1"]


def test_seal_stops_allow_grants(gate, give, why):
    give()
    assert why("dev", "/docs/plans/q1") == "granted"
    gate.seal(path="/docs/plans")
    assert [why("dev", p) for p in ("/docs", "/docs/plans", "/docs/plans/q1")] == [
        "granted",
        "no-grant",
        "no-grant",
    ]


def test_grants_on_a_sealed_resource_work(gate, give, why):
    gate.seal(path="/docs")
    give()
    assert why("dev", "/docs/plans") == "granted"


def test_unseal(gate, give, why):
    give("dev", "/")
    gate.seal(path="/docs")
    assert why() == "no-grant"
    gate.seal(path="/docs", sealed=False)
    assert why() == "granted"


def test_denials_pass_through_seals(gate, give, why):
    give("dev", "/", deny=True)
    give()
    gate.seal(path="/docs")
    assert why() == "denied"


def test_sealed_owner_meets_denial_from_above(gate, give, why):
    gate.add_resource(path="/wiki/own", owner="ops")
    gate.seal(path="/wiki/own")
    give("ops", "/wiki", deny=True)
    assert why("ops", "/wiki/own") == "denied"


def test_group_denial_passes_a_seal_higher_up(gate, give, nest):
    nest("temp", "team")
    gate.seal(path="/docs/plans")
    give("temp", "/docs/plans/q1")
    give("ops", "/docs/plans/q1")
    give("team", "/docs", deny=True)
    assert gate.who_can(action="doc:read", resource="/docs/plans/q1") == ["ops"]


def test_move_takes_the_subtree(gate):
    gate.move_resource(path="/docs", to="/wiki/old")
    assert paths(gate) == [
        "/",
        "/docs2",
        "/wiki",
        "/wiki/old",
        "/wiki/old/plans",
        "/wiki/old/plans/q1",
    ]


def test_move_takes_the_grants(gate, give):
    for path in ("/docs", "/docs2", "/"):
        give("dev", path)
    gate.move_resource(path="/docs", to="/new")
    assert [grant.resource for grant in gate.grants()] == ["/new", "/docs2", "/"]


def test_move_takes_grants_on_descendants(gate, give, why):
    give("ops", "/docs/plans/q1")
    gate.move_resource(path="/docs", to="/attic")
    assert why("ops", "/attic/plans/q1") == "granted"


def test_move_takes_denials_on_descendants(gate, give, why):
    give("dev", "/")
    give("dev", "/docs/plans", deny=True)
    gate.move_resource(path="/docs", to="/wiki/d")
    assert why("dev", "/wiki/d/plans") == "denied"


def test_old_path_starts_afresh_after_a_move(gate, give, why):
    give("dev", "/docs/plans/q1")
    assert why("dev", "/docs/plans/q1") == "granted"
    gate.move_resource(path="/docs/plans", to="/plans")
    gate.add_resource(path="/docs/plans")
    gate.add_resource(path="/docs/plans/q1")
    assert why("dev", "/docs/plans/q1") == "no-grant"


def test_move_keeps_owner_and_seal(gate, give, why):
    give("ops", "/wiki")
    gate.add_resource(path="/a", owner="dev")
    gate.seal(path="/a")
    gate.move_resource(path="/a", to="/wiki/a")
    assert (why("dev", "/wiki/a"), why("ops", "/wiki/a")) == ("owner", "no-grant")


def test_move_to_a_similar_name(gate):
    gate.move_resource(path="/wiki", to="/wiki-old")
    assert paths(gate)[-1] == "/wiki-old"


def test_bad_moves(gate):
    with pytest.raises(UnknownResource):
        gate.move_resource(path="/none", to="/a")
    with pytest.raises(UnknownResource):
        gate.move_resource(path="/wiki", to="/none/a")
    with pytest.raises(AlreadyExists):
        gate.move_resource(path="/wiki", to="/docs")
    with pytest.raises(CycleDetected):
        gate.move_resource(path="/docs", to="/docs/plans/x")
    with pytest.raises(CycleDetected):
        gate.move_resource(path="/", to="/x")


def test_remove_takes_the_subtree(gate):
    gate.remove_resource(path="/docs")
    assert paths(gate) == ["/", "/docs2", "/wiki"]


def test_remove_revokes_grants(gate, give):
    for path in ("/", "/docs", "/docs/plans", "/docs2"):
        give("dev", path)
    gate.remove_resource(path="/docs")
    assert [grant.id for grant in gate.grants()] == [1, 4]


def test_recreated_resource_has_no_owner(gate, why):
    gate.add_resource(path="/a", owner="dev")
    assert why("dev", "/a") == "owner"
    gate.remove_resource(path="/a")
    gate.add_resource(path="/a")
    assert why("dev", "/a") == "no-grant"


def test_bad_removals(gate):
    with pytest.raises(InUse):
        gate.remove_resource(path="/")
    with pytest.raises(UnknownResource):
        gate.remove_resource(path="/none")
