"""Multi-turn GRPO: the model calls `probe` and `submit`, and earns its best attempt's score.

Every GRPOConfig flag works, as in: python examples/grpo_multi_turn.py --use_cpu --max_steps 3
"""

from functools import partial

from transformers import AutoTokenizer
from trl import GRPOConfig, GRPOTrainer, TrlParser
from trl.chat_template_utils import qwen2_5_chat_template, supports_tool_calling

import bugyard
from bugyard.trl import USE_TOOLS, Environment, dataset

parser = TrlParser(GRPOConfig)
parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
parser.add_argument("--tasks", nargs="+", default=["fix_logic_bug"])
parser.add_argument("--problems", type=int, default=256)
config, options = parser.parse_args_into_dataclasses()

tokenizer = AutoTokenizer.from_pretrained(options.model)
if not supports_tool_calling(tokenizer):
    # SmolLM2's template drops tools. Qwen's has them, and marks turns with the same tokens.
    tokenizer.chat_template = qwen2_5_chat_template

with bugyard.local() as url:
    rows = dataset(options.tasks, "train", limit=options.problems, system=USE_TOOLS, url=url)
    trainer = GRPOTrainer(
        model=options.model,
        args=config,
        processing_class=tokenizer,
        train_dataset=rows,
        environment_factory=partial(Environment, url),
    )
    trainer.train()
    trainer.save_model()
