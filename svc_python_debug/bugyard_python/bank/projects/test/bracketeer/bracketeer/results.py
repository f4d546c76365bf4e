"""The projection of the current result of every game."""

from typing import TypedDict

from .events import Event


class Game(TypedDict):
    """Two players and what came of their meeting so far."""

    id: str
    first: str
    second: str
    result: str | None


class Results:
    """The latest word on each game, Swiss or knockout."""

    def __init__(self) -> None:
        self._by_game: dict[str, str] = {}

    def apply(self, event: Event) -> None:
        """Follow reports, corrections and voided games."""
        if event["type"] == "reported" or event["type"] == "corrected":
            self._by_game[event["game"]] = event["result"]
        elif event["type"] == "voided":
            del self._by_game[event["game"]]

    def game(self, game_id: str, first: str, second: str) -> Game:
        """Join a pairing with its result."""
        result = self._by_game.get(game_id)
        return {"id": game_id, "first": first, "second": second, "result": result}
