"""The projection of the Swiss rounds, and each player's card."""

from typing import Literal, TypedDict

from .events import Event, RoundPaired
from .results import Game, Results
from .rules import PLAYED, Outcome, Rules, outcomes, worth


class Round(TypedDict):
    """A published Swiss round."""

    number: int
    games: list[Game]
    bye: str | None
    excused: list[str]


class Entry(TypedDict):
    """What one player got out of one round."""

    round: int
    kind: Literal["game", "forfeit", "bye", "excused"]
    opponent: str
    first: bool
    outcome: Outcome


def played(card: list[Entry]) -> list[Entry]:
    """Keep the games that took place at the board."""
    return [entry for entry in card if entry["kind"] == "game"]


def points(card: list[Entry], rules: Rules) -> int:
    """Add up a card."""
    return sum(worth(entry["outcome"], rules) for entry in card)


def _entry(published: Round, name: str) -> Entry | None:
    """Find what a round has given a player so far."""
    entry: Entry = {
        "round": published["number"],
        "kind": "bye",
        "opponent": "",
        "first": False,
        "outcome": "win",
    }
    if name == published["bye"]:
        return entry
    if name in published["excused"]:
        return {**entry, "kind": "excused", "outcome": "draw"}
    for game in published["games"]:
        sides = (game["first"], game["second"])
        if name in sides and game["result"] is not None:
            side = sides.index(name)
            entry["kind"] = "game" if game["result"] in PLAYED else "forfeit"
            entry["opponent"] = sides[1 - side]
            entry["first"] = side == 0
            entry["outcome"] = outcomes(game["result"])[side]
            return entry
    return None


class Swiss:
    """The published rounds, and who has asked to miss the next one."""

    def __init__(self, results: Results) -> None:
        self._results = results
        self._paired: list[RoundPaired] = []
        self.requests: set[str] = set()

    def apply(self, event: Event) -> None:
        """Follow pairings and requests to sit out."""
        if event["type"] == "paired":
            self._paired.append(event)
            self.requests.clear()
        elif event["type"] == "unpaired":
            self.requests.update(self._paired.pop()["excused"])
        elif event["type"] == "excused":
            self.requests.add(event["player"])
        elif event["type"] == "withdrawn":
            self.requests.discard(event["player"])

    @property
    def count(self) -> int:
        """The number of rounds published."""
        return len(self._paired)

    def rounds(self) -> list[Round]:
        """Build every round with its current results."""
        return [
            {
                "number": number,
                "games": [
                    self._results.game(f"R{number}.{board}", *pair)
                    for board, pair in enumerate(event["pairs"], 1)
                ],
                "bye": event["bye"],
                "excused": list(event["excused"]),
            }
            for number, event in enumerate(self._paired, 1)
        ]

    def games(self) -> list[Game]:
        """List all games by round and board."""
        return [game for published in self.rounds() for game in published["games"]]

    def cards(self, names: list[str]) -> dict[str, list[Entry]]:
        """Collect the entries of some players, keeping their order."""
        rounds = self.rounds()
        return {
            name: [entry for published in rounds if (entry := _entry(published, name))]
            for name in names
        }
