"""GRPO with tools, on the levels where the model now succeeds some of the time.

Every GRPOConfig flag works. --resume_from_checkpoint restores the curriculum too.
"""

from transformers import AutoTokenizer
from trl import GRPOConfig, GRPOTrainer, TrlParser
from trl.chat_template_utils import qwen2_5_chat_template, supports_tool_calling

import bugyard
from bugyard.trl import following

parser = TrlParser(GRPOConfig)
parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
parser.add_argument("--tasks", nargs="+")
parser.add_argument("--problem_ids", help="a file from `bugyard select`")
parser.set_defaults(max_completion_length=16384, max_steps=500)
config, options = parser.parse_args_into_dataclasses()

tokenizer = AutoTokenizer.from_pretrained(options.model)
if not supports_tool_calling(tokenizer):
    tokenizer.chat_template = qwen2_5_chat_template

with bugyard.local() as url:
    curriculum = bugyard.Curriculum(
        options.tasks, problem_ids=options.problem_ids, tools=True, seed=config.seed, url=url
    )
    trainer = GRPOTrainer(
        options.model, args=config, processing_class=tokenizer, **following(curriculum)
    )
    trainer.train(config.resume_from_checkpoint)
    trainer.save_model()
    print(curriculum.shares())
