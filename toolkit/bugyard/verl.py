"""Single-turn training with verl: its rows, and its `custom_reward_function`."""

from typing import Any, Unpack

from bugyard.blocking import shared_api, wait
from bugyard.training import problems
from bugyard.training.grading import grade
from bugyard_shared.contract import Split
from bugyard_shared.errors import UnavailableError


def rows(
    tasks: problems.Tasks = None,
    split: Split | None = None,
    *,
    hints: bool = True,
    system: str | None = None,
    **filters: Unpack[problems.Filters],
) -> list[dict[str, Any]]:
    """Records for `data.train_files`. The ground truth is the problem's id, not its solution."""
    chosen = problems.rows(tasks, split, hints=hints, system=system, **filters)
    return [
        {
            "data_source": f"bugyard/{row['task_id']}",
            "prompt": row["prompt"],
            "reward_model": {"style": "rule", "ground_truth": row["problem_id"]},
            "extra_info": {"index": index},
        }
        for index, row in enumerate(chosen)
    ]


def compute_score(
    data_source: str,
    solution_str: str,
    ground_truth: str,
    extra_info: object = None,
    *,
    url: str | None = None,
    token: str | None = None,
    strict: bool = False,
    patience_s: float = 600,
    **_: Any,
) -> dict[str, float]:
    """The reward as `score`, and `acc`, which is 1 when solved. Options are verl's `reward_kwargs`.

    verl cannot leave a sample out, so an outage that outlasts `patience_s` raises.
    """
    [result] = wait(grade(shared_api(url, token, patience_s), [(ground_truth, solution_str)]))
    if result.score is None:
        raise UnavailableError(result.error)
    solved = float(result.solved)
    return {"score": solved if strict else result.score, "acc": solved}
