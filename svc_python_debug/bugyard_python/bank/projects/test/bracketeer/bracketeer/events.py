"""Everything that can happen in a tournament, as plain JSON-ready records."""

from typing import Literal, TypedDict

from .rules import Rules


class Created(TypedDict):
    """The first event of every log."""

    type: Literal["created"]
    rules: Rules


class Registered(TypedDict):
    """A new player joined the queue for a place."""

    type: Literal["registered"]
    player: str
    rating: int


class PlayerChanged(TypedDict):
    """Something happened to one known player."""

    type: Literal["admitted", "withdrawn", "reinstated", "excused"]
    player: str


class RoundPaired(TypedDict):
    """A Swiss round was published."""

    type: Literal["paired"]
    pairs: list[list[str]]
    bye: str | None
    excused: list[str]


class RoundCancelled(TypedDict):
    """The latest Swiss round was taken back."""

    type: Literal["unpaired"]


class KnockoutStarted(TypedDict):
    """The qualifiers were fixed, best first."""

    type: Literal["knockout"]
    seeds: list[str]


class Reported(TypedDict):
    """A game got a result."""

    type: Literal["reported"]
    game: str
    result: str


class Corrected(TypedDict):
    """The result of a game was replaced."""

    type: Literal["corrected"]
    game: str
    result: str
    reason: str


class Voided(TypedDict):
    """A knockout game lost its result because its players changed."""

    type: Literal["voided"]
    game: str


Event = (
    Created
    | Registered
    | PlayerChanged
    | RoundPaired
    | RoundCancelled
    | KnockoutStarted
    | Reported
    | Corrected
    | Voided
)
