"""A simulated learner on two tasks of eight levels, which need no grader."""

import math
from random import Random

from bugyard_shared.contract import Description, TaskInfo
from bugyard_shared.generated import LEVELS, list_generated
from tests.gateway.spelling import Spelling

HANDICAPS = {"climb": 0, "crawl": 1.5}
THEMES = {"train": ["hill", "cliff", "stair"], "validation": ["wall"], "test": ["tree"]}
STEPS, GROUPS, GROUP_SIZE = 100, 8, 8


class Ladders(Spelling):
    def tasks(self):
        about = {"description": "", "scoring": "", "max_steps": 1, "version": "1"}
        return [TaskInfo(task_id=t, domain=self.name, generated=True, **about) for t in HANDICAPS]

    def problems(self):
        return [problem for task in HANDICAPS for problem in list_generated(task, THEMES)]

    async def describe(self, problem_id, *, hints):
        return Description(prompt=problem_id, fields={}, starter="")


def mixed_groups(draw, learn, seed, steepness=2.0):
    """The share of groups with unequal rewards, while the skill grows from level 0 to level 8.

    With a steepness of 2, one level up takes a solve rate of 50% to 12%.
    """
    rng, mixed = Random(seed), 0
    for step in range(STEPS):
        for row in draw(GROUPS):
            lead = 8 * step / STEPS - HANDICAPS[row["task_id"]] - row["level"]
            chance = 1 / (1 + math.exp(-steepness * lead))
            rewards = [float(rng.random() < chance) for _ in range(GROUP_SIZE)]
            mixed += len(set(rewards)) > 1
            learn(row, rewards)
    return mixed / (STEPS * GROUPS)


def uniform(seed):
    rng = Random(seed)
    rungs = [{"task_id": task, "level": level} for task in HANDICAPS for level in LEVELS]
    return lambda count: rng.choices(rungs, k=count)
