import pytest
from pulsewatch import ConfigError, Monitor, Store


class Clock:
    now = 1000

    def __call__(self):
        return self.now


def start(rule=None, route=None, **options):
    clock = Clock()
    routes = [{"receiver": "ops", "wait": 0, "interval": 0, **(route or {})}]
    monitor = Monitor(clock, routes, lambda message: None, **options)
    monitor.rules.put({"name": "hot", "query": {"metric": "cpu"}, "limit": 90, **(rule or {})})
    return clock, monitor


def tick(clock, monitor, now, text=""):
    clock.now = now
    monitor.push(text)
    return monitor.tick()


def reasons(*lines):
    return [reason for _, reason in start()[1].push("\n".join(lines))["rejected"]]


def test_push_report():
    _, monitor = start()
    report = monitor.push("m 1 900\nm 2\nm 3 950\nm 2\nm 9")
    assert report == {"appended": 2, "inserted": 1, "duplicate": 1, "rejected": [(5, "conflict")]}
    assert monitor.store.samples("m", {}) == [(900, 1), (950, 3), (1000, 2)]


def test_push_skips_comments_and_blanks():
    _, monitor = start()
    report = monitor.push("# head\n  \nbad\n m,a=1,b=2  4 # note")
    assert report["rejected"] == [(3, "malformed")]
    assert monitor.query({"metric": "m"}) == [{"labels": {"a": "1", "b": "2"}, "value": 4}]


def test_push_number_forms():
    _, monitor = start()
    monitor.push("m -0.5 1\nm 2e-3 2\nm 1.5e2 3")
    assert monitor.store.samples("m", {}) == [(1, -0.5), (2, 0.002), (3, 150)]


def test_push_bad_fields():
    assert reasons("m", "m 1 2 3", "m nan", "m 1_0", "m 1 2.5", "m 1 -4") == ["malformed"] * 6


def test_push_bad_labels():
    assert reasons("m,a 1", "m,a=1,a=2 1", "m,A=1 1", "M 1") == ["malformed"] * 4


def test_push_future_boundary():
    _, monitor = start()
    assert monitor.push("m 1 1060\nm 1 1061")["rejected"] == [(2, "future")]


def test_push_default_labels():
    _, monitor = start()
    monitor.push("m 1\nm,dc=us 1\nm,dc= 1", {"dc": "eu"})
    assert monitor.store.series("m") == [{}, {"dc": "eu"}, {"dc": "us"}]


def test_line_labels_stay_on_their_line():
    _, monitor = start()
    monitor.push("disk,mount=/var 1\nload 2", {"h": "a"})
    assert monitor.store.series("load") == [{"h": "a"}]


def test_push_leaves_the_callers_labels():
    _, monitor = start()
    labels = {"dc": "eu"}
    monitor.push("m,h=a 1", labels)
    assert labels == {"dc": "eu"}


def test_mixed_batch_without_defaults():
    _, monitor = start()
    monitor.push("m,a=1 1\nm,b=2 1")
    assert monitor.store.series("m") == [{"a": "1"}, {"b": "2"}]


def test_backfill_changes_the_peak():
    _, monitor = start()
    monitor.push("m 10")
    assert monitor.query({"metric": "m", "fn": "max"})[0]["value"] == 10
    monitor.push("m 30 990")
    assert monitor.query({"metric": "m", "fn": "max"})[0]["value"] == 30


def test_quiet_tick():
    assert start()[1].tick() == {"events": [], "messages": [], "tidied": None}


def test_from_sample_to_message():
    sent = []
    monitor = Monitor(Clock(), [{"receiver": "ops", "wait": 0}], sent.append)
    monitor.rules.put({"name": "low", "query": {"metric": "free"}, "op": "<", "limit": 5})
    monitor.push("free,h=a 2")
    assert monitor.tick() == {
        "events": [(1000, "low,h=a", "firing")],
        "messages": sent,
        "tidied": None,
    }
    assert [message["firing"] for message in sent] == [["low,h=a"]]


def test_pending_alerts_are_not_sent():
    clock, monitor = start({"hold": 60}, {"wait": 20, "by": []})
    assert tick(clock, monitor, 1000, "cpu 95")["messages"] == []
    assert tick(clock, monitor, 1060)["messages"] == []
    assert (
        tick(clock, monitor, 1080)["messages"][0]["text"]
        == "ops: 1 firing, 0 resolved\n! hot for 20s"
    )


def test_error_ratio_alert_through_a_restart():
    query = {
        "metric": "err_total",
        "fn": "increase",
        "per": {"metric": "req_total", "fn": "increase"},
    }
    clock, monitor = start({"query": query, "limit": 0.1})
    tick(clock, monitor, 1000, "err_total 50\nreq_total 900")
    assert tick(clock, monitor, 1060, "err_total 5\nreq_total 20")["events"] == [
        (1060, "hot", "firing")
    ]
    assert monitor.alerts()[0]["value"] == 0.25


