import pytest
from pinwright import GaveUp, Keep, Lock, Oldest, Release, Unsatisfiable, resolve

R = Release.of


def solved(catalog, *wants, policy=None):
    lock = resolve(catalog, wants, policy).lock
    return ", ".join(" ".join([p.name, str(p.version), *p.features]) for p in lock.pins)


def failure(catalog, *wants):
    with pytest.raises(Unsatisfiable) as caught:
        resolve(catalog, wants)
    return caught.value


def keep(catalog, *wants, free=()):
    return Keep(resolve(catalog, wants).lock, frozenset(free))


def hopeless(count):
    return [f"a 1.{step}: gone" for step in range(1, count + 1)]


def test_nothing_wanted(shelf):
    got = resolve(shelf("a 1.0"), [])
    assert (got.lock, got.attempts) == (Lock(), 0)


def test_newest_by_default(shelf):
    assert solved(shelf("a 1.0", "a 1.1", "a 2.0"), "a @1.0") == "a 1.1"


def test_oldest_policy(shelf):
    catalog = shelf("a 1.0: b 1.1+", "a 2.0", "b 1.0", "b 1.1", "b 1.2")
    assert solved(catalog, "a", policy=Oldest()) == "a 1.0, b 1.1"


def test_diamond_meets_both_ranges(shelf):
    catalog = shelf("a 1.0: c 1.1+", "b 1.0: c <1.3", "c 1.0", "c 1.2", "c 1.3")
    assert solved(catalog, "a", "b") == "a 1.0, b 1.0, c 1.2"


def test_dependency_cycle(shelf):
    assert solved(shelf("a 1.0: b", "b 1.0: a"), "a") == "a 1.0, b 1.0"


def test_backtracking_drops_abandoned_needs(shelf):
    got = resolve(shelf("a 1.0", "a 2.0: b", "b 1.0: gone"), ["a"])
    assert (got.lock.versions(), got.attempts) == ({"a": "1.0"}, 3)


def test_new_requirement_unseats_a_choice(shelf):
    assert solved(shelf("a 1.0: b", "a 2.0: b", "b 1.0: a <2.0"), "a") == "a 1.0, b 1.0"


def test_tie_goes_to_the_first_name(shelf):
    catalog = shelf("a 1.0", "a 2.0: b <2.0", "b 1.0", "b 2.0: a <2.0")
    assert solved(catalog, "b", "a") == "a 2.0, b 1.0"


def test_tie_among_needs_goes_by_name(shelf):
    catalog = shelf("top 1.0: y; x", "x 1.0", "x 2.0: y =1.0", "y 1.0", "y 2.0")
    assert solved(catalog, "top") == "top 1.0, x 2.0, y 1.0"


def test_fewest_candidates_first(shelf):
    catalog = shelf("a 1.0", "a 1.1", "a 2.0", "b 1.0", "b 2.0: a <2.0")
    assert solved(catalog, "a", "b") == "a 1.1, b 2.0"


def test_attempt_limit_is_inclusive(shelf):
    assert resolve(shelf("a 1.0: b", "b 1.0"), ["a"], max_attempts=2).attempts == 2


def test_gives_up_beyond_the_limit(shelf):
    with pytest.raises(GaveUp, match=r"^no answer after 1 attempts$"):
        resolve(shelf("a 1.0: b", "b 1.0"), ["a"], max_attempts=1)


def test_default_attempt_limit(shelf):
    with pytest.raises(GaveUp, match=r"^no answer after 200 attempts$"):
        resolve(shelf("a 1.0", *hopeless(200)), ["a"])


def test_unknown_package_is_unsatisfiable(shelf):
    error = failure(shelf(), "a @1.0")
    assert (error.package, error.reasons) == ("a", ("project needs a @1.0",))


def test_conflict_message(shelf):
    error = failure(shelf("b 1.0: c @2.0", "c 1.0", "c 2.0"), "b", "c @1.0")
    assert str(error) == "no usable release of c: b 1.0 needs c @2.0; project needs c @1.0"


