from gatekeep import CacheStats, Decision


def cached(gate, *verbs):
    return [gate.check(user="dev", action=f"doc:{verb}", resource="/").cached for verb in verbs]


def test_second_check_is_cached(gate, give, check):
    give()
    assert [check(), check(), check()] == [
        Decision(reason="granted", grant=1, cached=c) for c in (False, True, True)
    ]
    assert gate.cache_stats() == CacheStats(hits=2, misses=1, size=1)


def test_order_of_context_does_not_matter(check):
    assert [check(a=1, b=2).cached, check(b=2, a=1).cached, check(a=2, b=1).cached] == [
        False,
        True,
        False,
    ]


def test_sessions_share_the_cache(gate, check):
    check()
    assert (
        gate.check_session(token=gate.login(user="dev"), action="doc:read", resource="/docs").cached
        is True
    )


def test_least_recently_used_decision_goes(make):
    assert cached(make(cache_size=2), *"abacab") == [False, False, True, False, True, False]


def test_default_cache_size(gate):
    cached(gate, *(f"v{n}" for n in range(65)))
    assert gate.cache_stats().size == 64


def test_grant_forgets_only_its_subtree(gate, give, check):
    places = ("/", "/docs", "/docs/plans", "/docs2")
    for path in places:
        check("dev", path)
    give("ops")
    assert [check("dev", path).cached for path in places] == [True, False, False, True]


def test_changes_elsewhere_keep_decisions(gate, give, check):
    check()
    gate.revoke(grant=give("dev", "/wiki"))
    gate.seal(path="/wiki")
    gate.update_resource(path="/wiki", attributes={"a": 1})
    gate.move_resource(path="/wiki", to="/w")
    gate.remove_resource(path="/w")
    assert check().cached is True


def test_forgetting_keeps_the_counters(gate, check):
    check()
    check()
    gate.update_user(name="ops", attributes={})
    assert gate.cache_stats() == CacheStats(hits=1, misses=1, size=0)


def test_outdated_decision_is_a_miss(gate, give, check, clock):
    give("ops", duration=5)
    check()
    clock.now = 1004
    assert check().cached is True
    clock.now = 1005
    assert [check().cached, check().cached] == [False, True]
    assert gate.cache_stats() == CacheStats(hits=2, misses=2, size=1)


def test_unrelated_grants_do_not_outdate(give, check, clock):
    give("dev", "/docs/plans", duration=5)
    check()
    clock.now = 9000
    assert check().cached is True


def test_inherited_grant_ends(give, why, clock):
    give(duration=30)
    assert why("dev", "/docs/plans/q1") == "granted"
    clock.now += 30
    assert why("dev", "/docs/plans/q1") == "no-grant"


def test_inherited_grant_starts(give, why, clock):
    give("ops", "/", starts=1200)
    assert why("ops", "/wiki") == "no-grant"
    clock.now = 1300
    assert why("ops", "/wiki") == "granted"


def test_denial_starts_above_a_seal(gate, give, why, clock):
    give()
    gate.seal(path="/docs")
    give("dev", "/", deny=True, starts=1050)
    assert why() == "granted"
    clock.now = 1050
    assert why() == "denied"
