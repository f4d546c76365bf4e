import pytest
from gatekeep import CycleDetected, InUse, InvalidName, UnknownRole


def test_included_permissions(gate):
    gate.define_role(name="chief", permissions=["a:b", "doc:read"], includes=["editor"])
    assert gate.permissions_of(role="chief") == ["a:b", "doc:read", "doc:write"]


def test_empty_role(gate):
    gate.define_role(name="none")
    assert gate.permissions_of(role="none") == []


def test_kind_wildcard(gate, give, why):
    gate.define_role(name="docs", permissions=["doc:*"])
    give(role="docs")
    assert (why("dev", "/docs", "doc:burn"), why("dev", "/docs", "docs:read")) == (
        "granted",
        "no-grant",
    )


def test_full_wildcard(gate, give, why):
    gate.define_role(name="root", permissions=iter(["*"]))
    give(role="root")
    assert why("dev", "/docs", "any:thing") == "granted"


def test_bad_role_spelling(gate):
    with pytest.raises(InvalidName):
        gate.define_role(name="Big")
    for permission in ("doc", "*:read", "doc:re*"):
        with pytest.raises(InvalidName):
            gate.define_role(name="r", permissions=[permission])


def test_included_role_must_exist(gate):
    with pytest.raises(UnknownRole):
        gate.define_role(name="r", includes=["ghost"])
    with pytest.raises(UnknownRole):
        gate.permissions_of(role="r")


def test_role_cycles(gate):
    with pytest.raises(CycleDetected):
        gate.define_role(name="reader", includes=["reader"])
    with pytest.raises(CycleDetected):
        gate.define_role(name="reader", includes=["editor"])
    assert gate.permissions_of(role="reader") == ["doc:read"]


def test_redefinition_takes_effect(gate, give, why):
    give()
    assert why() == "granted"
    gate.define_role(name="reader", permissions=["doc:list"])
    assert why() == "no-grant"


def test_redefinition_reaches_including_roles(gate):
    assert gate.permissions_of(role="editor") == ["doc:read", "doc:write"]
    gate.define_role(name="reader", permissions=["doc:list"])
    assert gate.permissions_of(role="editor") == ["doc:list", "doc:write"]


def test_narrowed_role_narrows_grants_of_including_roles(gate, give, why):
    give(role="editor")
    assert why() == "granted"
    gate.define_role(name="reader")
    assert why() == "no-grant"


def test_widened_role_widens_denials(gate, give, why):
    gate.define_role(name="banned", includes=["editor"])
    give("ops", role="banned", deny=True)
    assert why("ops", "/docs", "doc:print") == "no-grant"
    gate.define_role(name="reader", permissions=["doc:print"])
    assert why("ops", "/docs", "doc:print") == "denied"


def test_removed_role_is_unknown(gate, give):
    gate.permissions_of(role="editor")
    give()
    gate.remove_role(name="editor")
    with pytest.raises(UnknownRole):
        gate.permissions_of(role="editor")
    with pytest.raises(UnknownRole):
        gate.remove_role(name="editor")


def test_included_role_is_in_use(gate):
    with pytest.raises(InUse):
        gate.remove_role(name="reader")


def test_granted_role_is_in_use(gate, give):
    give(role="editor")
    with pytest.raises(InUse):
        gate.remove_role(name="editor")
