"""Checking an imported problem with the grader that will serve it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bugyard_python.bank.packs import StoredProblem
from bugyard_python.grading.running import Runner
from bugyard_python.grading.scoring import Assessment, assess, own_tests_accept
from bugyard_python.grading.speed import SpeedGate
from bugyard_python.importing.formats import UnusableError
from bugyard_python.prompts import MAX_FIRST_PROMPT_CHARS, describe
from bugyard_python.runtime.values import Outcome, canonical, is_change, raised, show
from bugyard_python.tasks import TESTS_WEIGHT
from bugyard_shared.contract import Verdict
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.sandbox.run import Limits
from bugyard_shared.text import clip

_VARIANTS, _EDITS_TRIED = 3, 40
_PROPOSER = "bugyard_python.authoring.injection.proposals"
_PROPOSING = Limits(cpu_seconds=10.0, output_bytes=8 << 20)
_SLOW_SOLUTION_SECONDS = 0.5
_WORST_NON_ANSWER = 0.5


async def _assess(
    sandbox: Sandbox, stored: StoredProblem, code: str, cpu_seconds: float = 1.0
) -> Assessment:
    problem = replace(stored.problem(), cpu_seconds=cpu_seconds)
    return await assess(Runner(sandbox, problem, [code]), SpeedGate())


async def with_reference_checked(sandbox: Sandbox, stored: StoredProblem) -> StoredProblem:
    """Raises UnusableError unless the solution is solved, well within the CPU limit."""
    strict = stored.model_copy(update={"tests": None, "keeps_arguments": True})
    result = await _assess(sandbox, strict, stored.solution, _SLOW_SOLUTION_SECONDS)
    if any(map(is_change, result.run.outcomes)) or not await _keeps_shown(sandbox, strict):
        strict.keeps_arguments = False
        result = await _assess(sandbox, strict, stored.solution, _SLOW_SOLUTION_SECONDS)
    if result.verdict is Verdict.TIMEOUT:
        raise UnusableError(f"its solution needs over {_SLOW_SOLUTION_SECONDS} s of CPU")
    if result.verdict is not Verdict.OK:
        raise UnusableError(
            f"its solution gives other results when it is run again (verdict '{result.verdict}')"
        )
    # Tests that look at more than results, such as changed arguments, cannot be asked again.
    runner = Runner(sandbox, stored.problem(), [])
    if await own_tests_accept(runner, result.run.outcomes):
        strict.tests = stored.tests
        strict.any_order = await _order_is_free(runner, result.run.outcomes)
    strict.waived = sorted(result.flaws)
    return strict


async def _keeps_shown(sandbox: Sandbox, stored: StoredProblem) -> bool:
    if not stored.shown:
        return True
    run = await Runner(sandbox, stored.problem(), [stored.solution]).shown()
    return not any(is_change(outcome) for outcome, _ in run.results)


async def _order_is_free(runner: Runner, outcomes: Sequence[Outcome]) -> bool:
    """Whether the tests take results in reverse. The cases that they do not make then must too."""
    turned, cases = [*map(_reversed, outcomes)], runner.problem.hidden
    shows = (
        a != b and not case.is_extra for a, b, case in zip(turned, outcomes, cases, strict=True)
    )
    has_extra = any(case.is_extra for case in cases)
    return has_extra and any(shows) and await own_tests_accept(runner, turned)


def _reversed(outcome: Outcome) -> Outcome:
    if isinstance(outcome, dict) and "tuple" in outcome:
        return {"tuple": outcome["tuple"][::-1]}
    return outcome[::-1] if isinstance(outcome, list) else outcome


async def with_given_bug(sandbox: Sandbox, stored: StoredProblem) -> StoredProblem:
    result = await _assess(sandbox, stored, stored.buggy)
    if result.verdict is Verdict.OK:
        raise UnusableError("its buggy version passes every test")
    if result.verdict is Verdict.NO_ANSWER:
        raise UnusableError(f"its buggy version does not define {stored.entry_point}")
    return await _with_symptoms(sandbox, stored, result)


async def with_injected_bugs(sandbox: Sandbox, stored: StoredProblem) -> list[StoredProblem]:
    """A few variants, each with a different edit that the cases catch and that does not hang."""
    payload = {"solution": stored.solution, "name": stored.entry_point, "limit": _EDITS_TRIED}
    run = await sandbox.beside(_PROPOSER).run("propose_bugs", payload, _PROPOSING)
    if run.failure:
        raise UnusableError(f"injecting bugs into its solution ended with '{run.failure}'")
    listing, *proposals = run.records
    reference = await _assess(sandbox, stored, listing)
    if reference.verdict is not Verdict.OK:
        raise UnusableError("its solution stops working when it is laid out again")
    patience = max(0.1, 5 * reference.run.cpu_seconds)
    variants: list[StoredProblem] = []
    for category, code in proposals:
        changes = {"solution": listing, "buggy": code, "category": category}
        variant = stored.model_copy(update=changes)
        result = await _assess(sandbox, variant, code, min(patience, 1.0))
        if result.verdict is not Verdict.OK and not result.run.failure:
            variant.problem_id += f"/{len(variants)}"
            variants.append(await _with_symptoms(sandbox, variant, result))
        if len(variants) == _VARIANTS:
            break
    if not variants:
        raise UnusableError("no injected bug makes one of its tests fail")
    return variants


async def _with_symptoms(
    sandbox: Sandbox, stored: StoredProblem, result: Assessment
) -> StoredProblem:
    """Record how the broken program does, with the examples that it fails put first."""
    problem, failing = result.problem, {}
    if stored.shown:
        run = await Runner(sandbox, problem, [stored.buggy]).shown()
        for at, (outcome, _) in enumerate(run.results):
            if not problem.accepts(outcome, problem.shown[at]):
                failing[at] = clip(show(outcome), 240)
    order = sorted(range(len(stored.shown)), key=lambda at: at not in failing)
    changes = {
        "passed": result.passed,
        "shown": [stored.shown[at] for at in order],
        "symptoms": list(failing.values())[:2],
    }
    return stored.model_copy(update=changes)


def warnings_about(stored: StoredProblem) -> Iterator[str]:
    """Where the problem falls short of the rules that built-in problems keep."""
    total = len(stored.hidden)
    commonest = Counter(canonical(case.expected) for case in stored.hidden).most_common(1)[0][1]
    if TESTS_WEIGHT * stored.passed / total > _WORST_NON_ANSWER:
        yield f"the unchanged code passes {stored.passed} of its {total} cases"
    if TESTS_WEIGHT * commonest / total > _WORST_NON_ANSWER:
        yield f"a constant passes {commonest} of its {total} cases"
    for case in stored.hidden:
        if (error := raised(case.expected) or "") not in stored.description + stored.solution:
            yield f"the solution raises {error} on {clip(show(case.arguments), 60)}, so fixes must"
    if not stored.description:
        yield "it has no description, so nothing says what the code should do"
    if (size := len(describe(stored.problem(), hints=True).prompt)) > MAX_FIRST_PROMPT_CHARS:
        yield f"its prompt has {size:,} characters"
