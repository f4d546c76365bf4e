"""Tables, for a terminal and for Markdown."""

from collections.abc import Mapping, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

Rows = Sequence[Mapping[str, object]]
"""Rows that have the same keys, which are the columns' headings."""


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    return f"{value:,}" if type(value) is int else str(value)


def print_table(rows: Rows, title: str = "", *, stderr: bool = False) -> None:
    """Print rows with no cell cut short, and no text in them read as markup."""
    table = Table(title=Text(title, "bold"), title_justify="left", box=box.SIMPLE_HEAD)
    for heading, value in rows[0].items() if rows else ():
        table.add_column(heading, justify="left" if isinstance(value, str) else "right")
    for row in rows:
        table.add_row(*(Text(_cell(value)) for value in row.values()))
    Console(stderr=stderr, width=240).print(table)


def markdown_table(rows: Rows) -> str:
    body = [[_cell(value).replace("|", "\\|") for value in row.values()] for row in rows]
    lines = [list(rows[0]), ["---"] * len(rows[0]), *body]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
