import pytest
from quorumkv import Cluster, Conditions, Config, ConfigError


class TestConfig:
    def test_replication_defaults(self):
        config = Config()
        assert (config.n, config.r, config.w, config.sloppy, config.tokens) == (3, 2, 2, True, 4)

    def test_timing_defaults(self):
        assert Config() == Config(
            replica_timeout=10,
            suspect_after=2,
            suspect_for=100,
            handoff_interval=50,
            hint_ttl=500,
            hint_capacity=100,
            client_timeout=30,
            attempts=3,
            backoff=5,
            max_backoff=40,
        )

    def test_numbers_must_be_positive(self):
        with pytest.raises(ConfigError):
            Config(attempts=0)
        with pytest.raises(ConfigError):
            Config(r=0)

    def test_quorums_fit_the_replicas(self):
        with pytest.raises(ConfigError):
            Config(r=4)
        with pytest.raises(ConfigError):
            Config(n=1, r=1)

    def test_smallest_cluster(self):
        client = Cluster(["solo"], Config(n=1, r=1, w=1)).client("c")
        client.put("x", "1")
        assert client.get("x").values == ["1"]


class TestConditions:
    def test_default_conditions(self):
        assert Conditions() == Conditions(latency=1, jitter=0, loss=0, duplication=0)

    def test_bad_delays(self):
        with pytest.raises(ConfigError):
            Conditions(latency=0)
        with pytest.raises(ConfigError):
            Conditions(jitter=-1)

    def test_bad_chances(self):
        with pytest.raises(ConfigError):
            Conditions(loss=1.1)
        with pytest.raises(ConfigError):
            Conditions(duplication=-0.1)
