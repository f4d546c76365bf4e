"""The SQL domain's own observation fields."""

from pydantic import BaseModel, Field

Value = str | int | float | None


class Counterexample(BaseModel):
    """Where the last attempt's rows differ from the right ones, on an unscored database."""

    parameters: dict[str, Value]
    columns: list[str] = Field(description="The names of the expected columns, where stated.")
    expected: list[list[Value]]
    actual: list[list[Value]]


class SqlFields(BaseModel):
    query_id: str = Field(description="An opaque name for the problem's query.")
    task_name: str = Field(description="The task's id.")
    task_description: str = Field(description="What the query must return, and what to do.")
    sql_query: str = Field(description="The flawed query; in classify_issue, its calling code.")
    schema_context: str = Field(description="The tables and indexes, as DDL.")
    counterexample: Counterexample | None = None
