"""What a domain provides to become a service, to be audited and to import users' material."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol, runtime_checkable

from pydantic import BaseModel

from bugyard_shared.contract import Description, Grade, ProblemInfo, TaskInfo
from bugyard_shared.packs import Imported, Pack
from bugyard_shared.sandbox.pool import Sandbox


class Domain(Protocol):
    """Problems and their grader. Every method is a pure function of its arguments.

    Callers pass only ids that `problems` lists, or that a generated task has. A bad submission is
    an ordinary result; our own failure raises `UnavailableError`.
    """

    def tasks(self) -> Sequence[TaskInfo]: ...

    def problems(self) -> Sequence[ProblemInfo]:
        """Every problem, in a stable order, without building any."""

    async def describe(self, problem_id: str, *, hints: bool) -> Description:
        """The problem as a model first sees it. Leave room in the prompt for feedback."""

    async def grade(self, problem_id: str, content: str, *, explain: bool) -> Grade:
        """Grade a model's whole reply. Without `explain`, feedback and fields may be skipped."""

    async def probe(self, problem_id: str, content: str, *, current: str | None) -> str:
        """Run the model's own experiment, on visible data only, and say what happened."""

    async def solution(self, problem_id: str) -> str:
        """A reply that solves the problem. No route serves it."""


class Answer(NamedTuple):
    """What was found in a reply, before any of it runs."""

    key: object
    """Plain data. Answers to one problem with equal keys get equal grades."""
    grade: Callable[[bool], Awaitable[Grade]]
    """Its argument is `explain`."""


@runtime_checkable
class ReadingDomain(Protocol):
    """A domain whose replies share a grade when they differ only around the answer."""

    async def find_answer(self, problem_id: str, content: str) -> Answer:
        """The first half of `grade`, for a task that has no workspace."""


@dataclass(frozen=True)
class DomainSpec:
    """How to open a domain. Each service's `domain` module has one, named `SPEC`."""

    name: str
    runtime: str
    """The module whose functions the sandbox runs as jobs."""
    fields: type[BaseModel]
    """The domain's own observation fields."""
    open: Callable[[Sandbox, Sequence[Pack]], Domain]
    pack_kinds: tuple[str, ...] = ()
    """The kinds of pack that it serves besides the one with its own name."""
    probe: str = ""
    """What a probe runs and what it has loaded, for the description of the `probe` tool."""


@dataclass(frozen=True)
class Finding:
    """A way in which a problem breaks one of the numbered reward rules."""

    rule: int
    message: str


class Importer(Protocol):
    """`import_file`, in a module under a service's `importing`. Options are keywords."""

    async def __call__(self, path: Path, name: str, sandbox: Sandbox, /) -> Imported:
        """The problems of the pack `name`. Whatever is imported runs only in the sandbox.

        Raises BadInputError if the material cannot be used at all.
        """


class Auditor(Protocol):
    """A domain's part of `bugyard audit`. Each service's `auditing.auditor` has `auditor_for`."""

    async def non_answers(self, problem_id: str) -> Mapping[str, str]:
        """Replies that repair nothing, by a name that is the same for every problem."""

    async def rewrites(self, problem_id: str) -> Mapping[str, str]:
        """Replies that differ from the reference only in style, by name."""

    async def inspect(self, problem_id: str) -> Sequence[Finding]:
        """Check what only the domain can see: rules 3 and 4, and its own guarantees."""

    async def fingerprint(self, problem_id: str) -> str:
        """Text that holds all that the problem's scores depend on: cases and expected values."""

    def chance(self, task_id: str) -> float | None:
        """What guessing earns in a multiple-choice task; None for any other."""
