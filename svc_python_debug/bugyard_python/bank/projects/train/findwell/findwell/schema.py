"""Fields, and the schema that names them.

A field decides two things: which values it accepts, and which terms a value is found by. Values
are checked once, on the way in, and brought into an immutable form. Everything behind the schema
can therefore trust them.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar

from .analysis import Analyser, english
from .errors import SchemaError

Value = str | int | tuple[str, ...]
Fields = dict[str, Value]


class Field(ABC):
    kind: str

    @abstractmethod
    def clean(self, value: object) -> Value | None:
        """Return the form in which the value is stored, or None if it is not acceptable."""

    @abstractmethod
    def terms(self, value: Value) -> Iterator[tuple[str, int]]:
        """Yield the terms of a stored value, each with its position."""


class TextField(Field):
    """Prose: analysed, ranked and highlighted."""

    kind = "text"

    def __init__(self, analyser: Analyser | None = None, boost: float = 1.0) -> None:
        if boost <= 0:
            raise ValueError("boost must be positive")
        self.analyser = analyser or english()
        self.boost = boost

    def clean(self, value: object) -> Value | None:
        return value if isinstance(value, str) else None

    def terms(self, value: Value) -> Iterator[tuple[str, int]]:
        for token in self.analyser.tokens(str(value)):
            yield token.text, token.position


class KeywordField(Field):
    """Labels that are matched exactly, any number to a document."""

    kind = "keyword"

    def clean(self, value: object) -> Value | None:
        labels: Sequence[Any] = value if isinstance(value, list | tuple) else [value]
        if not all(isinstance(label, str) and label for label in labels):
            return None
        return tuple(dict.fromkeys(labels))

    def terms(self, value: Value) -> Iterator[tuple[str, int]]:
        for position, label in enumerate(labels_of(value)):
            yield label, position


class NumberField(Field):
    """A whole number. It has no terms: ranges and sorting read the stored value."""

    kind = "number"

    def clean(self, value: object) -> Value | None:
        return value if type(value) is int else None

    def terms(self, value: Value) -> Iterator[tuple[str, int]]:
        return iter(())


def labels_of(value: Value | None) -> tuple[str, ...]:
    """The labels in the stored value of a keyword field, which may be absent."""
    return value if isinstance(value, tuple) else ()


F = TypeVar("F", bound=Field)


class Schema:
    def __init__(self, **fields: Field) -> None:
        if not fields:
            raise SchemaError("a schema needs a field")
        self._fields = fields

    def __getitem__(self, name: str) -> Field:
        if name not in self._fields:
            raise SchemaError(f"unknown field: {name}")
        return self._fields[name]

    def require(self, name: str, expected: type[F]) -> F:
        """Return a field that has to be of a certain kind."""
        field = self[name]
        if not isinstance(field, expected):
            raise SchemaError(f"{name} is not a {expected.kind} field")
        return field

    def kinds(self) -> dict[str, str]:
        return {name: field.kind for name, field in self._fields.items()}

    def text_fields(self) -> Iterator[str]:
        return (name for name, field in self._fields.items() if isinstance(field, TextField))

    def clean(self, document: Mapping[str, object]) -> Fields:
        """Check a document and return its stored form."""
        fields: Fields = {}
        for name, value in document.items():
            cleaned = self[name].clean(value)
            if cleaned is None:
                raise SchemaError(f"bad value for {name}")
            fields[name] = cleaned
        return fields
