"""Grading a trainer's replies, so that only a failure of ours is left without a score."""

from collections.abc import Sequence

from bugyard.api import Api, retrying
from bugyard_shared.contract import MAX_BODY_BYTES, ScoreResult, Verdict
from bugyard_shared.errors import NotFoundError, UnavailableError
from bugyard_shared.text import encodable

_TOO_LONG = ScoreResult(score=0.0, verdict=Verdict.NO_ANSWER)


async def grade(api: Api, submissions: Sequence[tuple[str, str]]) -> list[ScoreResult]:
    """A result for each (problem id, reply). It has no `score` if an outage outlasts the retries.

    An unknown problem raises NotFoundError: waiting would not help, and nor would training on.
    """
    results = {pair: _TOO_LONG for pair in submissions if len(pair[1]) > MAX_BODY_BYTES}
    try:
        await retrying(api.patience_s)(_grade_the_rest, api, submissions, results)
    except UnavailableError as error:
        return [results.get(pair, ScoreResult(error=str(error))) for pair in submissions]
    return [results[pair] for pair in submissions]


async def _grade_the_rest(
    api: Api, submissions: Sequence[tuple[str, str]], results: dict[tuple[str, str], ScoreResult]
) -> None:
    # The same reply always gets the same grade, so a group's duplicates are sent once.
    rest = [pair for pair in dict.fromkeys(submissions) if pair not in results]
    graded = await api.score((problem_id, encodable(reply)) for problem_id, reply in rest)
    results |= {pair: r for pair, r in zip(rest, graded, strict=True) if r.score is not None}
    errors = [result.error or "" for result in graded if result.score is None]
    for error in errors:
        if error.startswith(("Unknown problem", "problem_id:")):
            raise NotFoundError(error)
    if errors:
        raise UnavailableError(errors[0])


def reward_of(result: ScoreResult, *, strict: bool) -> float | None:
    return float(result.solved) if strict and result.score is not None else result.score
