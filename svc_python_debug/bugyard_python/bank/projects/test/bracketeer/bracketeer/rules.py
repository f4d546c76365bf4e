"""The settings of a tournament and the meaning of results."""

from typing import Literal, TypedDict

from .errors import InvalidError

Outcome = Literal["win", "draw", "loss"]

PLAYED = ("1-0", "0-1", "draw")
FORFEITS = ("+-", "-+", "--")
DECISIVE = ("1-0", "0-1", "+-", "-+")
TIEBREAKS = ("buchholz", "cut", "sonneborn", "wins", "direct")


class Rules(TypedDict):
    """Settings that are fixed when a tournament is created."""

    rounds: int
    capacity: int
    win: int
    draw: int
    k: int
    tiebreaks: list[str]


def check_rules(rules: Rules) -> None:
    """Refuse settings under which no tournament can be run."""
    if rules["rounds"] < 0:
        raise InvalidError("rounds cannot be negative")
    if rules["capacity"] < 2:
        raise InvalidError("capacity must be at least 2")
    if not 0 <= rules["draw"] < rules["win"]:
        raise InvalidError("a draw must be worth between nothing and a win")
    if rules["k"] < 1:
        raise InvalidError("k must be positive")
    for name in rules["tiebreaks"]:
        if name not in TIEBREAKS:
            raise InvalidError(f"unknown tie-break {name}")


def outcomes(result: str) -> tuple[Outcome, Outcome]:
    """Say what a result means for the first and for the second player."""
    if result in ("1-0", "+-"):
        return "win", "loss"
    if result in ("0-1", "-+"):
        return "loss", "win"
    if result == "draw":
        return "draw", "draw"
    return "loss", "loss"


def worth(outcome: Outcome, rules: Rules) -> int:
    """Convert an outcome to tournament points."""
    return 0 if outcome == "loss" else rules[outcome]


def halves(outcome: Outcome) -> int:
    """Convert an outcome to half games, whatever the points system."""
    return ("loss", "draw", "win").index(outcome)
