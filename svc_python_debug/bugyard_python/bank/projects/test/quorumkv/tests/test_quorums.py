import pytest
from quorumkv import Conditions, QuorumError, Reading, Stats, Vector, Version


class TestWrites:
    def test_write_reaches_the_homes(self, rig):
        assert rig.ann.put("k", "v") == Vector.of(ann=1)
        assert rig.net.now == 4
        rig.net.settle()
        assert rig.held("abcde") == [["v"], ["v"], ["v"], [], []]
        assert (rig.a.stats, rig.b.stats, rig.net.traffic.sent) == (Stats(writes=1), Stats(), 8)

    def test_write_quorum_of_one_is_local(self, rig):
        rig.ann.put("k", "v", w=1)
        assert rig.net.now == 2

    def test_configured_write_quorum_waits_for_the_slowest(self, make):
        rig = make(w=3)
        rig.shape("c", "a", Conditions(latency=5))
        rig.ann.put("k", "v")
        assert rig.net.now == 8

    def test_one_dead_home_costs_no_time(self, rig):
        rig.crash("b")
        rig.ann.put("k", "v")
        assert rig.net.now == 4
        rig.net.run(30)
        assert rig.a.stats.refusals == 0

    def test_stand_ins_make_a_sloppy_quorum(self, rig):
        rig.crash("bc")
        rig.ann.put("k", "v", w=3)
        assert (rig.net.now, rig.hinted("d"), rig.hinted("e")) == (14, [("b", "v")], [("c", "v")])

    def test_strict_quorum_ignores_stand_ins(self, make):
        rig = make(sloppy=False, attempts=1)
        rig.crash("bc")
        with pytest.raises(QuorumError, match="1 of 2 replicas answered"):
            rig.ann.put("k", "v")
        assert (rig.net.now, rig.held("a"), rig.hinted("d")) == (22, [["v"]], [("b", "v")])
        assert rig.a.stats == Stats(writes=1, refusals=1)

    def test_strict_quorum_takes_a_late_home(self, make):
        rig = make(sloppy=False)
        rig.shape("c", "a", Conditions(latency=15))
        rig.ann.put("k", "v", w=3)
        assert rig.net.now == 18

    def test_home_and_stand_in_count_once(self, make):
        rig = make(attempts=1)
        rig.crash("ce")
        rig.shape("b", "a", Conditions(latency=14))
        with pytest.raises(QuorumError) as caught:
            rig.ann.put("k", "v", w=3)
        assert (caught.value.got, caught.value.needed) == (2, 3)

    def test_late_home_adds_nothing_to_its_stand_in(self, make):
        rig = make(size=4, attempts=1)
        rig.crash("c")
        rig.shape("a", "b", Conditions(latency=10))
        with pytest.raises(QuorumError):
            rig.bob.delete("k", w=3)

    def test_suspected_home_and_stand_in_count_once(self, make):
        rig = make(size=4, suspect_after=1, attempts=1)
        rig.crash("bc")
        rig.ann.get("k", r=1)
        rig.net.settle()
        rig.restart("b")
        with pytest.raises(QuorumError):
            rig.ann.put("k", "v", w=3)

    def test_doubled_confirmations_count_once(self, make):
        rig = make(size=3, attempts=1)
        rig.crash("c")
        rig.shape("b", "a", Conditions(duplication=1))
        with pytest.raises(QuorumError):
            rig.ann.put("k", "v", w=3)
        assert rig.net.traffic.sent == 7

    def test_confirmation_after_the_end_is_ignored(self, make):
        rig = make(size=3, attempts=2, backoff=20)
        rig.shape("c", "a", Conditions(latency=20))
        call = rig.ann.begin_put("k", "v", w=3)
        call.wait()
        assert call.tried == rig.names("ab")

    def test_coordinator_need_not_be_a_home(self, rig):
        rig.cluster.client("cy", via=rig.names("e")).put("k", "v")
        assert (rig.held("ae"), rig.e.stats.writes) == ([["v"], []], 1)


class TestReads:
    def test_missing_key(self, rig):
        assert (rig.ann.get("k"), rig.net.now) == (Reading(()), 4)
        rig.net.settle()
        assert (rig.a.stats, rig.a.stored_keys(), rig.net.traffic.sent) == (Stats(reads=1), [], 8)

    def test_read_merges_its_quorum(self, rig):
        rig.ann.put("k", "v")
        rig.blank("a")
        assert rig.bob.get("k").versions == (Version("v", Vector.of(ann=1)),)

    def test_configured_read_quorum_of_one_can_be_stale(self, make):
        rig = make(r=1)
        rig.ann.put("k", "v")
        rig.blank("a")
        assert rig.bob.get("k").values == []

    def test_read_is_refused_at_the_deadline(self, make):
        rig = make(attempts=1)
        rig.crash("c")
        with pytest.raises(QuorumError, match="2 of 3 replicas answered"):
            rig.ann.get("k", r=3)
        assert (rig.net.now, rig.a.stats) == (12, Stats(reads=1, refusals=1))

    def test_answer_just_before_the_deadline(self, rig):
        rig.shape("c", "a", Conditions(latency=8))
        rig.ann.get("k", r=3)
        assert rig.net.now == 11

    def test_answer_on_the_deadline_is_late(self, make):
        rig = make(attempts=1)
        rig.shape("c", "a", Conditions(latency=9))
        with pytest.raises(QuorumError):
            rig.ann.get("k", r=3)

    def test_doubled_answers_count_once(self, make):
        rig = make(attempts=1)
        rig.crash("c")
        rig.shape("b", "a", Conditions(duplication=1))
        rig.ann.get("k")
        rig.net.settle()
        assert rig.net.traffic.sent == 7

    def test_reads_do_not_see_hints(self, rig):
        rig.crash("bc")
        rig.ann.put("k", "v")
        rig.restart("bc")
        rig.crash("a")
        assert rig.cluster.client("cy", via=rig.names("d")).get("k").values == []


