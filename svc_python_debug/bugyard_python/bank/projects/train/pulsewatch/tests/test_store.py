import pytest
from pulsewatch import ConfigError, PulseError, SampleRejected, Store


def reason(store, *sample):
    with pytest.raises(SampleRejected) as caught:
        store.add(*sample)
    return caught.value.reason


def small(*times, **options):
    store = Store(keep=100, tiers=[(10, 200), (50, 1000)], **options)
    for t in times:
        store.add("m", {}, t, 1)
    return store


def test_append_stores_floats():
    store = Store()
    assert [store.add("m", {}, 1, 5), store.add("m", {}, 2, -6)] == ["appended", "appended"]
    assert repr(store.samples("m", {})) == "[(1, 5.0), (2, -6.0)]"


def test_out_of_order_is_sorted_in():
    store = Store()
    got = [store.add("m", {}, t, t * 2) for t in (30, 10, 20, 40)]
    assert got == ["appended", "inserted", "inserted", "appended"]
    assert store.samples("m", {}) == [(10, 20), (20, 40), (30, 60), (40, 80)]


def test_duplicate_changes_nothing():
    store = small(5)
    assert store.add("m", {}, 5, 1) == "duplicate"
    assert store.samples("m", {}) == [(5, 1)]


def test_old_duplicate_is_not_late():
    store = small(5, 90, lateness=10)
    assert store.add("m", {}, 5, 1) == "duplicate"
    assert reason(store, "m", {}, 5, 2) == "conflict"


def test_conflict_keeps_first_value():
    store = small(7)
    with pytest.raises(PulseError, match=r"^conflict$"):
        store.add("m", {}, 7, 0)
    assert store.samples("m", {}) == [(7, 1)]


def test_default_lateness():
    store = small(100, 200, 1000)
    assert store.add("m", {}, 400, 1) == "inserted"
    assert reason(store, "m", {}, 399, 1) == "late"


def test_lateness_is_per_series():
    store = small(50, lateness=0)
    assert reason(store, "m", {}, 49, 1) == "late"
    assert store.add("m", {"a": "1"}, 3, 1) == "appended"


def test_malformed_names():
    store = Store()
    assert [reason(store, name, {}, 1, 1) for name in ("", "9x", "Cpu", 4)] == ["malformed"] * 4


def test_malformed_labels():
    store = Store()
    bad = ({"A": "x"}, {"a": "x y"}, {"a": 1})
    assert [reason(store, "m", labels, 1, 1) for labels in bad] == ["malformed"] * 3
    assert store.metrics() == []


def test_values_must_be_finite():
    assert [reason(Store(), "m", {}, 1, float(text)) for text in ("nan", "-inf")] == ["value"] * 2


def test_counters_cannot_be_negative():
    store = Store()
    assert reason(store, "x_total", {}, 1, -0.5) == "value"
    assert store.add("x_total", {}, 1, 0) == "appended"


def test_empty_label_is_no_label():
    store = Store()
    store.add("m", {"a": "", "b": "1"}, 1, 4)
    assert store.series("m") == [{"b": "1"}]
    assert store.samples("m", {"b": "1", "c": ""}) == [(1, 4)]


def test_label_dict_order_is_irrelevant():
    store = Store()
    store.add("m", {"a": "1", "b": "2"}, 1, 4)
    assert store.add("m", {"b": "2", "a": "1"}, 1, 4) == "duplicate"


def test_store_shares_no_labels():
    store = Store()
    labels = {"a": "1"}
    store.add("m", labels, 1, 1)
    labels["a"] = "2"
    store.series("m")[0]["a"] = "3"
    assert store.series("m") == [{"a": "1"}]


def test_listing_orders():
    store = Store()
    for metric, host in (("z", "c"), ("z", "a"), ("z", "b"), ("k", "a")):
        store.add(metric, {"h": host}, 1, 1)
    assert store.metrics() == ["k", "z"]
    assert store.series("z", "h!=b") == [{"h": "a"}, {"h": "c"}]


def test_unknown_series_is_empty():
    store = small(1)
    assert [store.samples("q", {}), store.samples("m", {"a": "1"}), store.series("q")] == [[]] * 3


def test_limit_is_per_metric():
    store = small(1, max_series=1)
    assert reason(store, "m", {"a": "1"}, 1, 1) == "limit"
    assert [store.add("m", {}, 2, 1), store.add("n", {}, 1, 1)] == ["appended"] * 2


def test_default_limit():
    store = Store()
    for number in range(100):
        store.add("m", {"n": str(number)}, 1, 1)
    assert reason(store, "m", {}, 1, 1) == "limit"


