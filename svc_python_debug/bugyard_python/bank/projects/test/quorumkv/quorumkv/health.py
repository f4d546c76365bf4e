from dataclasses import dataclass

from .config import Config


@dataclass
class Stats:
    reads: int = 0
    writes: int = 0
    refusals: int = 0
    repairs_sent: int = 0
    repairs_applied: int = 0
    hints_delivered: int = 0
    hints_expired: int = 0


class Detector:
    """One node's private opinion of its peers."""

    def __init__(self, config: Config) -> None:
        self._config = config
        # The ticks of the deadlines that each peer has missed since it last spoke.
        self._misses: dict[str, list[int]] = {}

    def missed(self, peer: str, now: int) -> None:
        self._misses.setdefault(peer, []).append(now)

    def heard(self, peer: str) -> None:
        self._misses.pop(peer, None)

    def suspects(self, now: int) -> list[str]:
        # Suspicion lapses by itself, since a peer that came back may have nothing to say.
        return sorted(
            peer
            for peer, misses in self._misses.items()
            if len(misses) >= self._config.suspect_after
            and now < misses[-1] + self._config.suspect_for
        )

    def reset(self) -> None:
        self._misses.clear()
