"""Import the built-in projects and store their problems: `python -m bugyard_python.projects`.

With no name it redoes the projects whose records are missing or stale.
"""

import argparse
import asyncio
from collections.abc import Sequence
from pathlib import Path

from bugyard_python.bank import shelf
from bugyard_python.domain import SPEC
from bugyard_python.importing.projects.importer import Options, study_project
from bugyard_python.importing.projects.strength import TARGET, measure
from bugyard_python.workspace.projects import FIX_PROJECT
from bugyard_shared.errors import suggest
from bugyard_shared.packs import Imported
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.settings import SandboxSettings

PROBLEMS_EACH = 210


async def _verify(folder: Path, sandbox: Sandbox) -> bool:
    options, report = Options(PROBLEMS_EACH, folder / shelf.BUGS_FOLDER), Imported()
    code = shelf.read_built_in(folder)
    study, problems = await study_project(code, FIX_PROJECT, sandbox, options, report)
    faults = [f"{name}: {why}" for name, why in [*report.left_out, *report.warnings]]
    shelf.store_built_in(folder, study, problems)
    print(f"{folder.name}:", *report.summary, *faults, sep="\n  ", flush=True)
    return not faults


async def _measure(folder: Path, sandbox: Sandbox, edits: int) -> bool:
    strength = await measure(shelf.read_built_in(folder), sandbox, edits)
    print(f"{folder.name}: {strength}", *strength.missed, sep="\n", flush=True)
    return strength.share >= TARGET


async def _work(folders: Sequence[Path], edits: int | None) -> bool:
    settings = SandboxSettings.load(queue_timeout_s=3600, wall_limit_s=600)
    async with Sandbox(SPEC.runtime, settings) as sandbox:
        jobs = (_measure(f, sandbox, edits) if edits else _verify(f, sandbox) for f in folders)
        return all([await job for job in jobs])


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bugyard_python.projects", description=__doc__)
    parser.add_argument("names", nargs="*", help="projects")
    parser.add_argument(
        "--strength", type=int, metavar="EDITS", help="instead, try blind edits on each suite"
    )
    options = parser.parse_args()
    folders = {folder.name: folder for _, folder in shelf.project_folders()}
    for unknown in sorted({*options.names} - {*folders}):
        parser.error(f"No project is named '{unknown}'.{suggest(unknown, folders)}")
    wanted = (name for name in folders if options.strength or not shelf.is_verified(folders[name]))
    chosen = [folders[name] for name in options.names or wanted]
    return 0 if asyncio.run(_work(chosen, options.strength)) else 1