class TestReadRepair:
    def test_stale_home_in_the_quorum_is_repaired(self, rig):
        rig.ann.put("k", "v")
        rig.blank("b")
        rig.bob.get("k")
        rig.net.run(1)
        assert (rig.held(), rig.a.stats.repairs_sent, rig.b.stats) == (
            [["v"]] * 3,
            1,
            Stats(repairs_applied=1),
        )

    def test_slow_home_is_repaired(self, rig):
        rig.ann.put("k", "slow")
        rig.blank("c")
        rig.shape("c", "a", Conditions(latency=6))
        rig.bob.get("k")
        rig.net.settle()
        assert rig.held("c") == [["slow"]]

    def test_slow_home_repairs_the_others(self, rig):
        rig.ann.put("k", "rare")
        rig.blank("ab")
        assert rig.bob.get("k").values == []
        rig.net.settle()
        assert (rig.held(), rig.a.stats.repairs_sent) == ([["rare"]] * 3, 2)

    def test_refused_read_still_repairs(self, make):
        rig = make(attempts=1)
        rig.ann.put("k", "v")
        rig.blank("b")
        rig.cut("c", "a")
        with pytest.raises(QuorumError):
            rig.bob.get("k", r=3)
        rig.net.settle()
        assert (rig.held("b"), rig.a.stats.repairs_sent) == ([["v"]], 1)

    def test_repair_adds_a_missing_sibling(self, rig):
        rig.ann.put("k", "x")
        rig.blank("c")
        rig.bob.put("k", "y")
        rig.bob.get("k", r=1)
        rig.net.settle()
        assert rig.held("c") == [["x", "y"]]

    def test_repair_spreads_a_tombstone(self, rig):
        rig.ann.delete("k")
        rig.blank("b")
        rig.bob.get("k")
        rig.net.settle()
        assert rig.held("b") == [[None]]

    def test_late_repair_cannot_undo_a_write(self, rig):
        rig.ann.put("k", "old")
        rig.blank("c")
        rig.shape("a", "c", Conditions(latency=8))
        client = rig.cluster.client("cy", via=rig.names("b"))
        client.get("k", r=1)
        rig.blank("c")
        rig.bob.get("k", r=3)
        client.put("k", "new")
        rig.net.settle()
        assert (rig.held("c"), rig.a.stats.repairs_sent) == ([["new"]], 1)


class TestConflicts:
    def test_blind_writes_become_siblings(self, rig):
        rig.ann.put("k", "x")
        rig.bob.put("k", "y")
        assert rig.ann.get("k").versions == (
            Version("x", Vector.of(ann=1)),
            Version("y", Vector.of(bob=1)),
        )

    def test_write_after_read_supersedes(self, rig):
        rig.ann.put("k", "x")
        rig.bob.get("k")
        assert rig.bob.put("k", "y") == Vector.of(ann=1, bob=1)
        assert rig.ann.get("k").values == ["y"]

    def test_update_resolves_siblings(self, rig):
        rig.ann.put("k", "x")
        rig.bob.put("k", "y")
        assert rig.ann.update("k", "+".join) == Vector.of(ann=2, bob=1)
        assert rig.bob.get("k").values == ["x+y"]

    def test_delete_spares_a_concurrent_write(self, rig):
        rig.ann.put("k", "x")
        rig.bob.put("k", "y")
        assert rig.ann.delete("k") == Vector.of(ann=2)
        reading = rig.bob.get("k")
        assert (reading.values, reading.conflicted) == (["y"], True)

    def test_write_after_reading_a_delete_replaces_it(self, rig):
        rig.ann.delete("k")
        rig.bob.update("k", lambda values: "back")
        assert rig.held() == [["back"]] * 3

    def test_both_sides_of_a_partition_survive(self, rig):
        rig.net.partition(rig.names("ad"), rig.names("bce"))
        rig.ann.put("k", "left")
        rig.cluster.client("cy", via=rig.names("b")).put("k", "right")
        rig.net.heal()
        rig.net.run(120)
        assert rig.bob.get("k", r=3).values == ["left", "right"]

    def test_rough_network_converges(self, make):
        rig = make(seed=3, attempts=8)
        rig.net.conditions = Conditions(jitter=3, loss=0.1, duplication=0.3)
        for number in range(4):
            rig.ann.put("k", str(number))
        rig.net.conditions = Conditions()
        rig.cluster.sync()
        rig.net.settle()
        assert rig.held() == [["3"]] * 3
