"""`bugyard import project` and `bugyard import packages`."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from bugyard.cli.options import SplitName, Unsafe
from bugyard.cli.pack_writing import InSplit, Name, Out, run_import
from bugyard_shared.errors import BadInputError

if TYPE_CHECKING:
    from bugyard_shared.packs import Imported
    from bugyard_shared.sandbox.pool import Sandbox


def project(
    name: Name,
    out: Out,
    path: Annotated[Path | None, Argument(metavar="PATH", help="A folder or an sdist.")] = None,
    pypi: Annotated[
        str | None, Option(metavar="NAME==VERSION", help="Fetch this sdist, in place of PATH.")
    ] = None,
    limit: Annotated[int, Option(min=1, help="At most this many problems.")] = 150,
    dependencies: Annotated[
        list[Path] | None,
        Option("--with", metavar="PATH", help="A pure-Python dependency. Repeatable."),
    ] = None,
    bugs: Annotated[
        Path | None, Option(metavar="DIR", help="Written bugs, as NAME.patch and NAME.md.")
    ] = None,
    split: InSplit = "test",
    unsafe: Unsafe = False,
) -> None:
    """Import a pure-Python package with its tests, and inject bugs."""
    from bugyard_python.importing.projects.fetching import fetch_sdist

    if (path is None) == (pypi is None):
        raise BadInputError("Give either a PATH or --pypi NAME==VERSION.")
    with tempfile.TemporaryDirectory() as scratch:
        source = path or fetch_sdist(pypi or "", Path(scratch))
        _import(source, name, out, split, unsafe, limit, dependencies or (), bugs)


def packages(
    out: Out,
    limit: Annotated[int | None, Option(min=1, help="In place of each package's own.")] = None,
    split: InSplit = "train",
    unsafe: Unsafe = False,
) -> None:
    """Fetch and import the published packages that are known to work, each as its own pack."""
    from bugyard_python.importing.projects.fetching import known_packages, read_pin

    for pin, own in known_packages().items():
        if (out / (name := read_pin(pin).name) / "pack.json").exists():
            print(f"{pin}: already in {out / name}")
        else:
            print(f"{pin}:", flush=True)
            project(name, out, pypi=pin, limit=limit or own, split=split, unsafe=unsafe)


def _import(
    source: Path,
    name: str,
    out: Path,
    split: SplitName,
    unsafe: bool,
    limit: int,
    dependencies: Sequence[Path],
    bugs: Path | None,
) -> None:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from bugyard_python.importing.projects.importer import Options, import_file

    journal = out / f".{name}.unfinished"

    async def importer(path: Path, name: str, sandbox: "Sandbox") -> "Imported":
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
            bar = progress.add_task(name, total=None)

            def show(stage: str, done: int, total: int) -> None:
                progress.update(bar, description=f"{name}: {stage}", completed=done, total=total)

            options = Options(limit, bugs, journal, show)
            return await import_file(
                path, name, sandbox, dependencies=dependencies, options=options
            )

    run_import("project", importer, source, name, out, split, unsafe)
    journal.unlink(missing_ok=True)
