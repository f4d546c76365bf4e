"""Writing the page's addresses, and reading what a visitor typed or chose from one."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from bugyard_shared.contract import SPLITS, Verdict
from bugyard_shared.errors import BadInputError
from bugyard_shared.text import clip

Query = Mapping[str, str]
NOT_SOLVED = "not_solved"
OUTCOMES = ("ok", NOT_SOLVED, *(verdict.value for verdict in Verdict if verdict is not Verdict.OK))
_MOST_NAME_CHARS = 255


def address(path: str, /, **query: Any) -> str:
    """`path` with those of the values that are given."""
    given = urlencode({name: value for name, value in query.items() if value not in (None, "")})
    return f"{path}?{given}" if given else path


def name_in(query: Query, key: str) -> str | None:
    name = query.get(key, "")
    if len(name) > _MOST_NAME_CHARS or "\0" in name:
        raise BadInputError(f"No {key} is named '{clip(name, 40)}'.")
    return name or None


def choice_in(query: Query, key: str, choices: Collection[str]) -> str | None:
    if (choice := query.get(key)) and choice not in choices:
        raise BadInputError(f"The {key} must be one of {', '.join(choices)}.")
    return choice or None


def seed_in(query: Query) -> int:
    if not re.fullmatch(r"[0-9]{0,100}", seed := query.get("seed", "").strip()):
        raise BadInputError("The seed must be a whole number, 0 or more, of up to 100 digits.")
    return int(seed or 0)


def level_in(query: Query) -> int | None:
    if not re.fullmatch(r"([1-9][0-9]{0,5})?", level := query.get("level", "").strip()):
        raise BadInputError("The level must be a whole number, such as 1.")
    return int(level) if level else None


def score_in(query: Query, key: str) -> float | None:
    if not (typed := query.get(key, "").strip()):
        return None
    with suppress(ValueError):
        # A phone's keypad has only the comma in many countries.
        if 0 <= (score := float(typed.replace(",", "."))) <= 1:
            return score
    raise BadInputError("A score is a number from 0 to 1, such as 0.5.")


def filters_in(query: Query) -> dict[str, Any]:
    """The episode list's filters, as its address has them. Raises BadInputError."""
    lowest, highest = score_in(query, "min_score"), score_in(query, "max_score")
    if lowest is not None and highest is not None and lowest > highest:
        raise BadInputError("The lowest score is above the highest, so nothing could match.")
    return {
        "label": name_in(query, "label"),
        "task": name_in(query, "task"),
        "split": choice_in(query, "split", SPLITS),
        "level": level_in(query),
        "outcome": choice_in(query, "outcome", OUTCOMES),
        "min_score": lowest,
        "max_score": highest,
    }


def for_api(filters: Mapping[str, Any]) -> dict[str, Any]:
    """The same filters as `/episodes` takes them."""
    query = dict(filters)
    outcome = query.pop("outcome")
    return query | ({"solved": "false"} if outcome == NOT_SOLVED else {"verdict": outcome})
