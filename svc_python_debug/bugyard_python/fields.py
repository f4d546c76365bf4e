"""The Python domain's own observation fields."""

from pydantic import BaseModel, Field


class Failure(BaseModel):
    """A shown case that the code gets wrong. It is never one of the scored cases."""

    input: str = Field(description="The call, as Python.")
    expected: str
    actual: str | None = Field(description="Null if the call gave no value.")
    error: str | None


class PythonFields(BaseModel):
    buggy_code: str
    description: str = Field(description="The specification.")
    function_name: str
    category: str | None = Field(description="The kind of bug. Null without hints.")
    hint: str | None
    tests_passed: int = Field(description="Hidden tests; at first, by the broken program.")
    tests_total: int
    quality: float | None = Field(description="The share of quality checks passed; null at first.")
    failures: list[Failure]
    suggestions: list[str]
