def miss(rig, times):
    for _ in range(times):
        rig.ann.get("k", r=1)
        rig.net.run(9)


class TestSuspects:
    def test_two_misses_raise_suspicion(self, rig):
        rig.crash("bc")
        miss(rig, 1)
        assert rig.a.suspects() == []
        miss(rig, 1)
        assert rig.a.suspects() == sorted(rig.names("bc"))

    def test_write_is_one_miss(self, rig):
        rig.crash("cd")
        rig.ann.put("k", "x")
        rig.run_to(30)
        assert rig.a.suspects() == []
        rig.ann.put("k", "y")
        rig.run_to(41)
        assert rig.a.suspects() == rig.names("c")

    def test_suspicion_lapses_after_the_last_miss(self, rig):
        rig.crash("c")
        miss(rig, 3)
        rig.run_to(132)
        assert rig.a.suspects() == rig.names("c")
        rig.run_to(133)
        assert rig.a.suspects() == []

    def test_any_message_clears_suspicion(self, rig):
        rig.crash("c")
        miss(rig, 2)
        rig.restart("c")
        rig.c.sync_with(rig.a.name)
        rig.net.run(1)
        assert rig.a.suspects() == []

    def test_misses_must_be_consecutive(self, rig):
        for change in (rig.crash, rig.restart, rig.crash):
            change("b")
            miss(rig, 1)
        assert rig.a.suspects() == []

    def test_opinions_are_private(self, rig):
        rig.cut("c", "a")
        miss(rig, 2)
        assert (rig.a.suspects(), rig.b.suspects()) == (rig.names("c"), [])

    def test_another_node_hearing_from_a_peer_clears_nothing(self, rig):
        rig.cut("b", "a")
        miss(rig, 2)
        rig.b.sync_with(rig.e.name)
        rig.net.run(2)
        assert rig.a.suspects() == rig.names("b")

    def test_another_node_crashing_clears_nothing(self, rig):
        rig.crash("c")
        miss(rig, 2)
        rig.crash("e")
        assert rig.a.suspects() == rig.names("c")

    def test_crash_clears_suspicion(self, rig):
        rig.crash("c")
        miss(rig, 2)
        rig.crash("a")
        rig.restart("a")
        assert rig.a.suspects() == []


class TestEarlyStandIns:
    def test_suspected_home_gets_a_stand_in_at_once(self, rig):
        rig.crash("c")
        miss(rig, 2)
        rig.ann.put("k", "v", w=3)
        assert (rig.net.now, rig.hinted("d")) == (26, [("c", "v")])

    def test_suspected_home_still_gets_the_write(self, rig):
        rig.cut("c", "a")
        miss(rig, 2)
        rig.ann.put("k", "v")
        assert rig.held("c") == [["v"]]

    def test_no_second_stand_in(self, make):
        rig = make(sloppy=False)
        rig.crash("c")
        miss(rig, 2)
        rig.ann.put("k", "v")
        rig.net.run(25)
        assert (rig.hinted("d"), rig.hinted("e")) == ([("c", "v")], [])

    def test_suspected_spare_is_skipped(self, make):
        rig = make(suspect_after=1)
        other = next(key for key in "lmnopqrstu" if rig.d.name in rig.cluster.ring.homes(key))
        client = rig.cluster.client("cy", via=rig.names("a"))
        rig.crash("d")
        client.get(other)
        rig.net.settle()
        rig.crash("c")
        client.put("k", "v", w=3)
        assert (rig.hinted("e"), rig.a.stats.refusals) == ([("c", "v")], 0)
