"""Run by verl's Python: its own config, data set, tool loop and reward manager, without Ray."""

import asyncio
import json
import sys
from copy import deepcopy
from pathlib import Path

import numpy as np
import torch
import verl
from datasets import Dataset
from hydra import compose, initialize_config_dir
from transformers import AutoTokenizer
from verl.experimental.agent_loop.agent_loop import DictConfigWrap, ToolListWrap
from verl.experimental.agent_loop.tool_agent_loop import ToolAgentLoop
from verl.tools.tool_registry import load_all_tools
from verl.trainer.ppo.reward import load_reward_manager
from verl.utils.dataset.rl_dataset import RLHFDataset
from verl.workers.rollout.replica import TokenOutput

import bugyard.verl

model, given, *overrides = sys.argv[1:]
episodes = json.loads(given)
tokenizer = AutoTokenizer.from_pretrained(model)
with initialize_config_dir(
    str(Path(verl.__file__).parent / "trainer" / "config"), version_base=None
):
    config = compose("ppo_trainer", overrides)

rows = bugyard.verl.rows(problem_ids=[problem_id for problem_id, _ in episodes], tools=True)
Dataset.from_list(rows).to_parquet(config.data.train_files)
tools_file = config.actor_rollout_ref.rollout.multi_turn.tool_config_path
Path(tools_file).write_text(json.dumps(bugyard.verl.tool_config(["fix_project", "fix_query"])))
data = RLHFDataset(config.data.train_files, tokenizer, config.data)
samples = {data[n]["reward_model"]["ground_truth"]: data[n] for n in range(len(data))}
tools = ToolListWrap(load_all_tools(tools_file, None))


class Scripted:
    """Stands where verl's inference server would."""

    def __init__(self, replies):
        self.replies = iter(replies)

    async def generate(self, **_):
        if not isinstance(reply := next(self.replies), str):
            bodies = (json.dumps({"name": name, "arguments": given}) for name, given in reply)
            reply = "\n".join(f"<tool_call>\n{body}\n</tool_call>" for body in bodies)
        return TokenOutput(token_ids=tokenizer.encode(reply + tokenizer.eos_token))


async def play(problem_id, replies):
    sample, wrapped = deepcopy(samples[problem_id]), DictConfigWrap(config.data)
    parts = (Scripted(replies), tokenizer, None, RLHFDataset, wrapped)
    loop = ToolAgentLoop(DictConfigWrap(config), *parts, hf_model_type="qwen2", tools=tools)
    output = await loop.run({}, **sample)
    responses = torch.tensor([output.response_ids])
    columns = {name: sample[name] for name in ("data_source", "reward_model", "extra_info")}
    columns["tool_extra_fields"] = output.extra_fields
    batch = verl.DataProto.from_dict(
        {"responses": responses, "attention_mask": torch.ones_like(responses)},
        {name: np.array([value], dtype=object) for name, value in columns.items()},
    )
    result = await load_reward_manager(config, tokenizer).run_single(batch)
    texts = {"prompt": output.prompt_ids, "response": output.response_ids}
    return result["reward_extra_info"] | {
        name: tokenizer.decode(ids) for name, ids in texts.items()
    }


async def main():
    print(json.dumps([await play(*episode) for episode in episodes]))


asyncio.run(main())
