import pytest
from pulsewatch import ConfigError, Engine, Store


def build(points, metric="m", **options):
    store = Store(keep=100, tiers=[(10, 200), (50, 1000)])
    for t, value in points:
        store.add(metric, {}, t, value)
    return store, Engine(store, **options)


def values(engine, at, metric="m", **spec):
    return [row["value"] for row in engine.query({"metric": metric, **spec}, at)]


def over(engine, metric, *fns):
    return [values(engine, 900, metric, fn=fn, window=1000)[0] for fn in fns]


def fleet():
    store = Store()
    for host, dc, used, size in (("a", "us", 6, 12), ("b", "eu", 2, 8), ("c", "us", 10, 0)):
        store.add("used", {"box": host, "dc": dc}, 10, used)
        store.add("size", {"box": host, "dc": dc}, 10, size)
    return store, Engine(store)


def boxes(engine, **spec):
    rows = engine.query({"metric": "used", **spec}, 20)
    return [(row["labels"]["box"], row["value"]) for row in rows]


def test_default_is_last_value():
    _, engine = build([(1, 4), (2, 9), (3, 6), (4, 1)])
    assert engine.query({"metric": "m"}, 3) == [{"labels": {}, "value": 6}]


def test_default_window():
    _, engine = build([(10, 4)])
    assert [values(engine, at) for at in (9, 10, 309, 310)] == [[], [4], [4], []]


def test_window_is_open_on_the_left():
    _, engine = build([(10, 1), (11, 2), (20, 4), (21, 8)])
    assert values(engine, 20, fn="sum", window=10) == [6]


def test_shift_moves_the_window():
    _, engine = build([(10, 1), (11, 2), (20, 4), (21, 8)])
    assert values(engine, 81, fn="sum", window=10, shift="1m") == [12]


def test_plain_functions():
    _, engine = build([(1, 5), (2, 1), (3, 11), (4, 3)])
    got = over(engine, "m", "min", "max", "sum", "count", "avg", "delta")
    assert repr(got) == "[1.0, 11.0, 20.0, 4.0, 5.0, -2.0]"


def test_counter_without_resets():
    _, engine = build([(10, 100), (20, 100), (50, 160)], "c_total")
    assert over(engine, "c_total", "increase", "rate", "resets") == [60, 1.5, 0]


def test_counter_with_resets():
    _, engine = build([(10, 50), (20, 70), (30, 5), (40, 25), (60, 5)], "c_total")
    assert over(engine, "c_total", "increase", "rate", "resets", "delta") == [50, 1, 2, -45]


def test_out_of_order_sample_is_no_reset():
    _, engine = build([(10, 1), (30, 9), (20, 4)], "c_total")
    assert over(engine, "c_total", "increase", "resets") == [8, 0]


def test_change_needs_two_samples():
    _, engine = build([(10, 3), (12, 7)], "c_total")
    fns = ("delta", "increase", "rate", "resets")
    assert [values(engine, 11, "c_total", fn=fn) for fn in fns] == [[]] * 4
    assert [values(engine, 12, "c_total", fn=fn) for fn in fns] == [[4], [4], [2], [0]]


def test_single_sample_average():
    _, engine = build([(10, 3)])
    assert over(engine, "m", "avg", "count") == [3, 1]


def test_rollups_keep_gauge_answers():
    store, engine = build([(1, 4), (2, 8), (11, 9), (12, 1), (13, 3)])
    store.compact(150)
    assert over(engine, "m", "min", "max", "count", "avg", "last", "delta") == [1, 9, 5, 5, 3, -1]


def test_rollups_keep_sums():
    store, engine = build([(1, 2), (2, 4), (11, 10), (12, 20), (13, 30)])
    store.compact(150)
    assert over(engine, "m", "sum") == [66]


def test_sum_over_all_tiers():
    store, engine = build([(1, 1), (20, 3), (150, 5), (151, 7), (290, 9)])
    store.compact(300)
    assert over(engine, "m", "sum", "delta") == [25, 8]


def test_sum_of_one_bucket():
    store, engine = build([(31, 6), (35, 2)])
    store.compact(140)
    assert values(engine, 35, fn="sum") == [8]


def test_reset_inside_a_bucket():
    store, engine = build([(1, 10), (11, 20), (12, 2), (13, 6), (21, 30)], "c_total")
    store.compact(150)
    assert over(engine, "c_total", "increase", "resets", "rate") == [40, 1, 2]


def test_reset_between_buckets():
    store, engine = build([(1, 10), (5, 30), (11, 20), (17, 42)], "c_total")
    store.compact(150)
    assert over(engine, "c_total", "increase", "resets") == [62, 1]


