"""The projection of the Swiss table with its tie-breaks."""

from typing import TypedDict

from .events import Event
from .roster import Roster, Status
from .rules import Rules, halves, worth
from .swiss import Entry, Swiss, played, points


class Row(TypedDict):
    """One line of the table."""

    rank: int
    player: str
    status: Status
    points: int
    tiebreaks: list[int]


class Standings:
    """The table, worked out when it is asked for and kept until it may have changed."""

    def __init__(self, roster: Roster, swiss: Swiss, rules: Rules) -> None:
        self._roster = roster
        self._swiss = swiss
        self._rules = rules
        self._table: list[Row] | None = None

    def apply(self, event: Event) -> None:
        """Forget the table unless the event has no bearing on it."""
        if event["type"] not in ("registered", "excused", "knockout", "voided"):
            self._table = None

    def table(self) -> list[Row]:
        """Return the rows, best first."""
        if self._table is None:
            self._table = self._build()
        return self._table

    def _build(self) -> list[Row]:
        """Rank everybody who holds a place or has something on their card."""
        cards = {
            name: card
            for name, card in self._swiss.cards(self._roster.seeded()).items()
            if card or self._roster.is_active(name)
        }
        keys = {name: [points(card, self._rules)] for name, card in cards.items()}
        for rule in self._rules["tiebreaks"]:
            keys = {
                name: [*key, self._tiebreak(rule, played(cards[name]), key, keys)]
                for name, key in keys.items()
            }
        order = sorted(keys, key=keys.__getitem__, reverse=True)
        return [
            {
                "rank": 1 + sum(other > keys[name] for other in keys.values()),
                "player": name,
                "status": self._roster.players[name]["status"],
                "points": keys[name][0],
                "tiebreaks": keys[name][1:],
            }
            for name in order
        ]

    def _tiebreak(
        self, rule: str, games: list[Entry], key: list[int], keys: dict[str, list[int]]
    ) -> int:
        """Work out one value from a player's games and everybody's sort keys so far."""
        if rule == "wins":
            return sum(game["outcome"] == "win" for game in games)
        if rule == "direct":
            level = [game for game in games if keys[game["opponent"]] == key]
            return sum(worth(game["outcome"], self._rules) for game in level)
        if rule == "sonneborn":
            return sum(keys[game["opponent"]][0] * halves(game["outcome"]) for game in games)
        faced = sorted(keys[game["opponent"]][0] for game in games)
        return sum(faced[1:] if rule == "cut" else faced)
