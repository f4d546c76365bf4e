"""What clients and the gateway say to each other while they play an episode.

The modules beside this one hold the models of the catalogue and of stored episodes.
"""

from typing import Annotated, Any, Literal, Self, TypedDict

from pydantic import BaseModel, ConfigDict, Field, model_validator

from bugyard_shared.contract import MAX_BODY_BYTES, Difficulty, Split, Verdict
from bugyard_shared.errors import BadInputError, NotFoundError
from bugyard_shared.text import clip

RewardMode = Literal["shaped", "delta", "strict"]
ActionType = Literal["submit", "noop", "probe", "tool"]

# A constraint also makes pydantic refuse lone surrogates. PostgreSQL cannot store a NUL.
Name = Annotated[str, Field(max_length=255, pattern=r"^[^\x00]*$")]
Text = Annotated[str, Field(max_length=MAX_BODY_BYTES)]
Position = Annotated[int, Field(gt=-(2**53), lt=2**53)]
_MOST_IGNORED_NAMES = 50


class ResetRequest(BaseModel):
    """Which problem to play. Other fields are ignored, and named in the reply's `metadata`."""

    model_config = ConfigDict(
        extra="allow", json_schema_extra={"examples": [{"task_id": "fix_logic_bug", "seed": 0}]}
    )

    task_id: Name | None = Field(None, description="One task. The default is all of them.")
    task_name: Name | None = Field(None, description="Another name for `task_id`.")
    split: Split | None = Field(None, description="The default is `train`, or a pack's own.")
    difficulty: Difficulty | None = None
    category: Name | None = None
    level: Position | None = Field(None, ge=1, description="In a workspace task.")
    problem_id: Name | None = Field(None, description="Exactly this problem, whatever its split.")
    index: Position | None = Field(None, description="A position among the problems that match.")
    seed: int | None = Field(None, ge=0, description="Picks the same problem every time.")
    hints: bool | None = Field(None, description="The default is true.")
    episode_id: Name | None = Field(None, description="Your own label. It need not be unique.")
    reward_mode: RewardMode | None = Field(None, description="The default is a server setting.")
    max_calls: Position | None = Field(None, ge=0, description="Lowers a workspace's tool calls.")
    max_attempts: Position | None = Field(None, ge=1, description="Lowers the attempts.")
    max_probes: Position | None = Field(None, ge=0, description="Lowers the probes.")

    def ignored_fields(self) -> list[str]:
        names = sorted(self.model_extra or ())[:_MOST_IGNORED_NAMES]
        return [clip(name, 100) for name in names]


class Action(BaseModel):
    """One step of an episode."""

    content: Text | None = Field(
        None, description="The model's whole reply. The answer is found in it."
    )
    fixed_code: Text | None = Field(None, description="Another name for `content`.")
    new_parser_code: Text | None = Field(None, description="Another name for `content`.")
    action_type: Literal["submit", "update_parser", "noop", "probe", "tool"] | None = Field(
        None,
        description="`submit` (the default; also `update_parser`) spends an attempt on `content`, "
        "`noop` on the current code. `probe` runs `content` as an experiment, for free. "
        "`tool` calls one of the task's tools.",
    )
    # These two are the model's own, so in a workspace a wrong type earns feedback and no error.
    tool: Any = Field(None, description="The name of a tool that `GET /tasks` lists for the task.")
    arguments: Any = Field(None, description="The tool's arguments, as an object.")
    request_id: Name | None = Field(
        None, description="A step repeated with the same id gets the first reply, for free."
    )

    @property
    def kind(self) -> ActionType:
        if self.action_type is None and self.tool is not None and not self._texts:
            return "tool"
        if self.action_type is None or self.action_type == "update_parser":
            return "submit"
        return self.action_type

    @property
    def _texts(self) -> list[str]:
        given = (self.content, self.fixed_code, self.new_parser_code)
        return [text for text in given if text is not None]

    @property
    def text(self) -> str:
        return self.content or self.fixed_code or self.new_parser_code or ""

    @model_validator(mode="after")
    def _has_content(self) -> Self:
        if self.kind in ("submit", "probe") and not self._texts:
            raise ValueError("the action needs `content`: the model's reply, as a string")
        if len({text for text in self._texts if text}) > 1:
            raise ValueError("`content`, `fixed_code` and `new_parser_code` differ; send one")
        return self


class StepRequest(Action):
    """An action's fields, inside `action` or at the top level."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"action": {"content": "def answer():\n    return 42"}}]}
    )

    action: Action | None = None
    session_id: Name | None = Field(None, description="From the reply to `/reset`.")

    @model_validator(mode="before")
    @classmethod
    def _flatten(cls, body: Any) -> Any:
        if isinstance(body, dict) and isinstance(body.get("action"), dict):
            given = {name: value for name, value in body["action"].items() if value is not None}
            return body | given | {"action": None}
        return body


class Reply(TypedDict, total=False):
    """A `StepReply` or `ResetReply` as plain data, which is several times quicker to encode."""

    observation: dict[str, Any]
    reward: float
    done: bool
    metadata: dict[str, Any]
    session_id: str


def _in_workspaces(meaning: str) -> Any:
    description = f"{meaning} Only in a workspace task."
    return Field(None, description=description, exclude_if=lambda value: value is None)


class Observation(BaseModel):
    """The fields that every observation has. `GET /schema` adds those of each domain."""

    model_config = ConfigDict(extra="allow")

    task_id: str
    problem_id: str
    task_version: str
    prompt: str = Field(description="The whole text to show the model this turn.")
    step: int = Field(ge=1, description="The coming attempt, from 1; once done, the last one.")
    max_steps: int = Field(description="Attempts in the episode.")
    attempts_left: int
    probes_left: int
    feedback: str | None = Field(description="On this attempt, or this probe's or call's output.")
    solved: bool
    score: float = Field(ge=0, le=1, description="The best attempt so far, without any bonus.")
    reward_parts: dict[str, float] = Field(description="What each term paid for this attempt.")
    verdict: Verdict | None = Field(description="Null after a reset, a probe or a call.")
    level: int | None = _in_workspaces("The problem's level.")
    calls_left: int | None = _in_workspaces("Tool calls that may yet be made.")
    changed_files: list[str] | None = _in_workspaces("The files that differ from the problem's.")


class StepReply(BaseModel):
    observation: Observation
    reward: float = Field(ge=0, le=1)
    done: bool


class ResetReply(StepReply):
    session_id: str = Field(
        description="Names the episode in `/step` and `/state`. Keep it secret."
    )
    metadata: dict[str, Any] = Field(default_factory=dict, description="Has `ignored_fields`.")


class State(BaseModel):
    """Where an episode stands. Before any reset, every field has its default."""

    episode_id: str | None = Field(None, description="The reset's label, or else `record_id`.")
    record_id: str | None = Field(None, description="The episode's id under `/episodes`.")
    step_count: int = Field(0, description="Every step, probes and calls too.")
    task_id: str | None = None
    problem_id: str | None = None
    task_version: str | None = None
    reward_mode: RewardMode | None = None
    attempts: int = 0
    max_steps: int = 0
    score: float = 0.0
    solved: bool = False
    done: bool = False


class ErrorReply(BaseModel):
    detail: str = Field(description="What was wrong, and what to do.")


class UnauthorizedError(BadInputError):
    status = 401


class ForbiddenError(BadInputError):
    status = 403


class TooSlowError(BadInputError):
    status = 408


class NoSessionError(NotFoundError):
    """The session is unknown, or has no episode."""
