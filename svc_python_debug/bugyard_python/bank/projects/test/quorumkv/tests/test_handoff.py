import pytest
from quorumkv import Conditions, Hint, QuorumError, Stats, Vector, Version


class TestHints:
    def test_stand_in_keeps_a_hint_not_a_row(self, rig):
        rig.crash("c")
        rig.ann.put("k", "v")
        rig.run_to(11)
        assert rig.d.hints() == []
        rig.run_to(12)
        assert (rig.d.hints(), rig.d.stored_keys()) == (
            [Hint(rig.c.name, "k", Version("v", Vector.of(ann=1)))],
            [],
        )

    def test_coordinator_keeps_hints_when_spares_run_out(self, make):
        rig = make(size=4)
        rig.crash("bc")
        rig.ann.put("k", "v")
        assert (rig.hinted("d"), rig.hinted("a")) == ([("b", "v")], [("c", "v")])

    def test_each_write_starts_with_all_spares(self, rig):
        rig.crash("c")
        rig.ann.put("k", "x", w=3)
        rig.bob.put("k", "y", w=3)
        assert (rig.hinted("d"), rig.hinted("e")) == ([("c", "x"), ("c", "y")], [])

    def test_newer_hint_replaces_older(self, rig):
        rig.crash("c")
        rig.ann.put("k", "x", w=3)
        rig.ann.put("k", "y", w=3)
        assert rig.hinted("d") == [("c", "y")]

    def test_covered_hint_is_confirmed_but_not_kept(self, rig):
        rig.crash("c")
        rig.shape("ann", "a", Conditions(latency=5))
        old = rig.ann.begin_put("k", "old", w=3)
        rig.shape("ann", "a", Conditions())
        rig.ann.put("k", "new", w=3)
        old.wait()
        assert (rig.hinted("d"), old.tried) == ([("c", "new")], rig.names("a"))

    def test_hints_for_other_homes_are_separate(self, make):
        rig = make(size=3)
        rig.crash("bc")
        rig.ann.put("k", "v", w=1)
        rig.run_to(20)
        assert rig.hinted("a") == [("b", "v"), ("c", "v")]

    def test_hints_for_other_keys_are_separate(self, make):
        rig = make(size=3)
        rig.crash("c")
        client = rig.cluster.client("cy", via=rig.names("a"))
        client.put("p", "1")
        client.put("q", "2")
        rig.run_to(20)
        assert [hint.key for hint in rig.a.hints()] == ["p", "q"]

    def test_full_box_declines(self, make):
        rig = make(hint_capacity=1, attempts=1)
        rig.crash("c")
        rig.ann.put("k", "x", w=3)
        with pytest.raises(QuorumError):
            rig.bob.put("k", "y", w=3)
        assert rig.hinted("d") == [("c", "x")]

    def test_overwrite_fits_a_full_box(self, make):
        rig = make(hint_capacity=1)
        rig.crash("b")
        rig.ann.put("k", "x", w=3)
        rig.ann.delete("k", w=3)
        assert rig.hinted("d") == [("b", None)]


