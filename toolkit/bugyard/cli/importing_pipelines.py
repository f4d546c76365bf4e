"""`bugyard import pipeline`."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bugyard.cli.options import Unsafe
from bugyard.cli.pack_writing import InSplit, Name, Out, run_import


def pipeline(
    folder: Annotated[
        Path, Argument(metavar="DIR", help="SQL files, which run in the order of their paths.")
    ],
    name: Name,
    out: Out,
    database: Annotated[
        Path, Option(metavar="FILE", help="The SQLite database, as it is before they run.")
    ],
    limit: Annotated[int, Option(min=1, help="The most problems to make.")] = 60,
    split: InSplit = "test",
    unsafe: Unsafe = False,
) -> None:
    """Import a folder of working SQL files, and inject faults into them."""
    from bugyard_sql.importing.pipelines import import_file

    importer = partial(import_file, database=database, limit=limit)
    run_import("pipeline", importer, folder, name, out, split, unsafe)
