"""Multi-turn GRPO: the model calls its task's tools, and earns the episode's score.

Every GRPOConfig flag works, as in: python examples/grpo_multi_turn.py --use_cpu --max_steps 3
"""

from transformers import AutoTokenizer
from trl import GRPOConfig, GRPOTrainer, TrlParser
from trl.chat_template_utils import qwen2_5_chat_template, supports_tool_calling

import bugyard
from bugyard.trl import Reward, dataset, environments

parser = TrlParser(GRPOConfig)
parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
parser.add_argument("--tasks", nargs="+", default=["fix_logic_bug"])
parser.add_argument("--problems", type=int, default=256)
parser.set_defaults(max_completion_length=16384)  # Every turn counts, and every tool's output.
config, options = parser.parse_args_into_dataclasses()

tokenizer = AutoTokenizer.from_pretrained(options.model)
if not supports_tool_calling(tokenizer):
    # SmolLM2's template drops tools. Qwen's has them, and marks turns with the same tokens.
    tokenizer.chat_template = qwen2_5_chat_template

with bugyard.local() as url:
    trainer = GRPOTrainer(
        model=options.model,
        args=config,
        processing_class=tokenizer,
        train_dataset=dataset(options.tasks, "train", limit=options.problems, tools=True, url=url),
        environment_factory=environments(url),
        reward_funcs=Reward(url),
    )
    trainer.train()
    trainer.save_model()
