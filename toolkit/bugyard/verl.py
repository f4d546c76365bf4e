"""Training with verl: its rows, its tools, and its `custom_reward_function`."""

import json
from collections.abc import Mapping
from typing import Any, Unpack

from bugyard.api import server_url
from bugyard.blocking import shared_api, wait
from bugyard.training import problems, verl_episodes
from bugyard.training.grading import grade
from bugyard.training.tools import Function, functions_of
from bugyard_shared.contract import Split
from bugyard_shared.errors import UnavailableError

_TOOL_CLASS = "bugyard.training.verl_tool.Tool"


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
    return [_record(index, row) for index, row in enumerate(chosen)]


def _record(index: int, row: problems.Row) -> dict[str, Any]:
    about = {"source": row["source"], "category": row["category"], "level": row["level"]}
    record: dict[str, Any] = {
        "data_source": f"bugyard/{row['task_id']}",
        "prompt": row["prompt"],
        "reward_model": {"style": "rule", "ground_truth": row["problem_id"]},
        "extra_info": {"index": index, **about},
    }
    if "tools" in row:
        record["agent_name"] = "tool_agent"
        record["extra_info"] |= {
            "tool_selection": [tool["function"]["name"] for tool in json.loads(row["tools"])],
            "tools_kwargs": {verl_episodes.RESET: problems.reset_of(row)},
        }
    return record


def tool_config(
    tasks: problems.Tasks = None,
    *,
    url: str | None = None,
    token: str | None = None,
    patience_s: float = 600,
) -> dict[str, Any]:
    """What to save, as JSON, at `multi_turn.tool_config_path`. It does not hold the token."""
    index = wait(shared_api(url, token).catalogue())
    answered = [task.task_id for task in index.tasks.values() if not task.workspace]
    by_name: dict[str, list[Function]] = {}
    for task in map(index.task, [tasks] if isinstance(tasks, str) else tasks or answered):
        for tool in functions_of(task):
            by_name.setdefault(tool["function"]["name"], []).append(tool["function"])
    config = {"type": "native", "url": server_url(url), "patience_s": patience_s}
    schemas = ({"type": "function", "function": _merged(own)} for own in by_name.values())
    return {
        "tools": [
            {"class_name": _TOOL_CLASS, "config": config, "tool_schema": schema}
            for schema in schemas
        ]
    }


def _merged(functions: list[Function]) -> Function:
    """verl has one tool of each name, so where tasks differ it must describe them all."""
    first, *others = functions
    if all(other == first for other in others):
        return first
    parameters = [function["parameters"] for function in functions]
    properties = {key: value for own in parameters for key, value in own["properties"].items()}
    required = [key for key in properties if all(key in p.get("required", ()) for p in parameters)]
    for key, schema in properties.items():
        texts = (
            own["properties"][key]["description"] for own in parameters if key in own["properties"]
        )
        properties[key] = schema | {"description": " Or: ".join(dict.fromkeys(texts))}
    return first | {
        "description": " Or: ".join(dict.fromkeys(each["description"] for each in functions)),
        "parameters": {"type": "object", "properties": properties, "required": required},
    }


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

    A row with tools is paid for its episode. verl has no way to say that a sample has no reward,
    so an outage that outlasts `patience_s` raises.
    """
    api = shared_api(url, token, patience_s)
    if isinstance(extra_info, Mapping) and (extra_info.get("tools_kwargs") or {}).get(
        verl_episodes.RESET
    ):
        seen = wait(verl_episodes.finish(api, extra_info, solution_str)).seen
        return _paid(seen.score, seen.solved, strict)
    [result] = wait(grade(api, [(ground_truth, solution_str)]))
    if result.score is None:
        raise UnavailableError(result.error)
    return _paid(result.score, result.solved, strict)


def _paid(score: float, solved: bool, strict: bool) -> dict[str, float]:
    return {"score": float(solved) if strict else score, "acc": float(solved)}
