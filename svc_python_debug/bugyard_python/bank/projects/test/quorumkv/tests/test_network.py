import random

import pytest
from quorumkv import AddressError, Conditions, ConfigError, Network, Traffic


def wired(**options):
    net, log = Network(**options), []
    for address in "xyz":
        net.attach(
            address, lambda source, body, to=address: log.append((net.now, source + to, body))
        )
    return net, log


def flood(net):
    for source in "xyz":
        for target in "xyz".replace(source, ""):
            net.send(source, target, None)
    net.settle()


class TestDelivery:
    def test_message_takes_one_tick(self):
        net, log = wired()
        net.send("x", "y", "hi")
        net.step()
        assert (log, net.traffic) == ([(1, "xy", "hi")], Traffic(1, 1, 0))

    def test_one_tick_keeps_queue_order(self):
        net, log = wired()
        net.send("z", "y", 3)
        net.set_timer("x", 1, 2)
        net.send("x", "y", 1)
        net.settle()
        assert (log, net.traffic) == ([(1, "zy", 3), (1, "xx", 2), (1, "xy", 1)], Traffic(2, 2, 0))

    def test_run_includes_its_last_tick(self):
        net, log = wired()
        net.set_timer("x", 5, "late")
        net.set_timer("x", 4, "due")
        net.run(4)
        assert log == [(4, "xx", "due")]

    def test_run_moves_an_idle_clock(self):
        net, _ = wired()
        for ticks in (3, 0, 4):
            net.run(ticks)
        assert net.now == 7
        with pytest.raises(ConfigError):
            net.run(-1)

    def test_loopback_is_instant_and_reliable(self):
        net, log = wired()
        net.conditions = Conditions(latency=9, loss=1)
        net.send("x", "x", "me")
        net.settle()
        assert log == [(0, "xx", "me")]

    def test_shape_affects_one_direction(self):
        net, log = wired()
        net.shape("x", "y", Conditions(latency=6))
        net.send("x", "y", 1)
        net.send("y", "x", 2)
        net.settle()
        assert log == [(1, "yx", 2), (6, "xy", 1)]

    def test_addresses_are_unique(self):
        with pytest.raises(AddressError):
            wired()[0].attach("x", print)

    def test_unknown_addresses(self):
        net, _ = wired()
        for action in (net.take_down, net.bring_up, net.is_up):
            with pytest.raises(AddressError):
                action("q")
        for pair in ("xq", "qx"):
            for action in (net.cut, net.partition):
                with pytest.raises(AddressError):
                    action(*pair)
            for action in (net.send, net.shape):
                with pytest.raises(AddressError):
                    action(*pair, Conditions())


class TestChance:
    def test_total_loss(self):
        net, log = wired()
        net.conditions = Conditions(loss=1)
        flood(net)
        assert (log, net.traffic) == ([], Traffic(6, 0, 6))

    def test_total_duplication(self):
        net, _ = wired()
        net.conditions = Conditions(duplication=1)
        flood(net)
        assert net.traffic == Traffic(6, 12, 0)

    def test_jitter_follows_the_default_seed(self):
        net, log = wired()
        net.conditions = Conditions(latency=2, jitter=99)
        net.send("x", "y", None)
        net.settle()
        draws = random.Random(0)
        assert log[0][0] == 2 + int([draws.random() for _ in range(3)][2] * 100)

    def test_draws_come_in_the_documented_order(self):
        net, log = wired(seed=5)
        net.conditions = Conditions(jitter=3, loss=0.3, duplication=0.4)
        draw, expected = random.Random(5).random, []
        for number in range(20):
            net.send("x", "y", number)
            if draw() >= 0.3:
                expected += [(1 + int(draw() * 4), "xy", number) for _ in range(1 + (draw() < 0.4))]
        net.settle()
        assert log == sorted(expected)


class TestFaults:
    def test_cut_is_one_way(self):
        net, log = wired()
        net.cut("x", "y")
        flood(net)
        assert [link for _, link, _ in log] == ["xz", "yx", "yz", "zx", "zy"]

    def test_partition_spares_outsiders(self):
        net, log = wired()
        net.partition(["x"], ["y"])
        flood(net)
        assert [link for _, link, _ in log] == ["xz", "yz", "zx", "zy"]

    def test_partition_replaces_earlier_cuts(self):
        net, log = wired()
        net.cut("x", "y")
        net.partition(["x", "y"], ["z"])
        flood(net)
        assert [link for _, link, _ in log] == ["xy", "yx"]

    def test_cut_catches_a_message_under_way(self):
        net, _ = wired()
        net.send("x", "y", 1)
        net.cut("x", "y")
        net.settle()
        assert net.traffic == Traffic(1, 0, 1)

    def test_healing_does_not_revive_a_message(self):
        net, log = wired()
        net.cut("x", "y")
        net.send("x", "y", 1)
        net.heal()
        net.send("x", "y", 2)
        net.settle()
        assert (log, net.traffic) == ([(1, "xy", 2)], Traffic(2, 1, 1))

    def test_down_address_is_silent_and_deaf(self):
        net, log = wired()
        net.take_down("x")
        flood(net)
        assert [link for _, link, _ in log] == ["yz", "zy"]
        assert (net.is_up("x"), net.is_up("y")) == (False, True)

    def test_going_down_cancels_only_own_timers(self):
        net, log = wired()
        net.set_timer("x", 2, "gone")
        net.set_timer("y", 2, "kept")
        net.send("x", "y", "out")
        net.send("y", "x", "in")
        net.take_down("x")
        net.bring_up("x")
        net.settle()
        assert [body for _, _, body in log] == ["out", "in", "kept"]
