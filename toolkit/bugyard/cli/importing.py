"""`bugyard import`."""

import asyncio
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from bugyard.cli.options import SplitName, Unsafe
from bugyard_shared.errors import BadInputError
from bugyard_shared.text import printable

if TYPE_CHECKING:
    from bugyard_shared.domain import Importer

app = typer.Typer(help="Turn your own material into a problem pack.", no_args_is_help=True)

_PATIENT = {"queue_timeout_s": 3600, "wall_limit_s": 600}  # No trainer waits on an import.

File = Annotated[Path, Argument(metavar="FILE", help="The file to import. It may be gzipped.")]
Name = Annotated[str, Option("--name", help="The pack's name, which becomes its task id.")]
Out = Annotated[Path, Option("--out", metavar="DIR", help="The folder of packs to write into.")]
InSplit = Annotated[SplitName, Option("--split", help="The split to serve the problems in.")]


@app.command()
def python(
    file: File, name: Name, out: Out, split: InSplit = "test", unsafe: Unsafe = False
) -> None:
    """Import programs: HumanEval, HumanEvalPack, MBPP or Bugyard's own records."""
    from bugyard_python.importing.importer import import_file

    _import("python", import_file, file, name, out, split, unsafe)


@app.command()
def sql(
    file: File,
    name: Name,
    out: Out,
    databases: Annotated[Path, Option(metavar="DIR", help="The folder of SQLite databases.")],
    split: InSplit = "test",
    unsafe: Unsafe = False,
) -> None:
    """Import questions and queries in Spider's format."""
    from bugyard_sql.importing.importer import import_file

    _import("sql", partial(import_file, databases=databases), file, name, out, split, unsafe)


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
    _import("logs", importer, file, name, out, split, unsafe)


def _import(
    kind: str,
    importer: "Importer",
    file: Path,
    name: str,
    out: Path,
    split: SplitName,
    unsafe: bool,
) -> None:
    from bugyard.domains import load_bank, spec_of
    from bugyard_shared.packs import Imported, check_name, write_pack
    from bugyard_shared.sandbox.pool import Sandbox
    from bugyard_shared.settings import SandboxSettings

    async def run() -> Imported:
        settings = SandboxSettings.load(unsafe_no_sandbox=unsafe or None, **_PATIENT)
        async with Sandbox(spec_of(kind).runtime, settings) as sandbox:
            return await importer(file, name, sandbox)

    check_name(name)
    if name in load_bank().index.tasks:
        raise BadInputError(f"'{name}' is a built-in task. Choose another --name.")
    imported = asyncio.run(run())
    for label, notes in (("warning", imported.warnings), ("left out", imported.left_out)):
        for record, reason in notes:
            print(printable(f"{label}: {record}: {reason}"))
    if not imported.problems:
        raise BadInputError(f"Nothing in {file} could be kept, so no pack was written.")
    folder = write_pack(out, kind, name, split, imported)
    total = imported.kept + len(imported.left_out)
    print(
        f"Kept {imported.kept} of {total} records, as {len(imported.problems)} problems in {folder}"
    )
