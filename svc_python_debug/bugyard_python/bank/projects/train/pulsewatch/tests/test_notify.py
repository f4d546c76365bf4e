import pytest
from pulsewatch import ConfigError, DeliveryError, Engine, Notifier, RuleSet, Silences, Store


class Rig:
    """A notifier fed by a real rule that fires for the hosts given to step()."""

    def __init__(self, *routes, summary="", **route):
        self.store = Store()
        self.rules = RuleSet(Engine(self.store))
        self.rules.put(
            {"name": "r", "query": {"metric": "m", "window": 1}, "limit": 0, "summary": summary}
        )
        self.silences = Silences()
        self.down = []
        self.tries = []
        routes = list(routes) or [{"receiver": "ops", "wait": 0, "interval": 10, **route}]
        self.notifier = Notifier(routes, self.silences, self.send)

    def send(self, message):
        self.tries.append((message["at"], message["attempt"]))
        if message["receiver"] in self.down:
            raise DeliveryError("down")

    def step(self, now, hosts):
        for host in hosts:
            self.store.add("m", {"h": host}, now, 1)
        self.rules.evaluate(now)
        return self.notifier.dispatch(self.rules.alerts("firing"), now)

    def play(self, *steps):
        """Messages as (time, firing, new, resolved), with one letter per host."""
        seen = []
        for now, hosts in steps:
            for message in self.step(now, hosts):
                lists = [message[field] for field in ("firing", "new", "resolved")]
                seen.append((now, *("".join(name[-1] for name in ids) for ids in lists)))
        return seen


def test_message_fields():
    assert Rig(by=["h"]).step(7, "a") == [
        {
            "receiver": "ops",
            "group": {"h": "a"},
            "at": 7,
            "attempt": 1,
            "firing": ["r,h=a"],
            "new": ["r,h=a"],
            "resolved": [],
            "text": "ops,h=a: 1 firing, 0 resolved\n! r,h=a for 0s",
        }
    ]


def test_message_text():
    rig = Rig(summary="{h} is bad", by=[])
    rig.step(10, "cab")
    assert (
        rig.step(100, "b")[0]["text"]
        == "ops: 1 firing, 2 resolved\n! r,h=b for 1m30s: b is bad\nok r,h=a\nok r,h=c"
    )


def test_default_wait_gathers_alerts():
    assert Rig({"receiver": "ops"}).play((5, "a"), (34, "ab"), (35, "ab")) == [(35, "ab", "ab", "")]


def test_default_interval():
    got = Rig({"receiver": "ops", "wait": 0}).play((1, "a"), (300, "ab"), (301, "ab"))
    assert got == [(1, "a", "a", ""), (301, "ab", "b", "")]


def test_default_repeat():
    assert Rig().play((1, "a"), (14400, "a"), (14401, "a")) == [
        (1, "a", "a", ""),
        (14401, "a", "", ""),
    ]


def test_repeat_runs_from_last_delivery():
    got = Rig(repeat=50).play((0, "a"), (20, "ab"), (50, "ab"), (70, "ab"))
    assert [row[0] for row in got] == [0, 20, 70]


def test_blip_during_wait_is_never_sent():
    got = Rig(wait=20).play((0, "a"), (10, ""), (15, "a"), (20, "a"), (35, "a"))
    assert got == [(35, "a", "a", "")]


def test_resolved_waits_for_interval():
    rig = Rig()
    assert rig.play((0, "a"), (9, ""), (10, ""), (30, "")) == [(0, "a", "a", ""), (10, "", "", "a")]
    assert rig.notifier.stats() == {"sent": 2, "failed": 0, "groups": 0}


def test_resolved_is_reported_once():
    got = Rig().play((0, "ab"), (10, "a"), (20, "a"), (30, "ab"))
    assert got == [(0, "ab", "ab", ""), (10, "a", "", "b"), (30, "ab", "b", "")]


def test_flap_between_messages_is_unnoticed():
    assert Rig().play((0, "a"), (3, ""), (6, "a"), (20, "a")) == [(0, "a", "a", "")]


def test_route_without_resolved():
    got = Rig(resolved=False).play((0, "ab"), (10, "a"), (20, "ab"), (30, ""))
    assert got == [(0, "ab", "ab", ""), (20, "ab", "b", "")]


def test_closed_group_waits_again():
    got = Rig(wait=5, resolved=False).play((0, "a"), (5, "a"), (6, ""), (7, "a"), (12, "a"))
    assert [row[0] for row in got] == [5, 12]


def test_default_grouping_is_by_rule():
    rig = Rig()
    rig.rules.put({"name": "q", "query": {"metric": "m"}, "limit": 0})
    got = [(message["group"], message["firing"]) for message in rig.step(0, "a")]
    assert got == [({"rule": "q"}, ["q,h=a"]), ({"rule": "r"}, ["r,h=a"])]


def test_groups_go_in_label_order():
    rig = Rig(by=["h"], wait=5)
    assert rig.play((0, "b"), (1, "ab"), (9, "ab")) == [(9, "a", "a", ""), (9, "b", "b", "")]
    assert rig.notifier.stats() == {"sent": 2, "failed": 0, "groups": 2}


