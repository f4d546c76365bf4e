import pytest
from pulsewatch import ConfigError, Engine, NotFound, RuleSet, Store


def rule(**options):
    return {"name": "hot", "query": {"metric": "m"}, "limit": 10, **options}


def rig(**options):
    store = Store()
    rules = RuleSet(Engine(store))
    rules.put(rule(**options))
    return store, rules


def play(store, rules, *points):
    seen = []
    for t, value in points:
        store.add("m", {}, t, value)
        seen += [(when, what) for when, _, what in rules.evaluate(t)]
    return seen


def fires_for(op):
    return [value for value in (9, 10, 11) if play(*rig(op=op), (1, value))]


def test_upper_operators():
    assert [fires_for(">"), fires_for(">=")] == [[11], [10, 11]]


def test_lower_operators():
    assert [fires_for("<"), fires_for("<=")] == [[9], [9, 10]]


def test_defaults_fire_and_resolve_at_once():
    assert play(*rig(), (1, 10), (2, 11), (3, 12), (4, 10)) == [(2, "firing"), (4, "resolved")]


def test_hold_boundary():
    got = play(*rig(hold="1m"), (5, 11), (64, 11), (65, 11), (70, 11))
    assert got == [(5, "pending"), (65, "firing")]


def test_dip_restarts_hold():
    got = play(*rig(hold=20, linger=50), (0, 11), (10, 1), (15, 11), (30, 11), (35, 11))
    assert got == [(0, "pending"), (10, "cancelled"), (15, "pending"), (35, "firing")]


def test_pending_alert_fields():
    store, rules = rig(hold=30, labels={"team": "db"})
    store.add("m", {"h": "a"}, 4, 12)
    assert rules.evaluate(5) == [(5, "hot,h=a,team=db", "pending")]
    assert rules.alerts() == [
        {
            "id": "hot,h=a,team=db",
            "labels": {"h": "a", "team": "db", "rule": "hot"},
            "state": "pending",
            "since": 5,
            "fired_at": None,
            "value": 12,
            "summary": "",
        }
    ]
    assert rules.alerts("firing") == []


def test_firing_alert_fields():
    store, rules = rig(hold=10, linger=99, summary="at {value}")
    play(store, rules, (1, 11), (15, 12), (20, 13.5), (25, 2))
    assert rules.alerts("firing") == [
        {
            "id": "hot",
            "labels": {"rule": "hot"},
            "state": "firing",
            "since": 1,
            "fired_at": 15,
            "value": 13.5,
            "summary": "at 13.5",
        }
    ]


def test_summary_words():
    store, rules = rig(summary="{rule}: {h} {value} {oops} {")
    store.add("m", {"h": "a", "value": "x"}, 1, 20)
    rules.evaluate(1)
    assert rules.alerts()[0]["summary"] == "hot: a 20 ? {"


def test_clear_level_holds_a_firing_alert():
    got = play(*rig(clear=5), (1, 8), (2, 11), (3, 6), (4, 5), (5, 8))
    assert got == [(2, "firing"), (4, "resolved")]


def test_clear_level_for_lower_limits():
    got = play(*rig(op="<=", clear=15), (1, 10), (2, 15), (3, 16))
    assert got == [(1, "firing"), (3, "resolved")]


def test_clear_level_does_not_hold_pending():
    assert play(*rig(clear=5, hold=10), (0, 11), (10, 8)) == [(0, "pending"), (10, "cancelled")]


def test_pending_lower_limit_ignores_clear():
    store, rules = rig(op="<", clear=20, hold="5m")
    play(store, rules, (0, 3), (60, 12))
    assert rules.alerts() == []


def test_one_spike_does_not_fire():
    got = play(*rig(clear=2, hold=30), (0, 50), (20, 4), (40, 4), (60, 50))
    assert got == [(0, "pending"), (20, "cancelled"), (60, "pending")]


def test_clear_may_equal_limit():
    assert play(*rig(op=">=", clear=10), (1, 10)) == [(1, "firing")]


def test_linger_boundary():
    got = play(*rig(linger="30s"), (0, 11), (10, 1), (39, 1), (40, 1))
    assert got == [(0, "firing"), (40, "resolved")]


def test_breach_restarts_linger():
    got = play(*rig(linger=30), (0, 11), (10, 1), (20, 11), (30, 1), (45, 1), (60, 1))
    assert got == [(0, "firing"), (60, "resolved")]


def test_flapping_alert_keeps_firing():
    points = [(t * 10, 1 if t % 2 else 20) for t in range(10)]
    assert play(*rig(linger=15), *points) == [(0, "firing")]