def test_delete_by_filter():
    store = Store()
    for host in "abc":
        store.add("m", {"h": host}, 1, 1)
    assert [store.delete("m", "h=a|c"), store.delete("other")] == [2, 0]
    assert store.series("m") == [{"h": "b"}]


def test_delete_frees_a_slot():
    store = small(1, max_series=1)
    assert store.delete("m") == 1
    assert store.metrics() == []
    assert store.add("m", {"a": "1"}, 1, 1) == "appended"


def test_retention_frees_a_slot():
    store = small(1, max_series=1)
    store.compact(2000)
    assert store.add("m", {"a": "1"}, 2000, 1) == "appended"


def test_retention_frees_only_expired_slots():
    store = Store(keep=10, tiers=[], max_series=2)
    store.add("m", {"p": "1"}, 1, 1)
    store.add("m", {"p": "2"}, 20, 1)
    store.compact(20)
    assert store.add("m", {"p": "3"}, 21, 1) == "appended"
    assert reason(store, "m", {"p": "4"}, 21, 1) == "limit"


def test_bad_store_settings():
    for options in ({"max_series": 0}, {"keep": 0}, {"lateness": "soon"}):
        with pytest.raises(ConfigError):
            Store(**options)


def test_tier_keeps_must_grow():
    for tiers in ([(5, 100)], [(5, 200), (10, 200)], [(5, 200), (10, 150)]):
        with pytest.raises(ConfigError):
            Store(keep=100, tiers=tiers)


def test_tier_widths_must_nest():
    for widths in ([0], [10, 10], [10, 25], [10, 5], [5, 20, 30], [5, 20, 20]):
        with pytest.raises(ConfigError):
            Store(keep=1, tiers=[(width, 100 + n) for n, width in enumerate(widths)])


def test_three_tiers():
    store = Store(keep=1, tiers=[(1, 2), (2, 3), (6, 4)])
    assert store.usage() == {"series": 0, "samples": 0, "buckets": [0, 0, 0]}


def test_compact_raw_boundary():
    store = small()
    for t in (9, 10, 11):
        store.add("m", {}, t, t)
    assert store.compact(110) == {"rolled": 2, "expired": 0, "removed": 0}
    assert store.samples("m", {}) == [(11, 11)]
    assert store.usage() == {"series": 1, "samples": 1, "buckets": [2, 0]}


def test_later_runs_fill_the_same_bucket():
    store = small(5, 20, 24, 29)
    store.compact(122)
    store.compact(130)
    assert store.usage() == {"series": 1, "samples": 0, "buckets": [2, 0]}


def test_bucket_moves_by_its_newest_sample():
    store = small(11, 18, 25)
    store.compact(217)
    assert store.usage()["buckets"] == [2, 0]
    store.compact(218)
    assert store.usage()["buckets"] == [1, 1]


def test_one_run_crosses_all_tiers():
    store = small(1, 2, 60, 70, 110, 900, 1040)
    assert store.compact(1050) == {"rolled": 6, "expired": 2, "removed": 0}
    assert store.usage() == {"series": 1, "samples": 1, "buckets": [1, 2]}


def test_expiry_removes_series():
    store = small(3, 40)
    store.add("n", {}, 40, 1)
    assert store.compact(1039) == {"rolled": 3, "expired": 0, "removed": 0}
    assert store.usage() == {"series": 2, "samples": 0, "buckets": [0, 2]}
    assert store.compact(1040) == {"rolled": 0, "expired": 3, "removed": 2}
    assert store.metrics() == []


def test_without_tiers_samples_expire():
    store = Store(keep=5, tiers=[])
    store.add("m", {}, 1, 1)
    store.add("m", {}, 2, 1)
    assert store.compact(6) == {"rolled": 1, "expired": 1, "removed": 0}


def test_default_retention():
    store = Store()
    for t in (0, 299, 300, 3599, 3600):
        store.add("m", {}, t, 1)
    assert [store.compact(now)["rolled"] for now in (7199, 7200)] == [4, 1]
    assert store.usage()["buckets"] == [4, 0]
    store.compact(86400 + 3599)
    assert store.usage()["buckets"] == [1, 1]
    assert [store.compact(30 * 86400 + t)["expired"] for t in (3598, 3599)] == [0, 4]


def test_compacted_time_is_closed():
    store = small()
    store.compact(150)
    assert reason(store, "new", {}, 50, 1) == "compacted"
    assert store.add("new", {}, 51, 1) == "appended"


def test_compacted_time_never_reopens():
    store = small(10)
    store.compact(300)
    store.compact(120)
    assert reason(store, "m", {}, 150, 1) == "compacted"