def test_removed_rule_is_reported_resolved():
    clock, monitor = start()
    tick(clock, monitor, 1000, "cpu 95")
    monitor.rules.remove("hot")
    assert tick(clock, monitor, 1010)["messages"][0]["resolved"] == ["hot"]


def test_relapse_delays_the_all_clear():
    clock, monitor = start({"linger": "2m"})
    for now, value in ((1000, 95), (1060, 50), (1120, 99)):
        tick(clock, monitor, now, f"cpu {value}")
    assert tick(clock, monitor, 1180, "cpu 40")["messages"] == []
    assert tick(clock, monitor, 1300)["messages"][0]["resolved"] == ["hot"]


def test_silence_starts_now():
    _, monitor = start()
    assert [monitor.silence("h=a", "1m"), monitor.silence("h=b", 5, "why")] == [1, 2]
    got = [(row["start"], row["end"], row["comment"]) for row in monitor.silences.listing(1000)]
    assert got == [(1000, 1060, ""), (1000, 1005, "why")]


def test_silence_sends_no_all_clear():
    clock, monitor = start()
    tick(clock, monitor, 1000, "cpu,h=a 95")
    monitor.silence("h=a", "1h")
    assert tick(clock, monitor, 1010)["messages"] == []


def test_end_of_silence_is_no_news():
    clock, monitor = start(route={"resolved": False})
    tick(clock, monitor, 1000, "cpu,h=k 99")
    monitor.silence("h=k", 30)
    tick(clock, monitor, 1010)
    assert tick(clock, monitor, 1040)["messages"] == []


def test_alerts_filter_and_silences():
    clock, monitor = start()
    monitor.silence("h=b", 60)
    tick(clock, monitor, 1000, "cpu,h=a 95\ncpu,h=b 95\ncpu,h=c 95")
    got = [(alert["id"], alert["silenced_by"]) for alert in monitor.alerts("h!=c")]
    assert got == [("hot,h=a", []), ("hot,h=b", [1])]


def test_alerts_by_rule_name():
    clock, monitor = start()
    monitor.silence("rule=hot", 60)
    tick(clock, monitor, 1000, "cpu 95")
    assert [alert["silenced_by"] for alert in monitor.alerts("rule=h*")] == [[1]]


def test_warning_and_page_on_one_metric():
    clock, monitor = start({"labels": {"level": "page"}}, {"where": "level=page"})
    monitor.rules.put({"name": "warm", "query": {"metric": "cpu"}, "limit": 70})
    assert tick(clock, monitor, 1000, "cpu 80")["messages"] == []


def test_default_tidy_schedule():
    clock, monitor = start()
    got = [
        tick(clock, monitor, now)["tidied"] is not None for now in (1599, 1600, 2250, 2849, 2850)
    ]
    assert got == [False, True, True, False, True]


def test_tidy_report():
    clock, monitor = start(store=Store(keep=60, tiers=[]), tidy_every="1d")
    monitor.push("m 1\nm 2 990")
    monitor.silence("h=a", 10)
    assert tick(clock, monitor, 87410)["tidied"] == {
        "rolled": 2,
        "expired": 2,
        "removed": 1,
        "silences": 1,
    }


def test_silence_outlives_tidying():
    clock, monitor = start()
    monitor.silence("h=a", 5)
    monitor.silence("h=b", "7d")
    tick(clock, monitor, 100000)
    monitor.silence("h=c", "1h")
    assert tick(clock, monitor, 100010, "cpu,h=b 99")["messages"] == []


def test_churning_series_fit_after_tidying():
    clock, monitor = start(store=Store(keep=60, tiers=[(60, 120)], max_series=2))
    monitor.push("m,pod=a 1\nm,pod=b 1")
    tick(clock, monitor, 1600)
    assert monitor.push("m,pod=c 1\nm,pod=d 1\nm,pod=e 1")["rejected"] == [(3, "limit")]


def test_tidy_every_must_be_positive():
    with pytest.raises(ConfigError):
        start(tidy_every=0)


def test_status_counts_samples():
    _, monitor = start()
    monitor.push("m 1\nm 1\nm 2 990\nbad")
    monitor.push("n 1\nbad\nm 5")
    monitor.status()["rejected"].clear()
    assert monitor.status() == {
        "accepted": 3,
        "rejected": {"malformed": 2, "conflict": 1},
        "alerts": {"pending": 0, "firing": 0, "silenced": 0},
        "storage": {"series": 2, "samples": 3, "buckets": [0, 0]},
        "notifications": {"sent": 0, "failed": 0, "groups": 0},
    }


def test_status_counts_alerts():
    clock, monitor = start({"hold": 10})
    monitor.silence("h=a|d", "1h")
    tick(clock, monitor, 1000, "cpu,h=a 95\ncpu,h=b 95\ncpu,h=c 95")
    tick(clock, monitor, 1010, "cpu,h=d 95")
    assert monitor.status()["alerts"] == {"pending": 1, "firing": 2, "silenced": 1}
