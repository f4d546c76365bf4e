"""The search for the pairs and the bye of a Swiss round."""

from .errors import PairingError
from .rules import Rules
from .swiss import Entry, played, points

Pairs = list[list[str]]


class Pairer:
    """Pairs one round from the cards of its players, given in seed order."""

    def __init__(self, cards: dict[str, list[Entry]], rules: Rules, number: int) -> None:
        self._cards = cards
        self._number = number
        self._points = {name: points(card, rules) for name, card in cards.items()}
        self._met = {name: {e["opponent"] for e in played(card)} for name, card in cards.items()}

    def pair(self) -> tuple[Pairs, str | None]:
        """Return the boards in order, and the player with the bye."""
        order = sorted(self._cards, key=lambda name: -self._points[name])
        if len(order) < 2:
            raise PairingError("not enough players")
        for bye in self._bye_candidates(order):
            pairs = self._match([name for name in order if name != bye])
            if pairs is not None:
                return pairs, bye
        raise PairingError("no pairing without a rematch")

    def _bye_candidates(self, order: list[str]) -> list[str] | list[None]:
        """Rank the players by their claim to the bye."""
        if len(order) % 2 == 0:
            return [None]
        lowest_first = order[::-1]
        return sorted(lowest_first, key=self._byes)

    def _byes(self, name: str) -> int:
        """Count the byes that pairing has given a player."""
        return sum(entry["kind"] == "bye" for entry in self._cards[name])

    def _opponents(self, top: str, rest: list[str]) -> list[str]:
        """Rank the possible opponents of the highest unpaired player."""
        group = [name for name in rest if self._points[name] == self._points[top]]
        split = (len(group) - 1) // 2
        ranked = group[split:] + group[:split][::-1] + rest[len(group) :]
        return [name for name in ranked if name not in self._met[top]]

    def _match(self, order: list[str]) -> Pairs | None:
        """Pair everybody, going back on choices that lead nowhere."""
        if not order:
            return []
        top, *rest = order
        for opponent in self._opponents(top, rest):
            others = self._match([name for name in rest if name != opponent])
            if others is not None:
                return [self._sides(top, opponent), *others]
        return None

    def _balance(self, name: str) -> int:
        """Count games as first player less games as second."""
        return sum(1 if entry["first"] else -1 for entry in played(self._cards[name]))

    def _sides(self, higher: str, lower: str) -> list[str]:
        """Decide who goes first."""
        by_round = [higher, lower] if self._number % 2 else [lower, higher]
        return sorted(by_round, key=self._balance)