class TestRounds:
    def test_hint_is_delivered_after_one_interval(self, rig):
        rig.crash("c")
        rig.ann.put("k", "v", w=3)
        rig.restart("c")
        rig.run_to(62)
        assert rig.held("c") == [[]]
        rig.run_to(64)
        assert (rig.held("c"), rig.d.hints(), rig.d.stats) == (
            [["v"]],
            [],
            Stats(hints_delivered=1),
        )

    def test_offers_repeat_until_taken(self, rig):
        rig.crash("c")
        rig.ann.put("k", "v")
        rig.run_to(120)
        rig.restart("c")
        rig.net.settle()
        assert (rig.held("c"), rig.net.now) == ([["v"]], 212)

    def test_two_hints_share_one_timer(self, rig):
        rig.crash("c")
        rig.ann.put("k", "x", w=3)
        rig.bob.put("k", "y", w=3)
        before = rig.net.traffic.sent
        rig.run_to(100)
        assert rig.net.traffic.sent - before == 2

    def test_doubled_acknowledgement_counts_once(self, rig):
        rig.crash("c")
        rig.ann.put("k", "v", w=3)
        rig.restart("c")
        rig.shape("c", "d", Conditions(duplication=1))
        rig.net.settle()
        assert rig.d.stats.hints_delivered == 1

    def test_hint_expires_at_its_ttl(self, make):
        rig = make(hint_ttl=100)
        rig.crash("c")
        rig.ann.put("k", "v")
        rig.net.settle()
        assert (rig.net.now, rig.d.hints(), rig.d.stats) == (112, [], Stats(hints_expired=1))

    def test_hint_just_short_of_its_ttl_is_offered(self, make):
        rig = make(hint_ttl=51)
        rig.crash("c")
        rig.ann.put("k", "v", w=3)
        rig.restart("c")
        rig.net.settle()
        assert rig.held("c") == [["v"]]

    def test_expiries_add_up(self, make):
        rig = make(hint_ttl=45)
        rig.crash("c")
        rig.ann.put("k", "x", w=3)
        rig.bob.put("k", "y", w=3)
        rig.net.settle()
        assert (rig.d.stats.hints_expired, rig.net.now) == (2, 112)

    def test_ttl_counts_from_when_the_hint_was_taken(self, rig):
        rig.run_to(1000)
        rig.crash("b")
        rig.ann.put("k", "late", w=3)
        rig.restart("b")
        rig.net.settle()
        assert rig.held("b") == [["late"]]

    def test_handoff_keeps_newer_data(self, rig):
        rig.crash("c")
        rig.ann.put("k", "old", w=3)
        rig.restart("c")
        rig.ann.put("k", "new")
        rig.net.settle()
        assert (rig.held("c"), rig.d.hints()) == ([["new"]], [])

    def test_slow_acknowledgement_spares_a_newer_hint(self, rig):
        rig.cut("a", "c")
        rig.shape("c", "d", Conditions(latency=30))
        rig.ann.put("k", "old")
        rig.run_to(65)
        rig.ann.put("k", "new")
        rig.net.settle()
        assert rig.held("c") == [["new"]]

    def test_acknowledgement_spares_a_sibling_hint(self, rig):
        rig.cut("a", "b")
        rig.ann.put("k", "x")
        rig.run_to(51)
        rig.bob.put("k", "y")
        rig.run_to(70)
        assert rig.hinted("d") == [("b", "y")]

    def test_delete_during_a_handoff_still_arrives(self, make):
        rig = make(size=3)
        rig.crash("c")
        rig.ann.put("k", "v")
        rig.shape("c", "a", Conditions(latency=40))
        rig.run_to(20)
        rig.restart("c")
        rig.run_to(63)
        rig.cut("a", "c")
        rig.ann.delete("k")
        rig.net.heal()
        rig.net.settle()
        assert rig.held("c") == [[None]]


class TestRestarts:
    def test_restart_resumes_handoff(self, rig):
        rig.crash("c")
        rig.ann.put("k", "v", w=3)
        rig.crash("d")
        rig.run_to(100)
        rig.restart("cd")
        rig.run_to(150)
        assert rig.held("c") == [[]]
        rig.run_to(151)
        assert rig.held("c") == [["v"]]

    def test_restarted_coordinator_delivers_its_own_hints(self, make):
        rig = make(size=3)
        rig.crash("b")
        rig.bob.put("k", "own")
        rig.run_to(30)
        rig.crash("a")
        rig.restart("ab")
        rig.net.settle()
        assert rig.cluster.divergent() == []

    def test_wiped_stand_in_delivers_new_hints(self, rig):
        rig.crash("c")
        rig.ann.put("k", "x", w=3)
        rig.blank("d")
        rig.ann.put("k", "y", w=3)
        rig.restart("c")
        rig.net.settle()
        assert rig.held("c") == [["y"]]

    def test_restarting_a_running_node_does_nothing(self, rig):
        rig.crash("c")
        rig.ann.put("k", "v", w=3)
        rig.restart("d")
        before = rig.net.traffic.sent
        rig.run_to(100)
        assert rig.net.traffic.sent - before == 1
