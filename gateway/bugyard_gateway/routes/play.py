"""Episodes and scores over HTTP."""

from typing import Annotated, ClassVar

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field, SkipValidation

from bugyard_gateway.access import address_of
from bugyard_gateway.gateway import gateway_of
from bugyard_gateway.routes.plain import BODY_ERRORS, PlainRoute, errors, json_response
from bugyard_gateway.scoring import Batch, Submission
from bugyard_gateway.store.sessions import Session, new_session_id
from bugyard_gateway.wire import Name, ResetReply, ResetRequest, State, StepReply, StepRequest
from bugyard_shared.contract import MAX_SCORE_BODY_BYTES, ScoreReply
from bugyard_shared.errors import BadInputError

posts = APIRouter(route_class=PlainRoute, tags=["Play"], responses=BODY_ERRORS)
gets = APIRouter(tags=["Play"], responses=errors(401, 404, 422, 503))

_MOST_ITEMS = 100_000
_ANY_PROBLEM = ResetRequest()


class ScoreBatch(BaseModel):
    max_bytes: ClassVar[int] = MAX_SCORE_BODY_BYTES

    items: list[SkipValidation[Submission]] = Field(
        max_length=_MOST_ITEMS, description="A malformed item gets an `error` of its own."
    )


@posts.post("/reset", response_model=ResetReply, responses=errors(404, 409))
async def reset(request: Request, body: ResetRequest = _ANY_PROBLEM) -> Response:
    """Start an episode in a new session."""
    gateway, session_id = gateway_of(request), new_session_id()
    address = address_of(request) if gateway.settings.implicit_sessions else None
    reply = await gateway.referee.reset(Session(session_id, address=address), body)
    reply["session_id"] = session_id
    return json_response(reply)


@posts.post("/step", response_model=StepReply, responses=errors(404, 409))
async def step(request: Request, body: StepRequest) -> Response:
    """Submit an answer, or probe. A bad submission is an ordinary observation."""
    # Ignoring an id that was put in the query could step another of the client's episodes.
    given = request.query_params.get("session_id") if body.session_id is None else body.session_id
    session = await _session(request, given)
    return json_response(await gateway_of(request).referee.step(session, body))


@gets.get("/state")
async def state(request: Request, session_id: Annotated[Name | None, Query()] = None) -> State:
    """Where the session's episode stands."""
    return await gateway_of(request).referee.state(await _session(request, session_id))


@posts.post("/score", response_model=ScoreReply)
async def score(request: Request, body: ScoreBatch) -> Response:
    """Grade submissions without episodes. The results are in the items' order."""
    gateway = gateway_of(request)
    batch = Batch(gateway.settings, gateway.directory, gateway.metrics)
    return json_response(await batch.score(body.items))


async def _session(request: Request, session_id: str | None) -> Session:
    gateway = gateway_of(request)
    if session_id is not None:
        return await gateway.sessions.named(session_id)
    if not gateway.settings.implicit_sessions:
        raise BadInputError("This server needs the session_id from the reply to /reset.")
    return await gateway.sessions.latest_of(address_of(request))
