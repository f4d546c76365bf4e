"""The log domain's part of an observation."""

from typing import Any

from pydantic import BaseModel, Field


class Example(BaseModel):
    line: str
    expected: dict[str, Any] | None = Field(description="Null where not raising is enough.")


class FailingLine(Example):
    actual: dict[str, Any] | None = Field(description="Null if it gave no usable dict.")
    error: str | None = Field(description="Why it gave none.")


class LogFields(BaseModel):
    raw_logs_sample: list[str] = Field(description="Unscored lines, with every kind among them.")
    current_parser_code: str = Field(description="The broken parser, and then the latest answer.")
    current_error_traceback: str = Field(
        description="Its traceback on an unscored line, or its wrong output if it raises nothing."
    )
    output_spec: str = Field(description="What `parse` must return.")
    worked_examples: list[Example] = Field(description="Sample lines with what they must give.")
    failing_lines: list[FailingLine] = Field(description="Unscored lines that it gets wrong.")
    field_accuracy: dict[str, float] = Field(
        description="For each key, the share of valid hidden lines with it right. Empty at reset."
    )
