"""Fine-tuning on the output of `bugyard sft`. Every SFTConfig flag works."""

from datasets import load_dataset
from transformers import AutoTokenizer
from trl import SFTConfig, SFTTrainer, TrlParser
from trl.chat_template_utils import qwen2_5_chat_template, supports_tool_calling

parser = TrlParser(SFTConfig)
parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
parser.add_argument("--data", required=True)
# The default length would end most episodes before their fix. Tools' outputs are not to be learnt.
parser.set_defaults(max_length=20480, assistant_only_loss=True)
config, options = parser.parse_args_into_dataclasses()

tokenizer = AutoTokenizer.from_pretrained(options.model)
if not supports_tool_calling(tokenizer):
    tokenizer.chat_template = qwen2_5_chat_template

episodes = load_dataset("json", data_files=options.data, split="train")
trainer = SFTTrainer(options.model, config, train_dataset=episodes, processing_class=tokenizer)
trainer.train()
trainer.save_model()
