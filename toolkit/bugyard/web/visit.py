"""Calling the API for a visitor, with that visitor's rights and no others."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any
from urllib.parse import unquote

from fastapi import Depends, Request

from bugyard.api import Api, ModelT, server_token
from bugyard.web.addresses import address
from bugyard_gateway.access import MAY_VIEW_HEADER
from bugyard_gateway.web_proxy import TOKEN_HEADER
from bugyard_gateway.wire import ForbiddenError, UnauthorizedError
from bugyard_gateway.wire.preview import PreviewReply
from bugyard_shared.errors import BadInputError


@dataclass(frozen=True)
class Visit:
    """One request from one visitor."""

    api: Api
    has_token: bool
    may_view: bool
    """Whether the gateway would show stored episodes to the visitor's own address."""
    origin: str
    """The server's URL as the visitor's browser knows it."""

    async def preview(self, **request: Any) -> PreviewReply:
        return await self.api.call(PreviewReply, "/preview", request)

    async def stored(self, model: type[ModelT], path: str, **query: Any) -> ModelT:
        """Ask for stored episodes, unless the visitor could not have asked for them directly."""
        if not self.may_view:
            raise ForbiddenError(
                "Stored episodes hold other people's work. They are shown only on a loopback "
                "server, under its own name or one in BUGYARD_ALLOWED_ORIGINS, or to those who "
                "have its BUGYARD_TOKEN, and this server has none."
            )
        return await self.api.call(model, address(f"/episodes{path}", **query))


@lru_cache(maxsize=32)
def _api(token: str) -> Api:
    """The page does the retrying, since it can tell its visitor why they wait."""
    return Api(token=token, patience_s=0)


async def _visit(request: Request) -> Visit:
    headers = request.headers
    try:
        # The token is never None, which would mean this process's own BUGYARD_TOKEN.
        token = server_token(unquote(headers.get(TOKEN_HEADER, "")))
    except BadInputError as error:
        raise UnauthorizedError(str(error)) from error
    scheme, host = (
        headers.get(f"x-forwarded-{name}", default).partition(",")[0].strip()
        for name, default in (("proto", "http"), ("host", request.url.netloc))
    )
    return Visit(_api(token), bool(token), MAY_VIEW_HEADER in headers, f"{scheme}://{host}")


Visitor = Annotated[Visit, Depends(_visit)]
