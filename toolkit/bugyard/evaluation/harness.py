"""What `inference.py` does: play every task, and print the records that OpenEnv harnesses parse."""

import asyncio
import json
import re
from collections import deque
from collections.abc import Callable, Iterator

from bugyard.evaluation.display import print_summary, say
from bugyard.evaluation.job import Job
from bugyard.evaluation.results import CALL, Episode, Reply, Run, Slot, Turn
from bugyard.evaluation.runner import play_all
from bugyard.evaluation.summary import summarise
from bugyard_shared.contract import task_of
from bugyard_shared.errors import BugyardError

_ACTION_CHARS = 200
_NO_PROBLEM = Slot("none", 0)
# Harnesses search for these anywhere in a line, so a reply could pass for a field or a record.
_RECORD_SYNTAX = re.compile(
    r"\[(?=START|STEP|END)|(?:task|env|model|steps?|action|rewards?|done|error|success|score)="
)


def records(episode: Episode, model: str) -> Iterator[str]:
    """An episode's lines, in printable ASCII. One without a score ends as 0.00, having to."""
    name = _escaped(model)[1:-1].replace(" ", "_")
    yield f"[START] task={task_of(episode.problem_id)} env=bugyard model={name}"
    for step, turn in enumerate(episode.turns, 1):
        yield (
            f"[STEP] step={step} action={_action(turn.reply)} reward={turn.reward:.2f} "
            f"done={json.dumps(turn.done)} error={_error_of(turn)}"
        )
    score = episode.turns[-1].score if episode.turns else 0.0
    yield (
        f"[END] success={json.dumps(episode.solved)} steps={len(episode.turns)} score={score:.2f} "
        f"rewards={','.join(f'{turn.reward:.2f}' for turn in episode.turns)}"
    )


def _action(reply: Reply) -> str:
    if reply.content is None:
        return "noop"
    content = (
        " ".join(f"{call.name}({call.arguments})" for call in reply.tool_calls) or reply.content
    )
    return _escaped(content if len(content) <= _ACTION_CHARS else content[:_ACTION_CHARS] + "...")


def _escaped(text: str) -> str:
    """`text` as a JSON string in which nothing reads as part of a record."""
    return _RECORD_SYNTAX.sub(
        lambda found: f"{found[0][:-1]}\\u{ord(found[0][-1]):04x}", json.dumps(text)
    )


def _error_of(turn: Turn) -> str:
    if turn.solved:
        return "null"
    return turn.reply.incident or ("null" if turn.verdict in ("wrong", CALL) else turn.verdict)


class _Printer:
    """Prints episodes whole and in the plan's order, though they are played at the same time."""

    def __init__(self, model: str) -> None:
        self._model = model
        self._waiting = deque([_NO_PROBLEM])
        self.run: Run | None = None

    def follow(self, run: Run) -> None:
        self.run, self._waiting = run, deque(run.header.slots())

    def keep(self, episode: Episode) -> None:
        assert self.run
        self.run.add(episode)
        while self._waiting and self._waiting[0] in self.run.played:
            self._print_next()

    def finish(self) -> None:
        """Whatever went wrong, every planned episode gets its [START] and its [END]."""
        while self._waiting:
            self._print_next()

    def _print_next(self) -> None:
        slot = self._waiting.popleft()
        unplayed = Episode(problem_id=slot.problem_id, sample=slot.sample)
        episode = self.run.played.get(slot, unplayed) if self.run else unplayed
        print("\n".join(records(episode, self._model)), flush=True)


def run_inference(model: str, make_job: Callable[[], Job]) -> int:
    """Play the job that `make_job` gives. The exit code is 0 only if every episode is scored."""
    printer = _Printer(model)
    try:
        job = make_job()
        with job.server() as url:
            summary = summarise(asyncio.run(_play(job, url, printer)))
    except BugyardError as error:
        say(f"inference.py: {error}")
        return 2
    except KeyboardInterrupt:
        say("inference.py: stopped before the end.")
        return 130
    finally:
        printer.finish()
    print_summary(summary, stderr=True, brief=True)
    return 0 if summary.scored == summary.planned else 1


async def _play(job: Job, url: str, printer: _Printer) -> Run:
    async with job.prepare(url) as player:
        run = Run(player.header)
        printer.follow(run)
        await play_all(run.pending(), player.play, printer.keep, job.concurrency)
        return run
