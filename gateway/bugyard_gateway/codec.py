"""Turning clients' JSON into checked models, and replies into JSON."""

import json
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from bugyard_shared.errors import BadInputError, TooLargeError, explain_invalid

ModelT = TypeVar("ModelT", bound=BaseModel)
_MOST_VALUES = 1_200_000
"""More than a body of 1 MiB can hold, and than the largest batch needs."""


class InvalidJsonError(BadInputError):
    """The text is not JSON at all."""


def decode(text: str | bytes) -> Any:
    if len(text) > _MOST_VALUES:
        _refuse_many_values(text if isinstance(text, bytes) else text.encode(errors="replace"))
    try:
        return json.loads(text)
    except RecursionError:
        raise InvalidJsonError("The JSON is nested too deeply.") from None
    except ValueError as error:
        reason = str(error).partition("; use sys.")[0]
        raise InvalidJsonError(f"The request is not valid JSON: {reason}.") from error


def _refuse_many_values(text: bytes) -> None:
    """Building millions of tiny values would hold up every other request, so count them first."""
    plain = text.replace(b"\\\\", b"").replace(b'\\"', b"")
    count = plain.count(b'"') // 2
    if count <= _MOST_VALUES:
        outside = b"".join(plain.split(b'"')[::2])
        count = sum(map(outside.count, (b",", b"[", b"{")))
    if count > _MOST_VALUES:
        raise TooLargeError(f"The request holds over {_MOST_VALUES:,} JSON values. Send less.")


def check(model: type[ModelT], value: Any) -> ModelT:
    if not isinstance(value, dict):
        raise BadInputError("Expected a JSON object, such as {}.")
    try:
        return model.model_validate(value)
    except ValidationError as error:
        raise BadInputError(explain_invalid(error.errors())) from error


def encode(value: Any) -> bytes:
    return to_json(value, inf_nan_mode="strings")
