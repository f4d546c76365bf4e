"""What the gateway and a service say to each other.

A service answers `GET /catalogue`, `/health`, `/ready` and `/metrics`, and `POST /describe`,
`/grade`, `/probe` and `/score`, and `/call` if it has a workspace task.
Its errors are `{"detail": message}`.
"""

from enum import StrEnum
from typing import Any, Literal, NamedTuple, Self, get_args

from pydantic import BaseModel, Field

Split = Literal["train", "validation", "test"]
Difficulty = Literal["easy", "medium", "hard"]
SPLITS: tuple[Split, ...] = get_args(Split)
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)

MAX_BODY_BYTES = 1 << 20
MAX_SCORE_BODY_BYTES = 32 << 20
MAX_PROMPT_CHARS = 7999
MAX_WORKSPACE_PROMPT_CHARS = 23_999
MAX_CALLS = 40
REQUEST_ID_HEADER = "x-request-id"


class Verdict(StrEnum):
    """How a submission ended."""

    OK = "ok"
    WRONG = "wrong"
    NO_ANSWER = "no_answer"
    SYNTAX_ERROR = "syntax_error"
    RUNTIME_ERROR = "runtime_error"
    TIMEOUT = "timeout"
    MEMORY_LIMIT = "memory_limit"
    OUTPUT_LIMIT = "output_limit"
    BAD_OUTPUT = "bad_output"
    FORBIDDEN = "forbidden"


class ToolInfo(BaseModel):
    name: str
    description: str
    input_schema: dict[str, Any] = Field(description="JSON Schema of the call's `arguments`.")

    @classmethod
    def of(cls, arguments: type[BaseModel]) -> Self:
        """The tool that a model of its arguments declares, by its name and its docstring."""
        schema = arguments.model_json_schema()
        description = " ".join(schema.pop("description").split())
        return cls(name=arguments.__name__.lower(), description=description, input_schema=schema)


class Submit(BaseModel):
    """Submit an answer to be graded. It spends one attempt."""

    content: str = Field(
        max_length=MAX_BODY_BYTES, description="The answer, in the form that the problem asks for."
    )


class Probe(BaseModel):
    """Run an experiment of your own and see its output. It earns nothing and costs no attempt."""

    content: str = Field(max_length=MAX_BODY_BYTES, description="The code or query to run.")


ANSWER_TOOLS = (ToolInfo.of(Probe), ToolInfo.of(Submit))


class TaskInfo(BaseModel):
    task_id: str
    domain: str
    description: str
    scoring: str = Field(description="The reward formula, in words.")
    max_steps: int = Field(description="Attempts in an episode.")
    version: str = Field(description="Changes whenever a score could.")
    bonus_weight: float = Field(0.0, description="Shaped reward for each unit of new progress.")
    pack: bool = Field(False, description="Imported by a user, not built in.")
    workspace: bool = Field(False, description="Played with tools on files, and only by name.")
    max_calls: int = Field(0, description="Tool calls in a workspace episode.")
    tools: list[ToolInfo] = Field(default_factory=lambda: list(ANSWER_TOOLS))
    generated: bool = Field(False, description="Has a problem for every N, beyond those listed.")


class ProblemInfo(BaseModel):
    """A problem's public entry. None of it may give the answer away."""

    problem_id: str = Field(description="Starts with the task's id and a slash.")
    task_id: str
    split: Split
    difficulty: Difficulty
    category: str | None
    source: str = Field(description="The program, schema or log source that it was made from.")
    level: int | None = Field(
        None, description="From 1, in a task that has levels.", exclude_if=lambda it: it is None
    )


class Catalogue(BaseModel):
    domain: str
    tasks: list[TaskInfo]
    problems: list[ProblemInfo]
    fields_schema: dict[str, Any] = Field(description="JSON Schema of the domain's own fields.")


class Part(NamedTuple):
    """One term of a reward formula: `weight` times `share`, when it is `paid`."""

    weight: float
    share: float
    paid: bool = True


class Grade(BaseModel):
    """One submission's result."""

    score: float = Field(ge=0, le=1)
    solved: bool
    verdict: Verdict
    reward_parts: dict[str, float] = Field(description="What each term paid; penalties are < 0.")
    progress: float = Field(0.0, description="What the task's bonus rewards a rise in.")
    answer: str | None = Field(None, description="The answer that was found in the reply.")
    feedback: str = ""
    fields: dict[str, Any] = Field(default_factory=dict, description="Fields that it changes.")

    @classmethod
    def weighted(cls, verdict: Verdict, **parts: Part) -> Self:
        """Add the parts up, within [0, 1]. Only `Verdict.OK` is solved."""
        paid = {name: p.weight * p.share if p.paid else 0.0 for name, p in parts.items()}
        return cls(
            score=round(min(max(sum(paid.values()), 0.0), 1.0), 6),
            solved=verdict is Verdict.OK,
            verdict=verdict,
            reward_parts={name: round(value, 6) + 0.0 for name, value in paid.items()},
        )


class ProblemRequest(BaseModel):
    problem_id: str
    task_version: str | None = Field(None, description="Any other version answers 409.")


class DescribeRequest(ProblemRequest):
    hints: bool = True
    calls_left: int = Field(MAX_CALLS, description="What a workspace's prompt says is left.")


class GradeRequest(DescribeRequest):
    content: str


class ProbeRequest(GradeRequest):
    current: str | None = Field(None, description="The episode's latest answer, if it has one.")


class CallRequest(GradeRequest):
    """A step in a workspace. For the action `tool`, `content` is the call as JSON, however bad."""

    action: Literal["submit", "noop", "probe", "tool"]
    workspace: str = Field("", description="From the episode's previous `CallReply`.")


class ScoreItem(ProblemRequest):
    content: str


class ScoreRequest(BaseModel):
    items: list[ScoreItem]


class Description(BaseModel):
    """A problem before any attempt."""

    prompt: str
    fields: dict[str, Any]
    starter: str = Field(description="What `noop` sends until there is an answer.")
    baseline_progress: float = Field(0.0, description="The broken version's progress.")


class GradeReply(BaseModel):
    grade: Grade
    prompt: str
    fields: dict[str, Any] = Field(description="All of the domain's fields after this attempt.")


class ProbeReply(BaseModel):
    output: str
    prompt: str


class CallReply(BaseModel):
    tool: str | None = Field(description="The tool that the step came to, if it named one.")
    output: str
    prompt: str
    workspace: str = Field(description="The changes and latest outputs. Only services read it.")
    changed_files: list[str]
    fields: dict[str, Any]
    grade: Grade | None = Field(None, description="With it the episode ends, and no call is spent.")


class ScoreResult(BaseModel):
    """A grade without an episode. When we could not grade, `score` is null and `error` says why."""

    score: float | None = None
    solved: bool = False
    verdict: Verdict | None = None
    reward_parts: dict[str, float] = Field(default_factory=dict)
    task_version: str | None = None
    error: str | None = None


class ScoreReply(BaseModel):
    results: list[ScoreResult]


def task_of(problem_id: str) -> str:
    """The id of the task that a problem belongs to."""
    return problem_id.partition("/")[0]
