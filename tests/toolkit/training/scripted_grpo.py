"""Run by TRL's Python: its real tool loop and optimiser, with a policy that follows a script."""

import json
import sys
from functools import partial

from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer
from trl import GRPOConfig, GRPOTrainer
from trl.chat_template_utils import qwen2_5_chat_template

from bugyard.trl import Environment, dataset

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
TURNS = iter(
    [
        [("probe", "why"), ("submit", "lamp"), ("submit", "fail"), ("submit", "lxxx")],
        [("submit", "lamb"), None, None, None],
        [("submit", "lamp")],
        [None],
    ]
)


def said(call):
    if call is None:
        return "Done."
    body = json.dumps({"name": call[0], "arguments": {"content": call[1]}})
    return f"<tool_call>\n{body}\n</tool_call>"


class Scripted(GRPOTrainer):
    def _generate_single_turn(self, *_, **__):
        texts = [said(call) + tokenizer.eos_token for call in next(TURNS)]
        return tokenizer(texts)["input_ids"], None, None


url, folder = sys.argv[1:]
tokenizer = AutoTokenizer.from_pretrained(MODEL, chat_template=qwen2_5_chat_template)
tiny = AutoConfig.from_pretrained(MODEL, num_hidden_layers=1, hidden_size=72, dtype="float32")
sizes = {"per_device_train_batch_size": 4, "num_generations": 4, "max_completion_length": 256}
trainer = Scripted(
    model=AutoModelForCausalLM.from_config(tiny),
    args=GRPOConfig(folder, use_cpu=True, bf16=False, max_steps=1, logging_steps=1, **sizes),
    processing_class=tokenizer,
    train_dataset=dataset(url=url).filter(lambda row: row["problem_id"] == "mend_word/lamp"),
    environment_factory=partial(Environment, url, patience_s=0),
)
trainer.train()
logs = trainer._logs
seen = {
    "rewards": list(logs["rewards"]["Environment"]),
    "advantages": list(logs["advantages"]),
    "prompt": logs["prompt"][0],
    "completion": logs["completion"][0],
}
print(json.dumps(seen | trainer.state.log_history[0]))
