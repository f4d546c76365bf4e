"""The projection of Elo ratings."""

import math
from collections.abc import Callable
from typing import TypedDict

from .events import Event
from .results import Game
from .roster import Roster
from .rules import PLAYED, Outcome, halves, outcomes

MAX_GAP = 400
SCALE = 400


class Change(TypedDict):
    """What one game did to one player's rating."""

    game: str
    delta: int
    rating: int


def exchange(own: int, other: int, outcome: Outcome, k: int) -> int:
    """Work out the rating points that a player takes from an opponent."""
    gap = max(-MAX_GAP, min(MAX_GAP, other - own))
    expected = 1 / (1 + math.pow(10, gap / SCALE))
    exact = k * (halves(outcome) / 2 - expected)
    return int(exact + math.copysign(0.5, exact))


class Ratings:
    """Rating histories, rebuilt from the games whenever a result has changed."""

    def __init__(self, roster: Roster, games: Callable[[], list[Game]], k: int) -> None:
        self._roster = roster
        self._games = games
        self._k = k
        self._changes: dict[str, list[Change]] | None = None

    def apply(self, event: Event) -> None:
        """Forget the histories when they no longer hold."""
        if event["type"] in ("reported", "corrected", "voided"):
            self._changes = None

    def history(self, name: str) -> list[Change]:
        """List a player's rated games in order."""
        if self._changes is None:
            self._changes = self._build()
        return self._changes.get(name, [])

    def current(self, name: str) -> int:
        """Return a player's rating after all their games."""
        history = self.history(name)
        return history[-1]["rating"] if history else self._roster.players[name]["rating"]

    def _build(self) -> dict[str, list[Change]]:
        """Rate the games in schedule order."""
        now = {name: player["rating"] for name, player in self._roster.players.items()}
        changes: dict[str, list[Change]] = {name: [] for name in now}
        for game in self._games():
            first, second, result = game["first"], game["second"], game["result"]
            if result in PLAYED:
                taken = exchange(now[first], now[second], outcomes(result)[0], self._k)
                for name, delta in ((first, taken), (second, -taken)):
                    now[name] += delta
                    changes[name].append({"game": game["id"], "delta": delta, "rating": now[name]})
        return changes
