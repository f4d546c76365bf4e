"""The result file: JSON Lines, a header and then one episode a line.

Fields may be added, with defaults. Any other change needs a new `FORMAT_VERSION`, and a reader
for each older one.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from bugyard_shared.contract import Difficulty, Split
from bugyard_shared.errors import BadInputError, BugyardError, explain_invalid
from bugyard_shared.records import read_text

FORMAT = "bugyard-eval"
FORMAT_VERSION = 1

Incident = Literal["empty_reply", "cut_off", "context_overflow", "out_of_replies"]
Calling = Literal["native", "text"]
LossCause = Literal["endpoint", "refusal", "server", "context_overflow"]
CALL = "call"
"""The `verdict` of a turn in which nothing was graded."""


def _added(default: Any) -> Any:
    """A setting that is left out until it is used, so that older runs keep their identity."""
    return Field(default, exclude_if=lambda value: value == default)


class AgentSettings(BaseModel):
    """Who answers. A built-in agent has only a name, which is also its `model`."""

    agent: str
    model: str
    temperature: float | None = None
    max_tokens: int | None = None
    system: str | None = None
    extra_body: dict[str, Any] = {}
    tools: bool = _added(False)
    """Whether the tasks with one answer are played with tools too."""
    text_calls: bool = _added(False)


class Selection(BaseModel):
    """What to play. No tasks means all; `problems` counts for each task, and None means all."""

    tasks: list[str] = []
    split: Split | None = None
    difficulty: Difficulty | None = None
    category: str | None = None
    problems: int | None = None
    samples: int = 1
    seed: int = 0
    hints: bool = True
    more_categories: list[str] = _added([])
    levels: list[int] = _added([])
    problem_ids: list[str] = _added([])
    max_attempts: int | None = _added(None)
    max_probes: int | None = _added(None)
    max_calls: int | None = _added(None)


class Problem(BaseModel):
    problem_id: str
    task_id: str
    domain: str
    split: str
    difficulty: str
    category: str | None
    source: str
    level: int | None = None


class Slot(NamedTuple):
    """An episode's place in a run."""

    problem_id: str
    sample: int


class Header(BaseModel):
    format: str = FORMAT
    version: int = FORMAT_VERSION
    bugyard_version: str
    endpoint: str | None = None
    agent: AgentSettings
    selection: Selection
    task_versions: dict[str, str]
    problems: list[Problem]
    tools: dict[str, list[dict[str, Any]]] = {}
    """By task, for those that are played with tools."""

    def slots(self) -> Iterator[Slot]:
        for sample in range(self.selection.samples):
            yield from (Slot(problem.problem_id, sample) for problem in self.problems)

    def identity(self) -> dict[str, Any]:
        """All that two sittings of one run must agree on, by a name that a message can use."""
        versions = {f"the version of {task}": v for task, v in self.task_versions.items()}
        return self.agent.model_dump() | self.selection.model_dump() | versions


class ToolCall(BaseModel):
    name: str
    arguments: str
    """As the model wrote them, so perhaps not JSON."""


class Reply(BaseModel):
    """What an agent said. No `content` asks the server to grade the code as it stands."""

    content: str | None
    reasoning: str | None = None
    finish_reason: str | None = None
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    tool_calls: list[ToolCall] = []
    message: dict[str, Any] = Field({}, exclude=True)
    """The endpoint's own, which it may need back whole. It is not stored."""

    @property
    def incident(self) -> Incident | None:
        if self.finish_reason == "length":
            return "cut_off"
        is_empty = self.content is not None and not self.content.strip() and not self.tool_calls
        return "empty_reply" if is_empty else None


class Turn(BaseModel):
    """A reply, and where the episode stood after it."""

    prompt: str
    """Empty when the conversation goes on from the previous turn's `outputs`."""
    reply: Reply
    reward: float
    score: float
    solved: bool
    done: bool
    verdict: str
    reward_parts: dict[str, float]
    feedback: str | None
    outputs: list[str] = []
    """In a conversation, the answer to each call, or to a reply that made none."""


class Interruption(BaseModel):
    cause: LossCause
    message: str


