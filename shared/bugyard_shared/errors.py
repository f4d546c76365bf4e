"""Every failure that Bugyard reports. A bad submission is not one: it is an ordinary grade."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any


class BugyardError(Exception):
    """A failure whose message says what was wrong and what to do. `status` is its HTTP code."""

    status = 500


class BadInputError(BugyardError):
    """A request, file or setting that its author has to change."""

    status = 422


class NotFoundError(BadInputError):
    status = 404


class ConflictError(BadInputError):
    status = 409


class TooLargeError(BadInputError):
    status = 413


class UnavailableError(BugyardError):
    """Our own failure. It is safe to retry, and never becomes a reward."""

    status = 503


class OverloadedError(UnavailableError):
    """A bounded queue is full."""


class SandboxUnavailableError(UnavailableError):
    """The sandbox failed for a reason that is not the submission's."""


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the known name nearest to `name`, or nothing."""
    nearest = get_close_matches(name[:100], list(known), n=1, cutoff=0.4)
    return f" Did you mean '{nearest[0]}'?" if nearest else ""


def explain_invalid(errors: Sequence[Mapping[str, Any]]) -> str:
    """Pydantic's first few errors on one line, without the input that caused them."""
    places = (".".join(str(key)[:60] for key in error["loc"]) for error in errors)
    return "; ".join(
        f"{place}: {error['msg']}" if place else error["msg"]
        for place, error in zip(places, errors[:5], strict=False)
    )
