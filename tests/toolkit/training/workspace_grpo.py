"""Run by TRL's Python: a scripted policy in a workspace, for a step and then for a resumed one."""

import json
import sys
from itertools import cycle

from transformers import AutoTokenizer
from transformers.utils import get_json_schema
from trl import GRPOConfig, GRPOTrainer

from bugyard import Curriculum
from bugyard.trl import following

url, model, folder, given = sys.argv[1:]
problem_id, patch, edits = json.loads(given)
tokenizer = AutoTokenizer.from_pretrained(model)


def calls(*made):
    bodies = (json.dumps({"name": name, "arguments": arguments}) for name, arguments in made)
    return "\n".join(f"<tool_call>\n{body}\n</tool_call>" for body in bodies)


# One edits and submits, one replies with a patch, and one gives up.
TURNS = cycle(
    [
        [calls(*edits), patch, calls(("view", {"path": "."}))],
        [calls(("submit", {})), "I give up."],
        ["Done."],
    ]
)


class Scripted(GRPOTrainer):
    def _generate_single_turn(self, *_, **__):
        return (
            tokenizer([text + tokenizer.eos_token for text in next(TURNS)])["input_ids"],
            None,
            None,
        )


def train(steps, checkpoint=None):
    sizes = {"per_device_train_batch_size": 3, "num_generations": 3, "max_completion_length": 4096}
    cpu = {"use_cpu": True, "bf16": False, "gradient_checkpointing": False}
    config = GRPOConfig(folder, max_steps=steps, logging_steps=1, save_steps=1, **sizes, **cpu)
    curriculum = Curriculum(problem_ids=[problem_id], url=url)
    trainer = Scripted(model, args=config, processing_class=tokenizer, **following(curriculum))
    trainer.train(checkpoint)
    return trainer, curriculum


_, first = train(1)
trainer, second = train(2, f"{folder}/checkpoint-1")
schemas = list(map(get_json_schema, trainer._env_tools["fix_project"]))
seen = {
    "rewards": list(trainer._logs["rewards"]["bugyard"]),
    "grad_norms": [step["grad_norm"] for step in trainer.state.log_history if "grad_norm" in step],
    "completion": str(trainer._logs["completion"][0]),
    "tools_are_evals": json.dumps(schemas) == second.draw(1)[0]["tools"],
    "groups": [it.state_dict()["rungs"]["fix_project/1"]["groups"] for it in (first, second)],
}
print(json.dumps(seen))
