"""`bugyard tasks` and `bugyard export`."""

import asyncio
import json
from typing import Annotated

from typer import Option

from bugyard.cli import options
from bugyard.cli.options import AsJson, DifficultyName, Packs, SplitName


def tasks(packs: Packs = None, as_json: AsJson = False) -> None:
    """List the tasks and how many problems each has."""
    from bugyard.catalogue import summarise, task_table
    from bugyard.domains import load_bank
    from bugyard.tables import print_table

    summaries = summarise(load_bank(packs).index)
    if as_json:
        print(json.dumps(summaries, indent=2))
    else:
        print_table(task_table(summaries))


def export(
    tasks: options.Tasks = None,
    split: Annotated[
        SplitName | None, Option(help="Only this split. [train, or a pack's own]")
    ] = None,
    difficulty: Annotated[DifficultyName | None, Option(help="Only this difficulty.")] = None,
    categories: options.Categories = None,
    levels: options.Levels = None,
    problem_ids: options.ProblemIds = None,
    id_files: options.ProblemIdFiles = None,
    index: Annotated[int | None, Option(help="Only the problem that reset's index gives.")] = None,
    seed: Annotated[int | None, Option(help="Shuffle, from the problem of reset's seed.")] = None,
    limit: Annotated[int | None, Option(min=0, help="At most this many problems.")] = None,
    hints: Annotated[bool, Option(help="Put hints in the prompts.")] = True,
    with_solutions: Annotated[bool, Option("--with-solutions", help="Add `solution`.")] = False,
    packs: Packs = None,
) -> None:
    """Write problems to stdout as JSON Lines."""
    from bugyard.choice import Choice
    from bugyard.domains import open_bank
    from bugyard.export import export_row, exported

    choice = Choice(
        tasks=options.task_ids(tasks),
        split=split,
        difficulty=difficulty,
        categories=categories or (),
        levels=levels or (),
        problem_ids=options.problem_ids(problem_ids, id_files),
    )

    async def write() -> None:
        async with open_bank(packs) as bank:
            for problem in exported(bank.index, choice, index, seed)[:limit]:
                row = await export_row(bank, problem, hints=hints, with_solution=with_solutions)
                print(json.dumps(row))

    asyncio.run(write())
