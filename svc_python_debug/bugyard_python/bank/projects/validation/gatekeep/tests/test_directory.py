import pytest
from gatekeep import (
    AccessDenied,
    AlreadyExists,
    Conflict,
    CycleDetected,
    DelegationRefused,
    Gatekeeper,
    GatekeepError,
    InUse,
    InvalidInput,
    InvalidName,
    InvalidValue,
    LoginRefused,
    NotFound,
    Refused,
    UnknownGrant,
    UnknownPrincipal,
    UnknownResource,
    UnknownRole,
    UnknownSession,
)


def test_exception_tree():
    branches = {
        InvalidInput: [InvalidName, InvalidValue],
        NotFound: [UnknownPrincipal, UnknownResource, UnknownRole, UnknownGrant, UnknownSession],
        Conflict: [AlreadyExists, CycleDetected, InUse],
        Refused: [AccessDenied, DelegationRefused, LoginRefused],
    }
    for branch, leaves in branches.items():
        assert issubclass(branch, GatekeepError) is True
        assert [leaf for leaf in leaves if not issubclass(leaf, branch)] == []


def test_settings_must_be_positive(clock):
    for name in (
        "idle_timeout",
        "session_lifetime",
        "sessions_per_user",
        "cache_size",
        "audit_size",
    ):
        with pytest.raises(InvalidValue):
            Gatekeeper(clock=clock, **{name: 0})


def test_bad_names(gate):
    for name in ("", "Dev", "1st", "a b"):
        with pytest.raises(InvalidName):
            gate.add_user(name=name)


def test_users_and_groups_share_names(gate):
    with pytest.raises(AlreadyExists):
        gate.add_user(name="team")
    with pytest.raises(AlreadyExists):
        gate.add_group(name="dev")


def test_groups_by_distance(gate, nest):
    nest("dev", "team", "staff", "all")
    assert gate.groups_of(member="dev") == ["team", "staff", "all"]
    assert gate.groups_of(member="all") == []


def test_groups_at_one_distance_by_name(gate, nest):
    gate.add_group(name="x_1-y")
    nest("dev", "staff", "x_1-y")
    nest("dev", "team", "all")
    assert gate.groups_of(member="dev") == ["staff", "team", "all", "x_1-y"]


def test_shortcut_shortens_distance(gate, nest):
    nest("ops", "staff", "team", "all")
    nest("ops", "all")
    assert gate.groups_of(member="ops") == ["all", "staff", "team"]


def test_direct_group_that_is_also_indirect(gate, nest):
    nest("dev", "all", "staff")
    nest("dev", "team")
    nest("dev", "staff")
    assert gate.groups_of(member="dev") == ["all", "staff", "team"]


def test_group_cannot_join_itself(nest):
    with pytest.raises(CycleDetected):
        nest("team", "team")


def test_long_group_cycle(gate, nest):
    nest("team", "staff", "all")
    with pytest.raises(CycleDetected):
        nest("all", "team")
    assert gate.groups_of(member="all") == []


def test_join_needs_known_principals(nest):
    for member, group in (("nobody", "team"), ("dev", "nothing"), ("dev", "ops")):
        with pytest.raises(UnknownPrincipal):
            nest(member, group)


def test_leave_needs_known_principals(gate):
    for member, group in (("nobody", "team"), ("dev", "nothing")):
        with pytest.raises(UnknownPrincipal):
            gate.leave(member=member, group=group)


def test_repeated_join_and_leave(gate, nest):
    nest("dev", "team")
    nest("dev", "team")
    gate.leave(member="dev", group="team")
    assert gate.groups_of(member="dev") == []
    gate.leave(member="dev", group="team")
    assert gate.groups_of(member="dev") == []


def test_unknown_principals(gate):
    with pytest.raises(UnknownPrincipal):
        gate.groups_of(member="nobody")
    with pytest.raises(UnknownPrincipal):
        gate.remove_principal(name="nobody")
    with pytest.raises(UnknownPrincipal):
        gate.suspend(user="team")


def test_joining_takes_effect(give, why, nest):
    give("all")
    nest("dev", "team")
    assert why() == "no-grant"
    nest("team", "all")
    assert why() == "granted"


def test_leaving_takes_effect(gate, give, why, nest):
    give("team")
    nest("dev", "team")
    assert why() == "granted"
    gate.leave(member="dev", group="team")
    assert why() == "no-grant"


def test_group_leaving_affects_its_members(gate, give, why, nest):
    give("staff")
    nest("ops", "team", "staff")
    assert why("ops") == "granted"
    gate.leave(member="team", group="staff")
    assert why("ops") == "no-grant"


def test_suspend_and_reinstate(gate, give, why):
    give()
    assert why() == "granted"
    gate.suspend(user="dev")
    assert why() == "suspended"
    gate.reinstate(user="dev")
    assert why() == "granted"


def test_removed_group_breaks_the_chain(gate, give, why, nest):
    nest("dev", "team", "all")
    give("all")
    assert why() == "granted"
    gate.remove_principal(name="team")
    assert (why(), gate.groups_of(member="dev")) == ("no-grant", [])


def test_removed_user_is_unknown(gate, check):
    gate.remove_principal(name="dev")
    with pytest.raises(UnknownPrincipal):
        check()
    assert gate.who_can(action="doc:read", resource="/") == []


def test_reused_user_name_starts_with_nothing(gate, give, why, nest):
    nest("dev", "team")
    give()
    give("ops")
    gate.remove_principal(name="dev")
    gate.add_user(name="dev")
    assert (why(), why("ops"), gate.groups_of(member="dev")) == ("no-grant", "granted", [])


def test_user_name_reused_for_a_group(gate, nest):
    gate.remove_principal(name="temp")
    gate.add_group(name="temp")
    nest("dev", "temp")
    assert gate.groups_of(member="dev") == ["temp"]


def test_removal_ends_ownership(gate, why):
    gate.add_resource(path="/a", owner="dev")
    gate.add_resource(path="/b", owner="ops")
    gate.remove_principal(name="dev")
    gate.add_user(name="dev")
    assert (why("dev", "/a"), why("ops", "/b")) == ("no-grant", "owner")
