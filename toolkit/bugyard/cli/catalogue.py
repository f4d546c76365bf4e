"""`bugyard tasks` and `bugyard export`."""

import asyncio
import json
from typing import Annotated

from typer import Option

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
    task: Annotated[str | None, Option("--task", "--task-id", help="Only this task.")] = None,
    split: Annotated[
        SplitName | None, Option(help="Only this split. [train, or a pack's own]")
    ] = None,
    difficulty: Annotated[DifficultyName | None, Option(help="Only this difficulty.")] = None,
    category: Annotated[str | None, Option(help="Only this category.")] = None,
    level: Annotated[int | None, Option(min=1, help="Only this level of a workspace task.")] = None,
    problem_id: Annotated[str | None, Option(help="Only this problem.")] = None,
    index: Annotated[int | None, Option(help="Only the problem that reset's index gives.")] = None,
    seed: Annotated[int | None, Option(help="Shuffle, from the problem of reset's seed.")] = None,
    limit: Annotated[int | None, Option(min=0, help="At most this many problems.")] = None,
    hints: Annotated[bool, Option(help="Put hints in the prompts.")] = True,
    with_solutions: Annotated[bool, Option("--with-solutions", help="Add `solution`.")] = False,
    packs: Packs = None,
) -> None:
    """Write problems to stdout as JSON Lines."""
    from bugyard.domains import open_bank
    from bugyard.export import choose, export_row

    async def write() -> None:
        async with open_bank(packs) as bank:
            chosen = choose(
                bank.index, task, split, difficulty, category, index=index, seed=seed, level=level
            )
            for problem in [bank.index.problem(problem_id)] if problem_id else chosen[:limit]:
                row = await export_row(bank, problem, hints=hints, with_solution=with_solutions)
                print(json.dumps(row))

    asyncio.run(write())