def test_first_matching_route_wins():
    rig = Rig({"receiver": "db", "where": "h=b", "wait": 0}, {"receiver": "all", "wait": 0})
    got = [(message["receiver"], message["firing"]) for message in rig.step(0, "ab")]
    assert got == [("db", ["r,h=b"]), ("all", ["r,h=a"])]


def test_non_final_route_passes_alerts_on():
    rig = Rig(
        *({"receiver": name, "wait": 0, "final": name != "log"} for name in ("log", "ops", "x"))
    )
    assert [message["receiver"] for message in rig.step(0, "a")] == ["log", "ops"]


def test_unrouted_alert_is_ignored():
    assert Rig(where="h=z").play((0, "a")) == []


def test_route_on_rule_name():
    assert Rig(where="rule=r").play((0, "a")) == [(0, "a", "a", "")]


def test_silenced_alert_is_announced_afterwards():
    rig = Rig()
    rig.silences.add("h=a", 0, 20)
    assert rig.play((0, "ab"), (19, "ab"), (20, "ab")) == [(0, "b", "b", ""), (20, "ab", "a", "")]


def test_silence_on_rule_name():
    rig = Rig()
    rig.silences.add("rule=r", 0, 20)
    assert rig.play((0, "ab")) == []


def test_silencing_is_not_resolving():
    rig = Rig(repeat=20)
    rig.silences.add("h=a", 5, 50)
    assert rig.play((0, "a"), (30, "a"), (55, "a")) == [(0, "a", "a", ""), (55, "a", "", "")]


def test_silenced_alert_stays_announced():
    rig = Rig()
    rig.silences.add("h=a", 5, 20)
    got = rig.play((0, "a"), (10, "ab"), (40, "ab"))
    assert got == [(0, "a", "a", ""), (10, "b", "b", "")]


def test_alert_resolving_under_silence_is_reported():
    rig = Rig()
    rig.silences.add("h=c", 1, "1h")
    assert rig.play((0, "cd"), (10, "c"), (20, ""))[1:] == [(10, "", "", "d"), (20, "", "", "c")]


def test_reminder_under_silence_forgets_nothing():
    rig = Rig(repeat=30)
    rig.silences.add("h=b", 20, 20)
    assert rig.play((0, "ab"), (30, "ab"), (60, "ab"))[1:] == [
        (30, "a", "", ""),
        (60, "ab", "", ""),
    ]


def test_retry_still_has_the_news():
    rig = Rig()
    rig.down = ["ops"]
    assert rig.play((0, "a")) == []
    rig.down = []
    assert rig.play((9, "a"), (10, "ab")) == [(10, "ab", "ab", "")]
    assert rig.notifier.stats() == {"sent": 1, "failed": 1, "groups": 1}


def test_failed_resolution_is_retried():
    rig = Rig()
    rig.step(0, "a")
    rig.down = ["ops"]
    rig.step(10, "")
    rig.down = []
    assert rig.play((20, "")) == [(20, "", "", "a")]


def test_undelivered_alert_is_not_resolved():
    rig = Rig()
    rig.down = ["ops"]
    rig.step(0, "x")
    rig.down = []
    assert rig.play((50, "")) == []


def test_backoff_doubles_up_to_a_cap():
    rig = Rig()
    rig.down = ["ops"]
    times = [0, 10, 30, 70, 150, 310, 610, 910]
    rig.play((0, "a"), *((t + early, "a") for t in times[1:] for early in (-1, 0)))
    assert rig.tries == [(t, n + 1) for n, t in enumerate(times)]


def test_delivery_resets_backoff():
    rig = Rig(repeat=10)
    for now, down in ((0, ["ops"]), (10, []), (20, ["ops"]), (30, [])):
        rig.down = down
        rig.step(now, "a")
    assert rig.tries == [(0, 1), (10, 2), (20, 1), (30, 2)]


def test_failure_affects_one_group():
    rig = Rig({"receiver": "bad", "wait": 0, "final": False}, {"receiver": "good", "wait": 0})
    rig.down = ["bad"]
    assert [(message["receiver"], message["attempt"]) for message in rig.step(0, "a")] == [
        ("good", 1)
    ]


def test_bad_routes():
    bad = [
        {"receiver": "Ops"},
        {"where": "?"},
        {"by": ["A"]},
        {"wait": "x"},
        {"repeat": 9},
        {"to": 1},
    ]
    for route in bad:
        with pytest.raises(ConfigError):
            Rig(**route)


def test_sender_may_change_the_message():
    rig = Rig()
    rig.notifier = Notifier(
        [{"receiver": "ops", "wait": 0}], rig.silences, lambda message: message["firing"].clear()
    )
    rig.step(0, "a")
    assert rig.step(600, "a") == []


def test_cancelled_silence_lets_alerts_through():
    rig = Rig()
    rig.silences.cancel(rig.silences.add("h=q", 0, "2h"), 30)
    assert rig.play((29, "q"), (30, "q")) == [(30, "q", "q", "")]


def test_route_keeps_its_own_label_list():
    names = ["h"]
    rig = Rig(by=names)
    names.clear()
    assert rig.step(0, "a")[0]["group"] == {"h": "a"}
