import pytest
from gatekeep import (
    Between,
    InvalidName,
    LoginRefused,
    OneOf,
    Same,
    UnknownPrincipal,
    UnknownResource,
    UnknownSession,
)


def use(gate, token, action="doc:read", **context):
    return gate.check_session(token=token, action=action, resource="/docs", context=context)


def test_tokens_are_not_reused(gate):
    gate.logout(token=gate.login(user="dev"))
    assert [gate.login(user="ops"), gate.login(user="dev")] == ["s2", "s3"]
    assert gate.sessions(user="dev") == ["s3"]


def test_old_token_stays_dead_after_another_login(gate):
    old = gate.login(user="temp")
    gate.suspend(user="temp")
    gate.login(user="ops")
    with pytest.raises(UnknownSession):
        use(gate, old)


def test_session_decides_for_its_user(gate, give):
    give()
    assert [use(gate, gate.login(user=user)).reason for user in ("dev", "ops")] == [
        "granted",
        "no-grant",
    ]


def test_scope_limits_actions(gate, give):
    give(role="editor")
    token = gate.login(user="dev", scope=["doc:read"])
    decision = use(gate, token, "doc:write")
    assert (decision.allowed, decision.reason, gate.cache_stats().misses) == (
        False,
        "out-of-scope",
        0,
    )
    assert use(gate, token).allowed is True


def test_empty_scope_allows_nothing(gate):
    assert use(gate, gate.login(user="dev", scope=[])).reason == "out-of-scope"


def test_bad_logins(gate):
    with pytest.raises(InvalidName):
        gate.login(user="dev", scope=["doc"])
    with pytest.raises(UnknownPrincipal):
        gate.login(user="team")
    gate.suspend(user="dev")
    with pytest.raises(LoginRefused, match=r"^suspended$"):
        gate.login(user="dev")


def test_session_context_wins(gate, give):
    give(condition=OneOf(fact="context.net", values=["lan"]))
    token = gate.login(user="dev", context={"net": "wan"})
    assert use(gate, token, net="lan").reason == "no-grant"


def test_contexts_combine(gate, give):
    give(condition=Same(left="context.a", right="context.b"))
    context = {"a": 1}
    token = gate.login(user="dev", context=context)
    context.clear()
    assert use(gate, token, b=1).reason == "granted"


def test_request_context_lasts_one_request(gate, give):
    give(condition=OneOf(fact="context.otp", values=["ok"]))
    token = gate.login(user="dev")
    assert [use(gate, token, otp="ok").allowed, use(gate, token).allowed] == [True, False]


def test_request_context_can_change(gate, give):
    give(condition=Between(fact="context.amount", high=100))
    token = gate.login(user="dev", context={"net": "lan"})
    assert [use(gate, token, amount=n).allowed for n in (500, 50)] == [False, True]


def test_earlier_context_does_not_lift_a_denial(gate, give):
    give("ops")
    give("ops", deny=True, condition=Between(fact="context.risk", low=5))
    token = gate.login(user="ops")
    assert [use(gate, token, risk=n).reason for n in (1, 9)] == ["granted", "denied"]


def test_default_idle_timeout(gate, clock):
    token = gate.login(user="dev")
    clock.now += 899
    assert gate.sessions(user="dev") == [token]
    clock.now += 1
    assert gate.sessions(user="dev") == []
    with pytest.raises(UnknownSession):
        use(gate, token)


def test_use_keeps_a_session_alive(gate, clock):
    token = gate.login(user="dev", scope=["doc:read"])
    for action in ("doc:read", "doc:write"):
        clock.now += 800
        use(gate, token, action)
    clock.now += 800
    assert gate.sessions(user="dev") == [token]


def test_default_lifetime(make, clock):
    gate = make(idle_timeout=20000)
    token = gate.login(user="dev")
    clock.now += 15000
    use(gate, token)
    clock.now += 13799
    assert use(gate, token).reason == "no-grant"
    clock.now += 1
    with pytest.raises(UnknownSession):
        use(gate, token)


def test_custom_lifetime(make, clock):
    gate = make(session_lifetime=1)
    token = gate.login(user="dev")
    clock.now += 1
    with pytest.raises(UnknownSession):
        gate.logout(token=token)


def test_bad_action_is_not_use(gate, clock):
    token = gate.login(user="dev")
    clock.now += 500
    with pytest.raises(InvalidName):
        use(gate, token, "read")
    clock.now += 400
    assert gate.sessions(user="dev") == []


def test_unknown_resource_is_not_use(make, clock):
    gate = make(idle_timeout=10)
    token = gate.login(user="ops")
    clock.now += 9
    with pytest.raises(UnknownResource):
        gate.check_session(token=token, action="doc:read", resource="/none")
    clock.now += 1
    with pytest.raises(UnknownSession):
        use(gate, token)


def test_failed_request_does_not_save_a_session(make, clock):
    gate = make(sessions_per_user=2)
    first = gate.login(user="dev")
    gate.login(user="dev")
    clock.now += 1
    with pytest.raises(InvalidName):
        use(gate, first, "doc:*")
    gate.login(user="dev")
    assert gate.sessions(user="dev") == ["s2", "s3"]


def test_three_sessions_by_default(gate):
    for user in ("ops", "dev", "dev", "dev", "dev"):
        gate.login(user=user)
    assert (gate.sessions(user="dev"), gate.sessions(user="ops")) == (["s3", "s4", "s5"], ["s1"])


def test_least_recently_used_session_makes_room(make, clock):
    gate = make(sessions_per_user=2)
    first = gate.login(user="dev")
    gate.login(user="dev")
    clock.now += 1
    use(gate, first)
    gate.login(user="dev")
    assert gate.sessions(user="dev") == ["s1", "s3"]


def test_ended_sessions_take_no_room(make, clock):
    gate = make(sessions_per_user=2, session_lifetime=100)
    first = gate.login(user="dev")
    clock.now += 50
    gate.login(user="dev")
    clock.now += 49
    use(gate, first)
    clock.now += 1
    gate.login(user="dev")
    assert gate.sessions(user="dev") == ["s2", "s3"]


def test_logout_ends_a_session(gate):
    token = gate.login(user="dev")
    gate.logout(token=token)
    with pytest.raises(UnknownSession):
        use(gate, token)


def test_suspension_ends_sessions(gate):
    gate.login(user="dev")
    gate.login(user="ops")
    gate.suspend(user="dev")
    gate.reinstate(user="dev")
    assert (gate.sessions(user="dev"), gate.sessions(user="ops")) == ([], ["s2"])


def test_removal_ends_sessions(gate):
    token = gate.login(user="dev")
    gate.remove_principal(name="dev")
    gate.add_user(name="dev")
    with pytest.raises(UnknownSession):
        use(gate, token)
