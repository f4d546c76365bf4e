import pytest
from gatekeep import AccessDenied, Event


def lines(events):
    return [(event.kind, event.subject, event.detail) for event in events]


def test_event_fields(gate, check, clock):
    clock.now = 1234
    check()
    assert gate.audit() == [
        Event(number=1, at=1234, kind="check", subject="dev", detail="doc:read /docs no-grant")
    ]


def test_directory_events(gate, nest):
    nest("dev", "team")
    gate.leave(member="dev", group="team")
    gate.suspend(user="ops")
    gate.reinstate(user="ops")
    assert lines(gate.audit()) == [
        ("join", "dev", "team"),
        ("leave", "dev", "team"),
        ("suspend", "ops", ""),
        ("reinstate", "ops", ""),
    ]


def test_grant_events(gate, give):
    give(hops=1)
    give("temp", deny=True)
    gate.delegate(grant=1, by="dev", to="ops")
    gate.revoke(grant=1)
    assert lines(gate.audit()) == [
        ("grant", "dev", "#1"),
        ("deny", "temp", "#2"),
        ("delegate", "ops", "#3"),
        ("revoke", "dev", "#1"),
        ("revoke", "ops", "#3"),
    ]


def test_session_events(gate):
    token = gate.login(user="dev", scope=["doc:read"])
    gate.check_session(token=token, action="doc:read", resource="/")
    gate.check_session(token=token, action="doc:write", resource="/")
    gate.logout(token=token)
    assert lines(gate.audit()) == [
        ("login", "dev", "s1"),
        ("check", "dev", "doc:read / no-grant"),
        ("check", "dev", "doc:write / out-of-scope"),
        ("logout", "dev", "s1"),
    ]


def test_move_event(gate):
    gate.move_resource(path="/wiki", to="/w")
    assert lines(gate.audit()) == [("move", "/wiki", "/w")]


def test_cached_checks_are_recorded(gate, check):
    check()
    check()
    assert [event.number for event in gate.audit()] == [1, 2]


def test_refused_require_is_recorded(gate):
    with pytest.raises(AccessDenied):
        gate.require(user="ops", action="a:b", resource="/")
    assert lines(gate.audit()) == [("check", "ops", "a:b / no-grant")]


def test_audit_filters(gate, give, check):
    give()
    check()
    check("ops")
    assert [event.number for event in gate.audit(kind="check")] == [2, 3]
    assert [event.number for event in gate.audit(subject="dev")] == [1, 2]
    assert [event.number for event in gate.audit(subject="dev", after=1)] == [2]


def test_old_events_are_dropped(make):
    gate = make(audit_size=2)
    for _ in range(5):
        gate.login(user="dev")
    assert [(event.number, event.detail) for event in gate.audit()] == [(4, "s4"), (5, "s5")]


def test_default_audit_size(gate):
    for _ in range(203):
        gate.reinstate(user="dev")
    assert [event.number for event in gate.audit()] == list(range(4, 204))


def test_following_a_full_trail(make):
    gate = make(audit_size=1)
    gate.suspend(user="dev")
    gate.suspend(user="ops")
    seen = gate.audit()[-1].number
    gate.suspend(user="temp")
    assert lines(gate.audit(after=seen)) == [("suspend", "temp", "")]
