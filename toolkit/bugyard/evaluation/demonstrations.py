"""What `bugyard sft` does: turn solved episodes into the conversations that the model had."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bugyard.evaluation.results import Episode, Header, Problem, Reply, read_run
from bugyard.evaluation.selecting import held_out_note
from bugyard.training.conversation import Message
from bugyard.training.rollout import read_arguments
from bugyard_shared.contract import task_of
from bugyard_shared.seeding import stable_hash
from bugyard_shared.text import count_of


class Harvest:
    """The examples of any number of runs, each only once."""

    def __init__(self) -> None:
        self._taken: dict[int, Problem] = {}
        self._left_out: Counter[str] = Counter()

    def examples(self, path: Path) -> Iterator[dict[str, Any]]:
        run = read_run(path)
        problems = {problem.problem_id: problem for problem in run.header.problems}
        for episode in (episode for episode in run.scored() if episode.solved):
            if flaw := _flaw(episode):
                self._left_out[flaw] += 1
                continue
            example = _example(run.header, episode)
            if (key := stable_hash(json.dumps(example))) in self._taken:
                self._left_out["repeating another"] += 1
                continue
            self._taken[key] = problems[episode.problem_id]
            yield example

    def notes(self) -> Iterator[str]:
        yield f"Wrote {count_of(len(self._taken), 'solved episode')}."
        for reason, count in self._left_out.items():
            yield f"Left out {count:,} for {reason}."
        yield from held_out_note(self._taken.values())


def _flaw(episode: Episode) -> str | None:
    """What a model should not learn from, though the episode was solved."""
    replies = [turn.reply for turn in episode.turns[0 if episode.calling else -1 :]]
    if episode.incidents & {"context_overflow", "out_of_replies"}:
        return "ending before the model had submitted"
    if any(reply.incident for reply in replies):
        return "a reply that was empty or cut off"
    calls = (call for reply in replies for call in reply.tool_calls)
    if not all(isinstance(read_arguments(call.arguments), dict) for call in calls):
        return "a call whose arguments are not a JSON object"
    return None


def _example(header: Header, episode: Episode) -> dict[str, Any]:
    """Without tools every attempt is a conversation of its own, so only the last is kept."""
    turns = episode.turns if episode.calling else episode.turns[-1:]
    system = episode.system if episode.calling else header.agent.system
    messages: list[Message] = [{"role": "system", "content": system}] if system else []
    messages.append({"role": "user", "content": turns[0].prompt})
    for turn in turns[:-1]:
        messages += [_said(turn.reply), *_answers(turn.reply, turn.outputs)]
    messages.append(_said(turns[-1].reply))
    tools = header.tools[task_of(episode.problem_id)] if episode.calling == "native" else []
    return {"problem_id": episode.problem_id, "messages": messages, "tools": tools}


def _said(reply: Reply) -> Message:
    """Chat templates take arguments as an object, where endpoints give JSON text."""
    message: Message = {"role": "assistant", "content": reply.content}
    if reply.reasoning:
        message["reasoning_content"] = reply.reasoning
    functions = [
        {"name": c.name, "arguments": read_arguments(c.arguments)} for c in reply.tool_calls
    ]
    if functions:
        message["tool_calls"] = [{"type": "function", "function": each} for each in functions]
    return message


def _answers(reply: Reply, outputs: list[str]) -> list[Message]:
    if not reply.tool_calls:
        return [{"role": "user", "content": output} for output in outputs]
    pairs = zip(reply.tool_calls, outputs, strict=True)
    return [{"role": "tool", "name": call.name, "content": output} for call, output in pairs]
