"""Run by TRL's Python: saves a model that is small enough for any CPU, and can call tools."""

import sys

from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer
from trl.chat_template_utils import qwen2_5_chat_template

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
NARROW = {"num_hidden_layers": 1, "hidden_size": 18, "intermediate_size": 32, "head_dim": 2}

AutoTokenizer.from_pretrained(MODEL, chat_template=qwen2_5_chat_template).save_pretrained(
    sys.argv[1]
)
config = AutoConfig.from_pretrained(MODEL, dtype="float32", **NARROW)
AutoModelForCausalLM.from_config(config).save_pretrained(sys.argv[1])