def test_second_episode_lingers_too():
    got = play(*rig(linger=5), (0, 11), (1, 1), (6, 1), (20, 11), (21, 1), (26, 1))
    assert got == [(0, "firing"), (6, "resolved"), (20, "firing"), (26, "resolved")]


def test_vanished_series_resolves():
    store, rules = rig()
    play(store, rules, (0, 11))
    assert [rules.evaluate(299), rules.evaluate(300)] == [[], [(300, "hot", "resolved")]]


def test_first_of_colliding_rows_counts():
    store, rules = rig(labels={"h": "all"})
    for host, value in (("a", 1), ("b", 12), ("c", 30)):
        store.add("m", {"h": host}, 1, value)
    rules.evaluate(1)
    assert [(alert["id"], alert["value"]) for alert in rules.alerts()] == [("hot,h=all", 12)]


def test_everything_is_sorted_by_id():
    store, rules = rig()
    rules.put(rule(name="any", limit=0))
    store.add("m", {}, 1, 11)
    assert rules.evaluate(1) == [(1, "any", "firing"), (1, "hot", "firing")]
    assert [alert["id"] for alert in rules.alerts()] == rules.names() == ["any", "hot"]


def test_rules_on_one_query_keep_their_labels():
    store, rules = rig(labels={"team": "db"})
    rules.put(rule(name="warm", limit=5))
    store.add("m", {}, 1, 11)
    assert rules.evaluate(1) == [(1, "hot,team=db", "firing"), (1, "warm", "firing")]


def test_rule_labels_stay_out_of_queries():
    store = Store()
    engine = Engine(store)
    rules = RuleSet(engine)
    rules.put(rule(labels={"level": "page"}))
    play(store, rules, (3, 2))
    assert engine.query({"metric": "m"}, 3) == [{"labels": {}, "value": 2}]


def test_replacing_keeps_timers():
    store, rules = rig(hold=100)
    play(store, rules, (0, 11))
    rules.put(rule(hold=20))
    assert play(store, rules, (20, 11)) == [(20, "firing")]


def test_replacing_applies_new_limit():
    store, rules = rig()
    play(store, rules, (0, 11))
    rules.put(rule(limit=50))
    assert rules.evaluate(0) == [(0, "hot", "resolved")]


def test_remove_forgets_alerts():
    store, rules = rig()
    play(store, rules, (0, 11))
    rules.remove("hot")
    assert [rules.names(), rules.alerts(), rules.evaluate(1)] == [[], [], []]
    with pytest.raises(NotFound):
        rules.remove("hot")


def test_readded_rule_starts_afresh():
    store, rules = rig(linger=10)
    play(store, rules, (0, 11), (1, 1))
    rules.remove("hot")
    rules.put(rule(linger=10))
    assert play(store, rules, (20, 11), (21, 1), (31, 1)) == [(20, "firing"), (31, "resolved")]


def test_rules_share_nothing():
    query, labels = {"metric": "m"}, {"a": "1"}
    store, rules = rig(query=query, labels=labels)
    query["metric"] = labels["a"] = "x"
    play(store, rules, (1, 11))
    rules.alerts()[0]["labels"].clear()
    rules.history().clear()
    assert rules.alerts()[0]["labels"] == {"a": "1", "rule": "hot"}
    assert rules.history() == [(1, "hot,a=1", "firing")]


def test_time_cannot_go_back():
    _, rules = rig()
    rules.evaluate(10)
    with pytest.raises(ConfigError):
        rules.evaluate(9)


def test_history_keeps_the_newest():
    store = Store()
    rules = RuleSet(Engine(store), history_size=2)
    rules.put(rule())
    play(store, rules, (1, 11), (2, 1), (3, 11))
    assert rules.history() == [(2, "hot", "resolved"), (3, "hot", "firing")]


def test_default_history_size():
    store, rules = rig()
    for number in range(51):
        store.add("m", {"n": str(number)}, 0, 11)
    rules.evaluate(0)
    rules.evaluate(400)
    assert len(rules.history()) == 100


def test_bad_rules():
    bad = [{"name": "Hot"}, {"op": "=="}, {"clear": 11}, {"op": "<", "clear": 9}, {"hold": "x"}]
    bad += [{"linger": -1}, {"labels": {"a": "b c"}}, {"query": {"metric": "m", "where": "?"}}]
    for options in bad:
        with pytest.raises(ConfigError):
            rig(**options)


def test_rule_needs_a_limit():
    _, rules = rig()
    with pytest.raises(ConfigError):
        rules.put({"name": "other", "query": {"metric": "m"}})
    assert rules.names() == ["hot"]
