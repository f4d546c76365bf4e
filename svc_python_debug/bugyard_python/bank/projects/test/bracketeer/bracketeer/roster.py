"""The projection of who has entered and who holds a place."""

from typing import Literal, TypedDict

from .errors import NotFoundError
from .events import Event

Status = Literal["active", "waiting", "withdrawn"]


class Player(TypedDict):
    """One entry, with the rating given at registration."""

    name: str
    rating: int
    status: Status


def tidy(name: str) -> str:
    """Strip a name and collapse the white space in it."""
    return " ".join(name.split())


class Roster:
    """Players in order of registration, and the queue for places."""

    def __init__(self) -> None:
        self.players: dict[str, Player] = {}
        self.queue: list[str] = []

    def apply(self, event: Event) -> None:
        """Follow entries, admissions and withdrawals."""
        if event["type"] == "registered":
            name = event["player"]
            self.players[name] = {"name": name, "rating": event["rating"], "status": "waiting"}
            self.queue.append(name)
        elif event["type"] == "admitted":
            self._move(event["player"], "active")
        elif event["type"] == "withdrawn":
            self._move(event["player"], "withdrawn")
        elif event["type"] == "reinstated":
            self._move(event["player"], "waiting")

    def _move(self, name: str, status: Status) -> None:
        """Change a status and keep the queue in step."""
        self.players[name]["status"] = status
        if status == "waiting":
            self.queue.append(name)
        elif name in self.queue:
            self.queue.remove(name)

    def find(self, name: str) -> Player | None:
        """Look a player up, ignoring case and spacing."""
        wanted = tidy(name).casefold()
        return next((p for p in self.players.values() if p["name"].casefold() == wanted), None)

    def get(self, name: str) -> Player:
        """Look up a player who has to exist."""
        player = self.find(name)
        if player is None:
            raise NotFoundError(f"no player {name}")
        return player

    def is_active(self, name: str) -> bool:
        """Tell whether a player holds a place."""
        return self.players[name]["status"] == "active"

    def seeded(self) -> list[str]:
        """List everybody by entry rating, and by registration among equals."""
        return sorted(self.players, key=lambda name: -self.players[name]["rating"])

    def active(self) -> list[str]:
        """List the players who hold a place, in seed order."""
        return [name for name in self.seeded() if self.is_active(name)]
