"""The screens that read stored episodes: the list, a replay, and two runs side by side."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from fastapi import APIRouter, Request

from bugyard.web import charts
from bugyard.web.addresses import OUTCOMES, address, choice_in, filters_in, for_api, name_in
from bugyard.web.calls import stored_call
from bugyard.web.comparison import compare
from bugyard.web.diffs import code_in
from bugyard.web.editors import editor_for
from bugyard.web.rendering import Screen, render
from bugyard.web.steps import LABEL
from bugyard.web.visit import Visit, Visitor
from bugyard_gateway.wire.history import (
    MOST_COUNTED,
    EpisodeDetail,
    EpisodePage,
    EpisodeStats,
    LabelList,
    ProblemStats,
    StoredStep,
)
from bugyard_shared.contract import SPLITS
from bugyard_shared.errors import NotFoundError, UnavailableError

_PAGE_SIZE, _PLOTTED, _COMPARED = 20, 100_000, 20_000
router = APIRouter()


class Turn(NamedTuple):
    step: StoredStep
    versions: tuple[str, str] | None
    """The code that stood before the step, and the step's own, if it has any."""


@router.get("/screens/episodes")
async def episodes(request: Request, visit: Visitor) -> Screen:
    filters = filters_in(request.query_params)
    before = name_in(request.query_params, "before")
    edges = {"before": before, "after": None if before else name_in(request.query_params, "after")}
    query = for_api(filters) | edges | {"min_steps": 1, "limit": _PAGE_SIZE}
    page = await visit.stored(EpisodePage, "", **query)
    offered = await _offered(visit) | {"outcomes": OUTCOMES, "most": MOST_COUNTED}
    html = render("episodes.html", page=page, filters=filters, **offered)
    return Screen(title="Episodes", address=address("/web/episodes", **filters, **edges), html=html)


@router.get("/charts")
async def plots(request: Request, visit: Visitor) -> str:
    """They come by themselves, so that the list does not wait for them."""
    query = for_api(filters_in(request.query_params))
    stats = await visit.stored(EpisodeStats, "/stats", **query, latest=_PLOTTED)
    return render("charts.html", stats=stats, charts=charts, most=_PLOTTED)


@router.get("/screens/episodes/{id}")
async def replay(visit: Visitor, id: str) -> Screen:
    if not re.fullmatch(r"[0-9a-f]{1,64}", id):
        raise NotFoundError("That is not an episode's address.")
    try:
        episode = await visit.stored(EpisodeDetail, f"/{id}")
    except NotFoundError as error:
        raise NotFoundError("No such episode is stored. Old ones are deleted.") from error
    shown = {"episode": episode, "turns": list(_turns(episode)), "stored_call": stored_call}
    html = render("replay.html", **shown, **await _problem(visit, episode))
    return Screen(title=episode.problem_id, address=f"/web/episodes/{id}", html=html)


@router.get("/screens/compare")
async def runs(request: Request, visit: Visitor) -> Screen:
    query, offered = request.query_params, await _offered(visit)
    latest = sorted(offered["labels"], key=lambda label: label == LABEL)
    a, b = name_in(query, "a"), name_in(query, "b")
    b = b or next((label for label in latest if label != a), None)
    a = a or next((label for label in latest if label != b), None)
    filters = {"task": name_in(query, "task"), "split": choice_in(query, "split", SPLITS)}
    tallied = [
        await visit.stored(ProblemStats, "/problems", label=label, **filters, latest=_COMPARED)
        for label in ((a, b) if a and b else ())
    ]
    rows = compare(*(stats.by_problem for stats in tallied)) if tallied else []
    is_cut = any(stats.episodes == _COMPARED for stats in tallied)
    shown = {"a": a, "b": b, "filters": filters, "rows": rows, "cut_at": is_cut and _COMPARED}
    html = render("compare.html", **shown, **offered, charts=charts)
    return Screen(title="Compare", address=address("/web/compare", a=a, b=b, **filters), html=html)


async def _offered(visit: Visit) -> dict[str, Any]:
    """What there is to filter by."""
    labels, tasks = (await visit.stored(LabelList, "/labels")).labels, await visit.api.tasks()
    return {
        "labels": [each.label for each in labels if each.label],
        "tasks": [task.task_id for task in tasks],
        "splits": SPLITS,
        "levels": sorted({level for task in tasks for level in task.levels}),
    }


async def _problem(visit: Visit, episode: EpisodeDetail) -> dict[str, Any]:
    """The problem as the episode began with it, or else why it cannot be shown."""
    reset = episode.model_dump(include={"problem_id", "hints", "max_calls"})
    try:
        seen = (await visit.preview(**reset)).observation
    except (NotFoundError, UnavailableError) as error:
        return {"seen": None, "missing": str(error)}
    if seen.task_version != episode.task_version:
        return {"seen": None, "missing": f"The task is now at version {seen.task_version}."}
    domains = {task.task_id: task.domain for task in await visit.api.tasks()}
    return {"seen": seen, "editor": editor_for(domains.get(seen.task_id, ""), seen)}


def _turns(episode: EpisodeDetail) -> Iterator[Turn]:
    code = code_in(episode.starter)
    for step in episode.steps:
        answer = None if step.answer is None else code_in(step.answer)
        yield Turn(step, None if answer is None else (code, answer))
        code = code if answer is None else answer
