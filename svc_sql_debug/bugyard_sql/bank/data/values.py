"""The values of a generated column. A small database draws on few, so that ties abound."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from random import Random
from typing import Any

from bugyard_sql.bank.data.filling import Columns

Recipe = str | list[Any]

_WORDS = {
    "person": (
        "Ana Ruiz|Ben Okafor|Chloé Martin|Dara O'Neill|Emil Novak|Farah Aziz|Gus D'Souza|Hana Sato"
        "|Ivo Petrov|Jun Park|Kira O'Hara|Luis Prado|Mei Lin|Noor Haddad|Ana Ruiz Vega|Sam N'Diaye"
    ),
    "city": (
        "Leeds|Oslo|Porto|L'Aquila|Graz|Malmö|Coeur d'Alene|Lyon|York|New York|St John's|Turin"
        "|Porto Alegre|Ghent|Xi'an|Cork"
    ),
    "company": (
        "Alder & Co|Brightway|Cobalt|O'Dell Works|Eastgate|Fernhill|Miller's Yard|Halden|Ironbark"
        "|Juniper|Kestrel|Cobalt Labs|L'Atelier|Northwick|Oakmere|Pike's Supply"
    ),
}
_MAILBOXES = ("ana", "ben", "o'neill", "emil", "farah", "d'souza", "hana", "jun", "mei", "noor")
_RANGE = re.compile(r"(?:(?P<base>\w+) \+ )?(?P<low>-?\d+)\.\.(?P<high>-?\d+)(?: by (?P<by>\d+))?")
_FIRST_DAY = date(2024, 1, 1)
_MONTH_STARTS = (0, 31, 60, 91, 121)
_SPANS = (2, 3, 5, 7, 7, 7, 10, 14, 14, 28, 30, 30, 31, 60, 90)
_TIMES = ("00:00:00",) * 3 + ("23:59:59", "08:15:00", "12:00:00", "17:42:09")


class Values:
    """Draws the columns of one database."""

    def __init__(self, rng: Random, *, large: bool) -> None:
        self._rng = rng
        self._large = large
        days = range(-305, 425) if large else self._telling_days()
        self._days = [str(_FIRST_DAY + timedelta(day)) for day in days]

    def _telling_days(self) -> list[int]:
        """Days on both sides of a month's end, and of the end of a span such as a week."""
        edge, other = self._rng.sample(_MONTH_STARTS, 2)
        span = self._rng.choice(_SPANS)
        start = self._rng.choice([edge, edge - 1, self._rng.randrange(100)])
        near = [start, start, start + 1, start + span - 1, start + span, start + span + 1]
        return [*near, edge - 1, edge, self._rng.choice([other, other - 1])]

    def ids(self, count: int) -> list[int]:
        return sorted(self._rng.sample(range(1, count + count // 2 + 2), count))

    def moments(self, count: int, *, timed: bool) -> list[str]:
        days = self._rng.choices(self._days, k=count)
        return [f"{day} {self._rng.choice(_TIMES)}" for day in days] if timed else days

    def draw(self, recipe: Recipe, count: int, earlier: Columns, *, unique: bool) -> list[Any]:
        """A column. Raises ValueError for a recipe that means nothing."""
        if isinstance(recipe, list):
            return self._among(recipe, count, unique)
        if recipe in _WORDS:
            return self._among(_WORDS[recipe].split("|"), count, unique, most=4)
        if recipe == "email" or recipe.startswith("code "):
            numbers = self._among(range(1000, 1000 + 9 * count), count, unique)
            return [_numbered(recipe, number) for number in numbers]
        if not (span := _RANGE.fullmatch(recipe)) or span["base"] not in (None, *earlier):
            raise ValueError(f"{recipe!r} is not a recipe for values")
        steps = range(int(span["low"]), int(span["high"]) + 1, int(span["by"] or 1))
        drawn = self._among(steps, count, unique)
        return list(map(_shifted, earlier[span["base"]], drawn)) if span["base"] else drawn

    def _among(self, pool: Sequence[Any], count: int, unique: bool, most: int = 7) -> list[Any]:
        if unique and len(pool) >= count:
            return self._rng.sample(pool, count)
        if not (self._large or unique):
            pool = self._rng.sample(pool, min(len(pool), self._rng.randint(most // 2, most)))
        return self._rng.choices(pool, k=count)


def _numbered(recipe: str, number: int) -> str:
    if recipe == "email":
        return f"{_MAILBOXES[number % len(_MAILBOXES)]}{number // 10}@example.org"
    return f"{recipe.removeprefix('code ')}-{number}"


def _shifted(base: Any, amount: int) -> Any:
    if not isinstance(base, str):
        return None if base is None else base + amount
    return str(datetime.fromisoformat(base) + timedelta(amount))[: len(base)]
