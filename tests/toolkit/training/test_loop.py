import json
import sys
from pathlib import Path

from datasets import Dataset

from tests.toolkit.training.manual import blocks, evaluate_and_harvest, run


def test_the_manual_leads_from_an_evaluation_to_groups_with_mixed_rewards(server, endpoint):
    evaluate_and_harvest(server, endpoint)
    learnable = Path("learnable.txt").read_text().split()
    examples = list(map(json.loads, Path("solved.jsonl").read_text().splitlines()))
    assert len(learnable) == 6 and {it["problem_id"] for it in examples} == set(learnable)
    assert Dataset.from_json("solved.jsonl", cache_dir="cache").to_list() == examples

    [script] = blocks("loop.md", "python")
    *groups, _ = run(sys.executable, "-c", script).splitlines()
    assert len(groups) == 2
    for problem_id, rewards in (line.split(" ", 1) for line in groups):
        assert problem_id in learnable and sorted(json.loads(rewards)) == [0, 0, 1, 1]