def test_first_dead_end_is_reported(shelf):
    assert failure(shelf("a 1.0: old", "a 2.0: new"), "a").reasons == ("a 2.0 needs new any",)


def test_dead_end_on_a_chosen_release(shelf):
    error = failure(shelf("a 1.0: b", "b 1.0: a 2.0+"), "a", "a")
    assert (error.package, error.reasons) == ("a", ("b 1.0 needs a 2.0+", "project needs a any"))


def test_unused_feature_adds_nothing(shelf):
    assert solved(shelf(R("a", "1.0", features={"x": ["b"]})), "a") == "a 1.0"


def test_feature_adds_its_needs(shelf):
    catalog = shelf(R("a", "1.0", features={"x": ["b"], "y": ["c"]}), "b 1.0")
    assert solved(catalog, "a(x)") == "a 1.0 x, b 1.0"


def test_release_must_offer_every_feature(shelf):
    catalog = shelf(R("a", "1.0", features={"x": [], "y": []}), R("a", "2.0", features={"x": []}))
    assert solved(catalog, "a(x,y)") == "a 1.0 x y"


def test_feature_declared_in_another_spelling(shelf):
    assert solved(shelf(R("a", "1.0", features={"Fast_IO": []})), "a(fast-io)") == "a 1.0 fast-io"


def test_feature_spelled_alike_on_both_sides(shelf):
    catalog = shelf("top 1.0: db(TLS)", R("db", "1.0", features={"TLS": ["ssl"]}), "ssl 1.0")
    assert solved(catalog, "top") == "db 1.0 tls, ssl 1.0, top 1.0"


def test_features_imply_each_other(shelf):
    catalog = shelf(R("a", "1.0", features={"x": ["a(y)"], "y": ["a(x)", "b"]}), "b 1.0")
    assert solved(catalog, "a(x)") == "a 1.0 x y, b 1.0"


def test_feature_asked_after_the_choice(shelf):
    catalog = shelf(R("a", "1.0", features={"x": ["c"]}), "b 1.0: a(x)", "c 1.0")
    assert solved(catalog, "a", "b") == "a 1.0 x, b 1.0, c 1.0"


def test_features_of_several_dependents_add_up(shelf):
    catalog = shelf(R("a", "1.0", features={"x": [], "y": ["d"]}), "b 1.0: a(y)", "d 2.0")
    assert solved(catalog, "a(x)", "b") == "a 1.0 x y, b 1.0, d 2.0"


def test_late_feature_can_contradict(shelf):
    catalog = shelf(R("a", "1.0", features={"x": ["b =1.0"]}), "b 1.0", "b 2.0: a(x)")
    assert solved(catalog, "a", "b") == "a 1.0, b 1.0"


def test_abandoned_feature_is_not_active(shelf):
    catalog = shelf(R("a", "1.0", features={"x": []}), "b 1.0", "b 2.0: a(x); gone")
    assert solved(catalog, "a", "b") == "a 1.0, b 1.0"


def test_feature_is_followed_again_after_backtracking(shelf):
    catalog = shelf(
        R("a", "1.0", features={"x": ["c"]}), "b 1.0: a(x)", "b 2.0: a(x); gone", "c 1.0"
    )
    assert solved(catalog, "a", "b") == "a 1.0 x, b 1.0, c 1.0"


def test_clash_declared_by_the_earlier_choice(shelf):
    catalog = shelf(R("a", "1.0", clashes=["b 2.0+"]), "b 1.0", "b 2.0")
    assert solved(catalog, "a", "b") == "a 1.0, b 1.0"


def test_clash_declared_by_the_later_choice(shelf):
    catalog = shelf("a 1.0", "b 1.0", R("b", "2.0", clashes=["a"]))
    assert solved(catalog, "a", "b") == "a 1.0, b 1.0"


