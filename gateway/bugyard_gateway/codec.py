"""Turning clients' JSON into checked models, and replies into JSON."""

import json
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from bugyard_shared.errors import BadInputError, explain_invalid

ModelT = TypeVar("ModelT", bound=BaseModel)


class InvalidJsonError(BadInputError):
    """The text is not JSON at all."""


def decode(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except RecursionError:
        raise InvalidJsonError("The JSON is nested too deeply.") from None
    except ValueError as error:
        reason = str(error).partition("; use sys.")[0]
        raise InvalidJsonError(f"The request is not valid JSON: {reason}.") from error


def check(model: type[ModelT], value: Any) -> ModelT:
    if not isinstance(value, dict):
        raise BadInputError("Expected a JSON object, such as {}.")
    try:
        return model.model_validate(value)
    except ValidationError as error:
        raise BadInputError(explain_invalid(error.errors())) from error


def encode(value: Any) -> bytes:
    return to_json(value, inf_nan_mode="strings")
