from dataclasses import dataclass, fields

from .errors import ConfigError


@dataclass(frozen=True, kw_only=True)
class Config:
    # Replication. Reads overlap writes when r + w > n, but weaker settings are allowed.
    n: int = 3
    r: int = 2
    w: int = 2
    sloppy: bool = True
    tokens: int = 4

    # Coordinators. All durations are in network ticks.
    replica_timeout: int = 10
    suspect_after: int = 2
    suspect_for: int = 100

    # Hinted handoff.
    handoff_interval: int = 50
    hint_ttl: int = 500
    hint_capacity: int = 100

    # Clients. The timeout leaves room for both rounds of a write.
    client_timeout: int = 30
    attempts: int = 3
    backoff: int = 5
    max_backoff: int = 40

    def __post_init__(self) -> None:
        for setting in fields(self):
            if setting.type is int and getattr(self, setting.name) < 1:
                raise ConfigError(f"{setting.name} must be at least 1")
        self.check_quorum(max(self.r, self.w))

    def check_quorum(self, size: int) -> int:
        if not 1 <= size <= self.n:
            raise ConfigError(f"a quorum must be between 1 and {self.n}")
        return size

    def pause_after(self, attempt: int) -> int:
        return min(self.backoff << (attempt - 1), self.max_backoff)


@dataclass(frozen=True, kw_only=True)
class Conditions:
    latency: int = 1
    jitter: int = 0
    loss: float = 0.0
    duplication: float = 0.0

    def __post_init__(self) -> None:
        if self.latency < 1 or self.jitter < 0:
            raise ConfigError("latency must be positive and jitter not negative")
        if not all(0 <= chance <= 1 for chance in (self.loss, self.duplication)):
            raise ConfigError("chances must be between 0 and 1")
