"""What the viewer reads: stored episodes, and problems that no episode is playing."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from bugyard_gateway.access import allow_viewing
from bugyard_gateway.gateway import gateway_of
from bugyard_gateway.preview import Previewer
from bugyard_gateway.routes.plain import BODY_ERRORS, PlainRoute, errors, json_response
from bugyard_gateway.store.history import History
from bugyard_gateway.wire import Name
from bugyard_gateway.wire.history import (
    EpisodeDetail,
    EpisodePage,
    EpisodeStats,
    LabelList,
    PageQuery,
    ProblemStats,
    StatsQuery,
    TallyQuery,
)
from bugyard_gateway.wire.preview import PreviewReply, PreviewRequest

_stored = APIRouter(prefix="/episodes", tags=["Episodes"], responses=errors(401, 403, 422, 503))
_posts = APIRouter(route_class=PlainRoute, tags=["Catalogue"], responses=BODY_ERRORS)


async def _history(request: Request) -> History:
    gateway = gateway_of(request)
    allow_viewing(request, gateway.settings)
    return gateway.history


Allowed = Annotated[History, Depends(_history)]


@_stored.get("")
async def episodes(history: Allowed, query: Annotated[PageQuery, Query()]) -> EpisodePage:
    """A page of episodes, the newest first."""
    return await history.page(query)


@_stored.get("/stats")
async def episode_stats(history: Allowed, query: Annotated[StatsQuery, Query()]) -> EpisodeStats:
    """Mean score and solve rate, over time, by category and by level."""
    return await history.stats(query)


@_stored.get("/problems")
async def problem_stats(
    request: Request, history: Allowed, query: Annotated[TallyQuery, Query()]
) -> ProblemStats:
    """Mean score and solve rate for each problem, from which runs can be compared."""
    directory = gateway_of(request).directory
    await directory.settled()
    return await history.problems(query, directory.index)


@_stored.get("/labels")
async def labels(history: Allowed, limit: Annotated[int, Query(ge=1, le=500)] = 100) -> LabelList:
    """The labels that resets gave as `episode_id`."""
    return await history.labels(limit)


@_stored.get("/{id}", responses=errors(404))
async def episode(history: Allowed, id: Name) -> EpisodeDetail:
    """One episode, with all of its steps."""
    return await history.detail(id)


@_posts.post("/preview", response_model=PreviewReply, responses=errors(404, 409))
async def preview(request: Request, body: PreviewRequest) -> Response:
    """What a reset would show, or a first call in a workspace. No episode is made."""
    gateway = gateway_of(request)
    previewer = Previewer(gateway.settings, gateway.directory, gateway.episodes, gateway.metrics)
    return json_response(await previewer.preview(body))


router = APIRouter()
router.include_router(_stored)
router.include_router(_posts)
