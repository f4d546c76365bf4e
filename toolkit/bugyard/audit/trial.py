"""Putting one problem through its solution, its non-answers and its rewrites."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from bugyard_shared.contract import MAX_PROMPT_CHARS, MAX_WORKSPACE_PROMPT_CHARS, Grade, ProblemInfo
from bugyard_shared.domain import Auditor, Domain, Finding
from bugyard_shared.seeding import stable_hash

WORST_NON_ANSWER = 0.5


@dataclass(frozen=True)
class PanelGrades:
    """What the grader made of one problem's panel."""

    problem: ProblemInfo
    reference: Grade
    non_answers: Mapping[str, Grade]
    rewrites: Mapping[str, Grade]
    repeatable: bool
    prompt: str
    inspection: tuple[Finding, ...]


async def try_problem(domain: Domain, auditor: Auditor, problem: ProblemInfo) -> PanelGrades:
    problem_id = problem.problem_id

    async def grade(content: str, explain: bool = False) -> Grade:
        return await domain.grade(problem_id, content, explain=explain)

    solution = await domain.solution(problem_id)
    panel = await auditor.non_answers(problem_id)
    reference = await grade(solution)
    non_answers = {name: await grade(text) for name, text in panel.items()}
    rewrites = {name: await grade(t) for name, t in (await auditor.rewrites(problem_id)).items()}
    # The repeats take an episode's path, so they also show that a step agrees with /score.
    again = sorted(panel)[stable_hash(problem_id) % len(panel)]
    repeats = [
        (reference, await grade(solution, explain=True)),
        (non_answers[again], await grade(panel[again], explain=True)),
    ]
    return PanelGrades(
        problem=problem,
        reference=reference,
        non_answers=non_answers,
        rewrites=rewrites,
        repeatable=all(outcome(first) == outcome(second) for first, second in repeats),
        prompt=(await domain.describe(problem_id, hints=True)).prompt,
        inspection=tuple(await auditor.inspect(problem_id)),
    )


def outcome(grade: Grade) -> tuple[float, bool, str]:
    return grade.score, grade.solved, grade.verdict.value


def judge(trial: PanelGrades, *, guessable: bool, workspace: bool = False) -> Iterator[Finding]:
    """The rules that one problem breaks. A guess may be right, so only its average is judged."""
    if not trial.reference.solved or trial.reference.score != 1:
        yield Finding(1, f"the reference {_scored(trial.reference)}")
    for name, grade in trial.rewrites.items():
        if not grade.solved:
            yield Finding(1, f"the rewrite '{name}' {_scored(grade)}")
    grades = [trial.reference, *trial.rewrites.values(), *trial.non_answers.values()]
    lowest_solved = min((grade.score for grade in grades if grade.solved), default=1.0)
    if any(not grade.solved and grade.score >= lowest_solved for grade in grades):
        yield Finding(1, "an unsolved answer scores as much as a solved one")
    for name, grade in trial.non_answers.items():
        if not guessable and (grade.solved or grade.score > WORST_NON_ANSWER):
            yield Finding(2, f"the non-answer '{name}' {_scored(grade)}")
    most = MAX_WORKSPACE_PROMPT_CHARS if workspace else MAX_PROMPT_CHARS
    if len(trial.prompt) > most:
        yield Finding(3, f"the prompt has {len(trial.prompt):,} characters")
    if not trial.repeatable:
        yield Finding(6, "the same submission got two different grades")
    yield from trial.inspection


def _scored(grade: Grade) -> str:
    return f"scores {grade.score:g} with the verdict '{grade.verdict}'"
