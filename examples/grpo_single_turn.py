"""Single-turn GRPO: the model answers once, and Bugyard grades the reply.

Every GRPOConfig flag works, as in: python examples/grpo_single_turn.py --use_cpu --max_steps 3
"""

from trl import GRPOConfig, GRPOTrainer, TrlParser

import bugyard
from bugyard.trl import Reward, dataset

parser = TrlParser(GRPOConfig)
parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
parser.add_argument("--tasks", nargs="+", default=["fix_logic_bug"])
parser.add_argument("--problems", type=int, default=256)
parser.set_defaults(max_completion_length=2048)  # A right log parser can take over 1,000 tokens.
config, options = parser.parse_args_into_dataclasses()

with bugyard.local() as url:
    trainer = GRPOTrainer(
        model=options.model,
        args=config,
        train_dataset=dataset(options.tasks, "train", limit=options.problems, url=url),
        reward_funcs=Reward(url),
    )
    trainer.train()
    trainer.save_model()
