"""`bugyard select` and `bugyard sft`, which turn result files into material for training."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Runs = Annotated[list[Path], Argument(metavar="RUN...", help="Result files of `bugyard eval`.")]


def select(
    runs: Runs,
    min_solved: Annotated[float, Option(min=0, max=1, help="The lowest solve rate.")] = 0.0,
    max_solved: Annotated[float, Option(min=0, max=1, help="The highest solve rate.")] = 1.0,
) -> None:
    """Print the ids of the problems that were solved at a rate in a range, for --problem-ids."""
    from bugyard.evaluation.display import say
    from bugyard.evaluation.selecting import select_problems

    ids, notes = select_problems(runs, min_solved, max_solved)
    for problem_id in ids:
        print(problem_id)
    for note in notes:
        say(note)


def sft(runs: Runs) -> None:
    """Print solved episodes as JSON Lines with `messages` and `tools`, for fine-tuning."""
    from bugyard.evaluation.demonstrations import Harvest
    from bugyard.evaluation.display import say

    harvest = Harvest()
    for path in runs:
        for example in harvest.examples(path):
            print(json.dumps(example))
    for note in harvest.notes():
        say(note)
