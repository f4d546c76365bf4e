import hashlib

import pytest
from quorumkv import (
    AddressError,
    Cluster,
    Conditions,
    Config,
    ConfigError,
    Network,
    QuorumError,
    Traffic,
    Vector,
    Version,
)


def expected_walk(names, key, tokens=4):
    def spot(text):
        return hashlib.sha256(text.encode()).digest()

    points = [(spot(f"{name}#{index}"), name) for name in names for index in range(tokens)]
    points.sort(key=lambda point: (point[0] < spot(key), point[0]))
    return list(dict.fromkeys(name for _, name in points))


def homed_on(newcomer):
    names = ["n1", "n2", "n3", "n4", "n5", newcomer]
    return next(key for key in "pqrstuvwxyz" if newcomer in expected_walk(names, key)[:3])


class TestRing:
    def test_walk_follows_the_hashes(self):
        ring = Cluster(list("pqrs")).ring
        assert [ring.walk(key) for key in "abcdefgh"] == [
            expected_walk("pqrs", key) for key in "abcdefgh"
        ]

    def test_homes_and_spares_split_the_walk(self):
        ring = Cluster(list("vwxyz"), Config(n=2, tokens=1)).ring
        walk = expected_walk("vwxyz", "fig", tokens=1)
        assert (ring.homes("fig"), ring.spares("fig")) == (walk[:2], walk[2:])

    def test_walk_belongs_to_the_caller(self, rig):
        rig.cluster.ring.walk("k").clear()
        assert rig.cluster.ring.homes("k") == rig.names("abc")


class TestMembership:
    def test_too_few_nodes(self):
        with pytest.raises(ConfigError):
            Cluster(["x", "y"])

    def test_unknown_node(self, rig):
        with pytest.raises(AddressError):
            rig.cluster.node("ann")
        with pytest.raises(AddressError):
            rig.cluster.client("cy", via=["bob"])

    def test_foreign_messages_are_ignored(self, rig):
        rig.net.send("ann", "n1", "hello")
        rig.net.send("n1", "ann", "hello")
        rig.net.settle()
        assert rig.net.traffic == Traffic(2, 2, 0)

    def test_name_clash_leaves_the_ring_alone(self, rig):
        with pytest.raises(AddressError):
            rig.cluster.join("ann")
        assert rig.cluster.ring.walk("k") == rig.names("abcde")

    def test_join_moves_known_keys(self, rig):
        assert rig.cluster.join("n6") is rig.cluster.node("n6")
        assert rig.cluster.ring.walk("k") == expected_walk([*rig.names("abcde"), "n6"], "k")

    def test_newcomer_receives_its_keys(self, rig):
        key = homed_on("n7")
        rig.ann.put(key, "old", w=3)
        node = rig.cluster.join("n7")
        rig.net.settle()
        assert (node.versions(key), node.stats.repairs_applied) == (
            (Version("old", Vector.of(ann=1)),),
            1,
        )

    def test_newcomer_receives_nothing_else(self, rig):
        for key in "zyxwvu":
            rig.ann.put(key, "v")
        node = rig.cluster.join("n8")
        rig.net.settle()
        names = [*rig.names("abcde"), "n8"]
        assert node.stored_keys() == [
            key for key in "uvwxyz" if "n8" in expected_walk(names, key)[:3]
        ]

    def test_newcomer_takes_writes(self, rig):
        key = homed_on("n9")
        rig.bob.get(key)
        node = rig.cluster.join("n9")
        rig.bob.put(key, "new", w=3)
        assert node.stored_keys() == [key]

    def test_seed_reaches_the_network(self):
        def arrival(net):
            net.conditions = Conditions(jitter=999)
            net.attach("probe", lambda source, body: None)
            net.attach("sink", lambda source, body: None)
            net.send("probe", "sink", None)
            net.settle()
            return net.now

        assert arrival(Cluster(list("xyz")).network) == arrival(Network(0))
        assert arrival(Cluster(list("xyz"), seed=4).network) == arrival(Network(4))


class TestCrashes:
    def test_data_survives_a_crash(self, rig):
        rig.ann.put("k", "v")
        rig.crash("abc")
        rig.restart("abc")
        assert rig.bob.get("k").values == ["v"]

    def test_wipe_loses_data_and_hints(self, make):
        rig = make(size=3)
        rig.crash("c")
        rig.ann.put("k", "v")
        rig.blank("a")
        assert (rig.a.stored_keys(), rig.a.hints(), rig.a.stats.writes) == ([], [], 1)

    def test_crash_forgets_open_operations(self, rig):
        rig.shape("b", "a", Conditions(latency=5))
        call = rig.ann.begin_get("k", r=3)
        rig.run_to(4)
        rig.crash("a")
        rig.restart("a")
        call.wait()
        assert call.tried == rig.names("ab")

    def test_old_confirmation_does_not_count_for_a_new_write(self, make):
        rig = make(size=3, attempts=1)
        rig.shape("b", "a", Conditions(latency=8))
        rig.ann.put("k", "one")
        rig.crash("abc")
        rig.restart("a")
        with pytest.raises(QuorumError):
            rig.ann.put("k", "two")

    def test_old_answer_does_not_count_for_a_new_read(self, rig):
        rig.shape("c", "a", Conditions(latency=8))
        rig.ann.get("k")
        rig.crash("ac")
        rig.restart("a")
        call = rig.bob.begin_get("k", r=3)
        rig.net.run(12)
        assert call.done is False

    def test_old_answer_does_not_leak_into_another_key(self, make):
        rig = make(size=3)
        client = rig.cluster.client("cy", via=rig.names("b"))
        rig.cluster.client("di", via=rig.names("c")).put("pin", "1234", w=3)
        rig.shape("c", "b", Conditions(latency=6))
        client.get("pin")
        rig.crash("b")
        rig.restart("b")
        assert client.get("other", r=3).values == []


class TestSync:
    def test_divergent_keys_are_sorted(self, make):
        rig = make(size=3)
        for key in "zxy":
            rig.ann.put(key, "v")
        rig.blank("c")
        rig.ann.put("y", "w", w=3)
        assert rig.cluster.divergent() == ["x", "z"]

    def test_sync_refills_homes_only(self, rig):
        rig.ann.put("k", "v")
        rig.blank("ac")
        rig.cluster.sync()
        rig.net.settle()
        assert (rig.held("abcde"), rig.cluster.divergent()) == ([["v"]] * 3 + [[]] * 2, [])

    def test_sync_goes_both_ways(self, rig):
        rig.ann.put("k", "x")
        rig.blank("bc")
        rig.bob.put("k", "y")
        rig.blank("b")
        rig.a.sync_with(rig.b.name)
        rig.c.sync_with(rig.a.name)
        rig.net.settle()
        assert rig.held() == [["x", "y"]] * 3

    def test_agreeing_nodes_only_swap_digests(self, rig):
        rig.ann.put("k", "v")
        rig.net.settle()
        before = rig.net.traffic.sent
        rig.cluster.sync()
        rig.net.settle()
        assert rig.net.traffic.sent - before == 20

    def test_sync_spreads_a_delete(self, make):
        rig = make(hint_ttl=1)
        rig.ann.put("k", "v")
        rig.crash("c")
        rig.ann.delete("k")
        rig.net.settle()
        rig.restart("c")
        rig.cluster.sync()
        rig.net.settle()
        assert rig.held() == [[None]] * 3