def test_reset_between_coarse_buckets():
    store, engine = build([(0, 5), (20, 8), (50, 1), (70, 90), (100, 95)], "c_total")
    store.compact(400)
    assert over(engine, "c_total", "increase", "resets") == [98, 1]


def test_reset_hidden_by_quick_recovery():
    store, engine = build([(8, 7), (12, 0), (14, 7), (95, 9)], "c_total")
    store.compact(120)
    assert over(engine, "c_total", "resets", "increase") == [1, 9]


def test_counter_across_all_tiers():
    store, engine = build([(0, 1), (20, 3), (150, 5), (151, 7), (280, 71)], "c_total")
    store.compact(300)
    assert over(engine, "c_total", "increase", "resets", "rate") == [70, 0, 0.25]


def test_last_prefers_the_finer_tier():
    store, engine = build([(5, 1), (160, 2)])
    store.compact(290)
    assert values(engine, 290) == [2]


def test_delta_across_two_tiers():
    store, engine = build([(30, 10), (45, 12), (220, 19)])
    store.compact(350)
    assert over(engine, "m", "delta") == [9]


def test_stepwise_compaction_gives_same_answers():
    store, engine = build([(t, t * 2) for t in range(0, 100, 4)], "c_total")
    for now in range(100, 320, 7):
        store.compact(now)
    assert over(engine, "c_total", "increase", "resets", "count", "last") == [192, 0, 25, 192]


def test_bucket_counts_by_its_newest_sample():
    store, engine = build([(11, 1), (18, 1)])
    store.compact(150)
    got = [values(engine, at, fn="count", window=3) for at in (17, 18, 20, 21)]
    assert got == [[], [2], [2], []]


def test_rows_in_label_order():
    _, engine = fleet()
    assert boxes(engine) == [("a", 6), ("b", 2), ("c", 10)]
    assert boxes(engine, where="dc=us") == [("a", 6), ("c", 10)]


def test_combiners():
    _, engine = fleet()
    got = [values(engine, 20, "used", combine=how) for how in ("sum", "avg", "min", "max", "count")]
    assert repr(got) == "[[18.0], [6.0], [2.0], [10.0], [3.0]]"


def test_combine_by_label():
    _, engine = fleet()
    assert engine.query({"metric": "used", "combine": "sum", "by": ["dc", "nope"]}, 20) == [
        {"labels": {"dc": "eu"}, "value": 2},
        {"labels": {"dc": "us"}, "value": 16},
    ]


def test_combine_of_nothing():
    _, engine = fleet()
    assert values(engine, 5, "used", combine="count") == []


def test_ratio_drops_zero_divisors():
    _, engine = fleet()
    assert boxes(engine, per={"metric": "size"}) == [("a", 0.5), ("b", 0.25)]


def test_ratio_drops_rows_without_partner():
    _, engine = fleet()
    assert boxes(engine, per={"metric": "size", "where": "dc=eu"}) == [("b", 0.25)]


def test_divisor_has_its_own_shift():
    _, engine = build([(10, 4), (20, 6), (30, 8)])
    assert values(engine, 30, per={"metric": "m", "shift": 20}) == [2]
    assert values(engine, 30, shift=10, per={"metric": "m"}) == [0.75]


def test_top_is_highest_first():
    _, engine = fleet()
    assert boxes(engine, top=2) == [("c", 10), ("a", 6)]
    assert boxes(engine, top=1, per={"metric": "size"}) == [("a", 0.5)]


def test_top_ties_in_label_order():
    _, engine = fleet()
    assert engine.query(
        {"metric": "used", "combine": "max", "fn": "count", "by": ["dc"], "top": 1}, 20
    ) == [{"labels": {"dc": "eu"}, "value": 1}]


def test_bad_query_options():
    _, engine = build([])
    bad = [{"fn": "median"}, {"fn": "rate"}, {"window": 0}, {"shift": -1}, {"top": 0}, {"windw": 5}]
    bad += [{"by": ["a"]}, {"combine": "last"}, {"combine": "sum", "by": ["A"]}, {"per": {}}]
    for spec in bad:
        with pytest.raises(ConfigError):
            values(engine, 1, **spec)


def test_query_needs_a_good_metric():
    _, engine = build([])
    for spec in ({}, {"metric": "Bad"}):
        with pytest.raises(ConfigError):
            engine.query(spec, 1)


def test_cache_ignores_spelling():
    _, engine = fleet()
    first = engine.query({"metric": "used", "combine": "sum", "by": ["dc", "box"]}, 20)
    again = engine.query(
        {"by": ["box", "dc"], "window": 300, "combine": "sum", "metric": "used"}, 20
    )
    assert again == first
    assert engine.cache_info() == {"hits": 1, "misses": 1, "size": 1}


