import pytest
from quorumkv import (
    AddressError,
    Conditions,
    ConfigError,
    QuorumError,
    Reading,
    RequestTimeout,
    Vector,
    Version,
)


class TestCalls:
    def test_call_starts_unfinished(self, rig):
        call = rig.ann.begin_put("k", "v")
        assert (call.done, call.tried, rig.net.now) == (False, rig.names("a"), 0)
        rig.net.run(4)
        assert (call.done, call.wait()) == (True, Reading((Version("v", Vector.of(ann=1)),)))

    def test_calls_can_overlap(self, rig):
        rig.ann.put("p", "1")
        rig.ann.put("q", "2")
        first, second = rig.ann.begin_get("p"), rig.ann.begin_get("q")
        assert (second.wait().values, first.wait().values) == (["2"], ["1"])

    def test_quorum_is_checked_first(self, rig):
        with pytest.raises(ConfigError):
            rig.ann.get("k", r=0)
        with pytest.raises(ConfigError):
            rig.ann.put("k", "v", w=4)
        with pytest.raises(ConfigError):
            rig.ann.delete("k", w=0)
        assert (rig.ann.context("k"), rig.net.traffic.sent) == (Vector(), 0)

    def test_client_names_are_unique(self, rig):
        assert rig.ann.name == "ann"
        with pytest.raises(AddressError):
            rig.cluster.client("ann")


class TestContexts:
    def test_contexts_are_per_key_and_client(self, rig):
        rig.ann.put("k", "x")
        rig.ann.put("k", "y")
        assert (rig.ann.context("k"), rig.ann.context("j"), rig.bob.context("k")) == (
            Vector.of(ann=2),
            Vector(),
            Vector(),
        )

    def test_overlapping_writes_are_ordered(self, rig):
        rig.ann.begin_put("k", "first")
        assert rig.ann.put("k", "second") == Vector.of(ann=2)
        assert rig.held() == [["second"]] * 3

    def test_failed_write_spends_its_vector(self, make):
        rig = make(attempts=1)
        rig.crash("a")
        with pytest.raises(RequestTimeout):
            rig.ann.put("k", "v")
        assert rig.ann.context("k") == Vector.of(ann=1)

    def test_write_supersedes_a_refused_one(self, make):
        rig = make(size=3, attempts=1)
        rig.crash("bc")
        with pytest.raises(QuorumError):
            rig.ann.put("k", "refused")
        rig.restart("bc")
        rig.ann.put("k", "taken")
        assert rig.bob.get("k").values == ["taken"]

    def test_stale_read_does_not_shrink_the_context(self, rig):
        rig.ann.put("k", "v")
        rig.blank("a")
        rig.ann.get("k", r=1)
        assert rig.ann.context("k") == Vector.of(ann=1)

    def test_write_after_a_stale_read_is_not_lost(self, rig):
        rig.bob.put("k", "one")
        rig.bob.put("k", "two")
        rig.blank("ab")
        rig.bob.update("k", lambda values: "three")
        rig.net.settle()
        assert rig.held() == [["three"]] * 3

    def test_slow_read_does_not_forget_a_write(self, rig):
        read = rig.ann.begin_get("k")
        rig.ann.begin_put("k", "x")
        read.wait()
        assert rig.ann.put("k", "y") == Vector.of(ann=2)


class TestRetries:
    def test_dead_coordinator_is_skipped(self, rig):
        rig.crash("a")
        call = rig.ann.begin_get("k")
        call.wait()
        assert (call.tried, rig.net.now) == (rig.names("ab"), 39)

    def test_attempts_run_out(self, rig):
        rig.crash("abc")
        call = rig.ann.begin_get("k")
        with pytest.raises(RequestTimeout):
            call.wait()
        assert (call.tried, call.done, rig.net.now) == (rig.names("abc"), True, 105)

    def test_backoff_doubles_up_to_its_cap(self, make):
        rig = make(attempts=5, backoff=3, max_backoff=14)
        rig.crash("abc")
        with pytest.raises(RequestTimeout):
            rig.ann.get("k")
        assert rig.net.now == 5 * 30 + 3 + 6 + 12 + 14

    def test_route_wraps_around(self, rig):
        rig.crash("de")
        call = rig.cluster.client("cy", via=rig.names("ed")).begin_get("k")
        rig.net.settle()
        assert call.tried == rig.names("ede")

    def test_each_call_starts_with_the_first_node(self, rig):
        rig.crash("a")
        rig.ann.get("k")
        assert rig.ann.begin_get("k").tried == rig.names("a")

    def test_refusal_is_retried_after_the_backoff(self, rig):
        rig.cut("a", "bc")
        rig.ann.get("k")
        assert rig.net.now == 21

    def test_last_failure_is_raised(self, rig):
        rig.crash("ab")
        with pytest.raises(QuorumError):
            rig.ann.get("k")

    def test_retried_write_keeps_its_version(self, rig):
        rig.net.cut(rig.a.name, "ann")
        assert rig.ann.put("k", "v") == Vector.of(ann=1)
        assert (rig.a.stats.writes, rig.b.stats.writes) == (1, 1)

    def test_retry_does_not_overwrite_a_later_write(self, rig):
        rig.net.cut(rig.a.name, "ann")
        call = rig.ann.begin_put("k", "early")
        rig.run_to(10)
        rig.bob.update("k", lambda values: "later")
        call.wait()
        assert rig.bob.get("k").values == ["later"]

    def test_retry_does_not_undo_a_later_delete(self, rig):
        rig.crash("a")
        call = rig.ann.begin_put("k", "v")
        rig.restart("a")
        rig.cut("ann", "a")
        rig.run_to(2)
        rig.net.heal()
        rig.ann.delete("k")
        call.wait()
        assert rig.bob.get("k").values == []

    def test_late_success_during_the_backoff(self, rig):
        rig.shape("a", "ann", Conditions(latency=30))
        call = rig.ann.begin_get("k")
        rig.net.settle()
        assert (call.wait(), call.tried) == (Reading(()), rig.names("a"))

    def test_late_success_during_the_next_attempt(self, rig):
        rig.shape("a", "ann", Conditions(latency=40))
        rig.cut("ann", "b")
        rig.ann.put("k", "v")
        assert rig.net.now == 43

    def test_success_after_the_end_changes_nothing(self, make):
        rig = make(attempts=1)
        rig.shape("a", "ann", Conditions(latency=40))
        call = rig.ann.begin_get("k")
        rig.net.settle()
        with pytest.raises(RequestTimeout):
            call.wait()

    def test_doubled_refusal_causes_one_retry(self, rig):
        rig.cut("a", "bc")
        rig.shape("a", "ann", Conditions(duplication=1))
        call = rig.ann.begin_get("k")
        rig.net.settle()
        assert call.tried == rig.names("ab")

    def test_timer_of_a_refused_attempt_is_ignored(self, rig):
        rig.crash("bc")
        call = rig.ann.begin_get("k")
        rig.net.settle()
        assert call.tried == rig.names("abc")

    def test_timer_during_a_long_backoff_is_ignored(self, make):
        rig = make(backoff=25)
        rig.cut("a", "bc")
        rig.crash("b")
        call = rig.ann.begin_get("k")
        rig.run_to(60)
        assert call.tried == rig.names("ab")

    def test_refusal_after_the_timeout_is_ignored(self, make):
        rig = make(size=3, client_timeout=20)
        rig.cut("a", "bc")
        rig.ann.put("k", "v")
        rig.net.run(20)
        assert rig.b.stats.writes == 1