class Episode(BaseModel):
    """One play of one problem. A lost episode has no `score`, and `interruption` says why."""

    problem_id: str
    sample: int
    score: float | None = None
    solved: bool = False
    interruption: Interruption | None = None
    turns: list[Turn] = []
    calling: Calling | None = None
    """How the model was to call its tools. None if it had none."""
    system: str | None = None
    """The system message of an episode with tools."""
    probes: int | None = None
    """How many an episode with tools could make, or calls in a workspace."""
    attempts: int | None = None
    """None in older files, where every turn is one."""
    calls: int = 0
    """The steps that were not graded."""

    @property
    def solved_at_once(self) -> bool:
        return self.solved and (self.attempts or len(self.turns)) <= 1

    def tokens(self, kind: Literal["prompt_tokens", "completion_tokens"]) -> int | None:
        """Over all requests. None unless the endpoint counted each."""
        counts = [getattr(t.reply, kind) for t in self.turns if t.reply.content is not None]
        return None if None in counts or not counts else sum(counts)

    @property
    def slot(self) -> Slot:
        return Slot(self.problem_id, self.sample)

    @property
    def incidents(self) -> set[Incident]:
        found = {turn.reply.incident for turn in self.turns if turn.reply.incident}
        if self.score is not None and self.interruption:
            found.add("context_overflow")
        elif self.score is not None and self.calling and not self._ended_by_a_reply():
            found.add("out_of_replies")
        return found

    def _ended_by_a_reply(self) -> bool:
        return any(turn.done and turn.reply.content is not None for turn in self.turns)


@dataclass
class Run:
    """A header and the episode that counts for each slot played so far."""

    header: Header
    played: dict[Slot, Episode] = field(default_factory=dict)

    def add(self, episode: Episode) -> None:
        """A retry replaces a lost episode. Nothing replaces a scored one."""
        if not self._is_scored(episode.slot):
            self.played[episode.slot] = episode

    def episodes(self) -> list[Episode]:
        """In the plan's order, so that nothing depends on which finished first."""
        return [self.played[slot] for slot in self.header.slots() if slot in self.played]

    def scored(self) -> list[Episode]:
        return [episode for episode in self.episodes() if episode.score is not None]

    def lost(self) -> list[Episode]:
        return [episode for episode in self.episodes() if episode.score is None]

    def pending(self) -> list[Slot]:
        """The slots without a score. Lost ones go last, so that they cannot block the rest."""
        unscored = (slot for slot in self.header.slots() if not self._is_scored(slot))
        return sorted(unscored, key=lambda slot: slot in self.played)

    def _is_scored(self, slot: Slot) -> bool:
        return slot in self.played and self.played[slot].score is not None


def as_line(record: Header | Episode) -> str:
    """ASCII only, so that no reader takes a character of a reply for a line break."""
    return json.dumps(record.model_dump()) + "\n"


@contextmanager
def writing(path: Path | str) -> Iterator[None]:
    """Turn a full disk or a missing permission into an error that names the file."""
    try:
        yield
    except OSError as error:
        raise BugyardError(f"Cannot write {path}: {error.strerror}.") from error


def is_torn(last_line: str) -> bool:
    """Whether the text after a file's last line break is a record whose writer was killed."""
    try:
        json.loads(last_line)
    except ValueError:
        return True
    return False


def read_run(path: Path) -> Run:
    """The run in a result file, without a torn last line. Other damage is a BadInputError."""
    lines = read_text(path).split("\n")
    if is_torn(lines[-1]):
        lines.pop()
    numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    run = Run(_read_header(path, next(numbered, (0, ""))[1]))
    for episode in _read_episodes(path, numbered, set(run.header.slots())):
        run.add(episode)
    return run


class _Stamp(BaseModel):
    format: Literal["bugyard-eval"]
    version: int


def _read_header(path: Path, line: str) -> Header:
    try:
        version = _Stamp.model_validate_json(line).version
    except ValidationError as error:
        raise BadInputError(f"{path} is not a result file of `bugyard eval`.") from error
    if version > FORMAT_VERSION:
        raise BadInputError(f"{path} has format version {version}. Upgrade Bugyard to read it.")
    try:
        return Header.model_validate_json(line)
    except ValidationError as error:
        reason = explain_invalid(error.errors())
        raise BadInputError(f"{path} has a damaged header ({reason}).") from error


def _read_episodes(
    path: Path, lines: Iterable[tuple[int, str]], slots: set[Slot]
) -> Iterator[Episode]:
    for number, line in lines:
        try:
            episode = Episode.model_validate_json(line)
        except ValidationError as error:
            raise BadInputError(
                f"{path}, line {number} is not an episode ({explain_invalid(error.errors()[:1])}). "
                "Delete that line; `bugyard eval` plays whatever is missing."
            ) from error
        if episode.slot not in slots:
            raise BadInputError(f"{path}, line {number} is an episode of another run.")
        yield episode
