"""The `bugyard` command. Each command imports what it needs when it runs, so help is instant."""

import sys
from typing import Annotated

import typer

import bugyard
from bugyard.cli import (
    audit,
    catalogue,
    evaluating,
    harvesting,
    importing,
    importing_projects,
    serve,
)
from bugyard_shared.errors import BugyardError

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(serve.serve)
app.command()(catalogue.tasks)
app.command()(catalogue.export)
importing.app.command()(importing_projects.project)
importing.app.command()(importing_projects.packages)
app.add_typer(importing.app, name="import")
app.command()(audit.audit)
app.command("eval")(evaluating.evaluate)
app.command()(evaluating.report)
app.command()(harvesting.select)
app.command()(harvesting.sft)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"bugyard {bugyard.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """An OpenEnv environment in which models debug Python, SQL and log parsers."""


def main() -> None:
    try:
        app(prog_name="bugyard")
    except BugyardError as error:
        print(f"bugyard: {error}", file=sys.stderr)
        sys.exit(2)