def test_cache_survives_unrelated_writes():
    store, engine = build([(1, 1)])
    values(engine, 5)
    store.add("other", {}, 2, 2)
    store.add("m", {}, 1, 1)
    store.delete("m", "a=1")
    assert values(engine, 5) == [1]
    assert engine.cache_info() == {"hits": 1, "misses": 1, "size": 1}


def test_cache_evicts_least_recently_used():
    _, engine = build([], cache_size=2)
    for at in (1, 2, 1, 3, 1, 2):
        values(engine, at)
    assert engine.cache_info() == {"hits": 2, "misses": 4, "size": 2}


def test_default_cache_size():
    _, engine = build([])
    for at in range(66):
        values(engine, at)
    assert engine.cache_info()["size"] == 64


def test_first_sample_shows_at_once():
    store, engine = build([])
    assert values(engine, 9) == []
    store.add("m", {}, 5, 2)
    assert values(engine, 9) == [2]


def test_late_sample_shows_at_once():
    store, engine = build([(10, 1), (30, 2)])
    assert values(engine, 30, fn="count") == [2]
    store.add("m", {}, 20, 4)
    assert values(engine, 30, fn="count") == [3]


def test_late_sample_reveals_a_reset():
    store, engine = build([(10, 5), (40, 8)], "c_total")
    assert over(engine, "c_total", "increase") == [3]
    store.add("c_total", {}, 25, 20)
    assert over(engine, "c_total", "increase") == [23]


def test_delete_shows_at_once():
    store, engine = fleet()
    assert len(boxes(engine)) == 3
    store.delete("used", "dc=us")
    assert boxes(engine) == [("b", 2)]


def test_expiry_shows_at_once():
    store, engine = build([(10, 1)])
    assert values(engine, 10) == [1]
    store.compact(5000)
    assert values(engine, 10) == []


def test_new_divisor_shows_at_once():
    store, engine = fleet()
    assert boxes(engine, where="box=c", per={"metric": "size"}) == []
    store.add("size", {"box": "c", "dc": "us"}, 15, 40)
    assert boxes(engine, where="box=c", per={"metric": "size"}) == [("c", 0.25)]


def test_deleted_divisor_shows_at_once():
    store, engine = fleet()
    assert len(boxes(engine, per={"metric": "size"})) == 2
    store.delete("size", "box=a")
    assert boxes(engine, per={"metric": "size"}) == [("b", 0.25)]


def test_nested_divisor_shows_at_once():
    store, engine = build([(1, 12)])
    store.add("n", {}, 1, 6)
    store.add("o", {}, 1, 2)
    per = {"metric": "n", "per": {"metric": "o"}}
    assert values(engine, 5, per=per) == [4]
    store.add("o", {}, 2, 3)
    assert values(engine, 5, per=per) == [6]


def test_rows_belong_to_the_caller():
    _, engine = build([(1, 3)])
    row = engine.query({"metric": "m"}, 1)[0]
    row["labels"]["x"] = "y"
    row["value"] = 0
    assert engine.query({"metric": "m"}, 1) == [{"labels": {}, "value": 3}]


def test_range_includes_end_and_skips_gaps():
    _, engine = build([(10, 1), (30, 3), (31, 9)])
    got = engine.query_range({"metric": "m", "window": 5}, 10, 30, "10s")
    assert got == [{"labels": {}, "points": [(10, 1), (30, 3)]}]
    assert engine.cache_info() == {"hits": 0, "misses": 0, "size": 0}


def test_range_in_label_order():
    store, engine = build([])
    store.add("m", {"h": "b"}, 1, 1)
    store.add("m", {"h": "a"}, 3, 2)
    assert engine.query_range({"metric": "m"}, 1, 4, 2) == [
        {"labels": {"h": "a"}, "points": [(3, 2)]},
        {"labels": {"h": "b"}, "points": [(1, 1), (3, 1)]},
    ]


def test_range_limits():
    _, engine = build([])
    assert engine.query_range({"metric": "m"}, 1, 500, 1) == []
    for start, end, step in ((0, 500, 1), (5, 4, 1), (1, 2, 0)):
        with pytest.raises(ConfigError):
            engine.query_range({"metric": "m"}, start, end, step)


def test_averages_keep_fractions():
    store, engine = build([(1, 1), (2, 2)])
    store.add("m", {"h": "a"}, 2, 3)
    assert values(engine, 2, fn="avg") == [1.5, 3]
    assert values(engine, 2, combine="avg") == [2.5]
