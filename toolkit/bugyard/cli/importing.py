"""`bugyard import`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from bugyard.cli.importing_pipelines import pipeline
from bugyard.cli.options import Unsafe
from bugyard.cli.pack_writing import InSplit, Name, Out, run_import

app = typer.Typer(help="Turn your own material into a problem pack.", no_args_is_help=True)

File = Annotated[Path, Argument(metavar="FILE", help="The file to import. It may be gzipped.")]


@app.command()
def python(
    file: File, name: Name, out: Out, split: InSplit = "test", unsafe: Unsafe = False
) -> None:
    """Import programs: HumanEval, HumanEvalPack, MBPP or Bugyard's own records."""
    from bugyard_python.importing.importer import import_file

    run_import("python", import_file, file, name, out, split, unsafe)


@app.command()
def sql(
    file: File,
    name: Name,
    out: Out,
    databases: Annotated[Path, Option(metavar="DIR", help="The folder of SQLite databases.")],
    split: InSplit = "test",
    unsafe: Unsafe = False,
) -> None:
    """Import questions and queries in Spider's or BIRD's format."""
    from bugyard_sql.importing.importer import import_file

    run_import("sql", partial(import_file, databases=databases), file, name, out, split, unsafe)


@app.command()
def logs(
    file: File,
    name: Name,
    out: Out,
    labels: Annotated[Path, Option(metavar="FILE", help="A CSV row or JSON line per log line.")],
    ignore: Annotated[str, Option(metavar="COL,COL", help="Columns to leave out.")] = "",
    parser: Annotated[Path | None, Option(metavar="FILE", help="The failing parser.")] = None,
    split: InSplit = "test",
    unsafe: Unsafe = False,
) -> None:
    """Import a log file with the fields of each line."""
    from bugyard_logs.importing.importer import import_file

    columns = [column.strip() for column in ignore.split(",") if column.strip()]
    importer = partial(import_file, labels=labels, ignore=columns, parser=parser)
    run_import("logs", importer, file, name, out, split, unsafe)


app.command()(pipeline)