def test_clash_with_own_indirect_need(shelf):
    catalog = shelf(R("a", "1.0", ["b"], clashes=["c =1.1"]), "b 1.0: c", "c 1.0", "c 1.1")
    assert solved(catalog, "a") == "a 1.0, b 1.0, c 1.0"


def test_unavoidable_clash(shelf):
    assert failure(shelf(R("m", "1.0", clashes=["n"]), "n 1.0"), "m", "n").package == "n"


def test_clash_with_an_absent_package_is_harmless(shelf):
    assert solved(shelf(R("a", "1.0", clashes=["z"]), "b 1.0"), "a", "b") == "a 1.0, b 1.0"


def test_withdrawn_is_skipped(shelf):
    catalog = shelf("a 1.0", "a 1.1")
    catalog.withdraw("a", "1.1")
    assert solved(catalog, "a") == "a 1.0"


def test_previews_are_skipped(shelf):
    assert solved(shelf("a 1.0", "a 1.1~trial1"), "a 1.0+") == "a 1.0"


def test_want_opts_in_for_its_package_only(shelf):
    catalog = shelf("a 1.0", "a 2.0~trial1: b", "b 1.0", "b 2.0~draft1")
    assert solved(catalog, "a =1.0 | 2.0~draft1+") == "a 2.0~trial1, b 1.0"


def test_dependency_cannot_opt_in(shelf):
    assert failure(shelf("a 1.0: b 1.0~draft1+", "b 1.0~draft1"), "a").package == "b"


def test_keep_prefers_the_pin(shelf):
    catalog = shelf("a 1.0", "a 1.1", "a 1.2", "b 1.0", "b 2.0")
    assert solved(catalog, "a", "b", policy=keep(catalog, "a =1.1")) == "a 1.1, b 2.0"


def test_keep_moves_up_as_little_as_possible(shelf):
    catalog = shelf("a 1.0", "a 1.1", "a 1.2", "a 1.3")
    assert solved(catalog, "a !1.1", policy=keep(catalog, "a =1.1")) == "a 1.2"


def test_keep_moves_down_as_little_as_possible(shelf):
    catalog = shelf("a 1.0", "a 1.1", "a 1.2")
    assert solved(catalog, "a <1.2", policy=keep(catalog, "a")) == "a 1.1"


def test_keep_tries_a_failing_pin_once(shelf):
    catalog = shelf("a 1.0", "a 2.0: b @1.0", "b 1.0", "b 2.0", "b 2.1")
    got = resolve(catalog, ["a", "b @2.0"], Keep(resolve(catalog, ["a"]).lock))
    assert (got.lock.versions(), got.attempts) == ({"a": "1.0", "b": "2.0"}, 3)


def test_keep_holds_a_withdrawn_pin(shelf):
    catalog = shelf("a 1.0", "a 1.1")
    policy = keep(catalog, "a")
    catalog.withdraw("a", "1.1")
    assert solved(catalog, "a", policy=policy) == "a 1.1"


def test_keep_holds_a_pinned_preview(shelf):
    catalog = shelf("a 1.0", "a 2.0~trial1")
    assert solved(catalog, "a", policy=keep(catalog, "a =2.0~trial1")) == "a 2.0~trial1"


def test_keep_holds_no_other_version(shelf):
    catalog = shelf("a 1.0", "a 1.1~draft1", "a 1.2")
    assert solved(catalog, "a !1.0", policy=keep(catalog, "a =1.0")) == "a 1.2"


def test_free_package_is_not_held(shelf):
    catalog = shelf("a 1.0", "a 2.0~trial1")
    assert solved(catalog, "a", policy=keep(catalog, "a =2.0~trial1", free=["a"])) == "a 1.0"


def test_free_package_is_decided_first(shelf):
    catalog = shelf("a 1.0", "a 1.1", "z 1.0", "z 1.1", "z 2.0: a 1.1+")
    policy = keep(catalog, "a =1.0", "z =1.0", free=["z"])
    assert solved(catalog, "a", "z", policy=policy) == "a 1.1, z 2.0"
