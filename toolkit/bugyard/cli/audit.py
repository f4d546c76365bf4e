"""`bugyard audit`."""

import asyncio
import json
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from bugyard.cli.options import AsJson, Levels, Packs

if TYPE_CHECKING:
    from bugyard.audit.report import TaskReport


def audit(
    task: Annotated[list[str] | None, Option(help="Only this task. Repeatable.")] = None,
    packs: Packs = None,
    sample: Annotated[
        int | None, Option(min=1, help="Only this many problems of each task and given level.")
    ] = None,
    seed: Annotated[int, Option(help="Which sample.")] = 0,
    as_json: AsJson = False,
    levels: Levels = None,
) -> None:
    """Check the reward rules through the real graders. Exits 1 if any rule fails."""
    from bugyard.audit.display import print_reports

    reports = asyncio.run(_audit(task, sorted(set(levels or ())), packs, sample, seed))
    passed = all(report.passed for report in reports)
    if as_json:
        tasks = [report.model_dump() | {"passed": report.passed} for report in reports]
        print(json.dumps({"passed": passed, "tasks": tasks}, indent=2))
    else:
        print_reports(reports)
    raise Exit(0 if passed else 1)


async def _audit(
    task_ids: list[str] | None, levels: list[int], packs: Path | None, sample: int | None, seed: int
) -> list["TaskReport"]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from bugyard.audit.runner import audit_task, choose
    from bugyard.domains import open_bank

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    async with open_bank(packs) as bank:
        chosen = choose(bank.index, task_ids or (), levels, sample, seed)
        with Progress(*columns, console=Console(stderr=True), refresh_per_second=2) as progress:
            bars = {t: progress.add_task(t, total=len(problems)) for t, problems in chosen.items()}
            return [
                await audit_task(bank.service(t), t, problems, partial(progress.advance, bars[t]))
                for t, problems in chosen.items()
            ]
