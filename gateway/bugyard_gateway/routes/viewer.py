"""Stored episodes, for the viewer."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request

from bugyard_gateway.access import allow_viewing
from bugyard_gateway.gateway import gateway_of
from bugyard_gateway.routes.plain import errors
from bugyard_gateway.store.history import History
from bugyard_gateway.wire import Name
from bugyard_gateway.wire.history import (
    EpisodeDetail,
    EpisodePage,
    EpisodeStats,
    PageQuery,
    StatsQuery,
)

router = APIRouter(prefix="/episodes", tags=["Episodes"], responses=errors(401, 403, 422, 503))


async def _history(request: Request) -> History:
    gateway = gateway_of(request)
    allow_viewing(request, gateway.settings)
    return gateway.history


Allowed = Annotated[History, Depends(_history)]


@router.get("")
async def episodes(history: Allowed, query: Annotated[PageQuery, Query()]) -> EpisodePage:
    """A page of episodes, the newest first."""
    return await history.page(query)


@router.get("/stats")
async def episode_stats(history: Allowed, query: Annotated[StatsQuery, Query()]) -> EpisodeStats:
    """Mean score and solve rate, over time and by category."""
    return await history.stats(query)


@router.get("/{id}", responses=errors(404))
async def episode(history: Allowed, id: Name) -> EpisodeDetail:
    """One episode, with all of its steps."""
    return await history.detail(id)
