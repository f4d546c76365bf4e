"""A taskset for verifiers' own OpenEnv adapter. `bugyard_verifiers` is the native environment."""

from typing import Any, Unpack

from bugyard.api import server_url
from bugyard.training.problems import LIMITS, Filters, Tasks, choose
from bugyard_shared.contract import Split


def taskset(
    tasks: Tasks = None,
    split: Split | None = None,
    *,
    hints: bool = True,
    **filters: Unpack[Filters],
) -> dict[str, Any]:
    """The `env.taskset` part of a verifiers config, with one reset for each problem.

    The adapter adds the step rewards up. Under `delta`, their sum is the best attempt's score.
    It also sends a reply that is JSON as the action itself, which `raw_actions` makes harmless.
    """
    limits = {name: value for name, value in filters.items() if name in LIMITS}
    terms = {"hints": hints, "reward_mode": "delta", "raw_actions": True, **limits}
    resets = [{"problem_id": p.problem_id} | terms for p in choose(tasks, split, **filters)]
    return {"id": "openenv", "base_url": server_url(filters.get("url")), "resets": resets}
