"""What every `bugyard import` command does: run an importer, report, and write its pack."""

import asyncio
import io
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from bugyard.cli.options import SplitName
from bugyard_shared.errors import BadInputError
from bugyard_shared.text import printable

if TYPE_CHECKING:
    from bugyard_shared.domain import Importer

_PATIENT = {"queue_timeout_s": 3600, "wall_limit_s": 600}  # No trainer waits on an import.

Name = Annotated[str, Option("--name", help="The pack's name, which becomes its task id.")]
Out = Annotated[Path, Option("--out", metavar="DIR", help="The folder of packs to write into.")]
InSplit = Annotated[SplitName, Option("--split", help="The split to serve the problems in.")]


def run_import(
    kind: str,
    importer: "Importer",
    file: Path,
    name: str,
    out: Path,
    split: SplitName,
    unsafe: bool,
) -> None:
    from bugyard.domains import PACK_KINDS, load_bank, spec_of
    from bugyard_shared.packs import Imported, check_name, write_pack
    from bugyard_shared.sandbox.pool import Sandbox
    from bugyard_shared.settings import SandboxSettings

    async def run() -> Imported:
        settings = SandboxSettings.load(unsafe_no_sandbox=unsafe or None, **_PATIENT)
        async with Sandbox(spec_of(PACK_KINDS[kind]).runtime, settings) as sandbox:
            return await importer(file, name, sandbox)

    if isinstance(
        sys.stdout, io.TextIOWrapper
    ):  # The report quotes the user's text, in any locale.
        sys.stdout.reconfigure(errors="backslashreplace")
    check_name(name)
    if name in load_bank().index.tasks:
        raise BadInputError(f"'{name}' is a built-in task. Choose another --name.")
    imported = asyncio.run(run())
    for label, notes in (("warning", imported.warnings), ("left out", imported.left_out)):
        for record, reason in notes:
            print(printable(f"{label}: {record}: {reason}"))
    for line in imported.summary:
        print(printable(line))
    if not imported.problems:
        raise BadInputError(f"Nothing in {file} could be kept, so no pack was written.")
    folder = write_pack(out, kind, name, split, imported)
    kept = f"{imported.kept} of {imported.kept + len(imported.left_out)} {imported.noun}"
    print(f"Kept {kept}, as {len(imported.problems)} problems in {folder}")
