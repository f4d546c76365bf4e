"""The gateway as an ASGI application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from bugyard_gateway import web_proxy
from bugyard_gateway.access import RefuseForeignPages, RequireToken
from bugyard_gateway.gateway import open_gateway
from bugyard_gateway.routes import catalogue, mcp, play, prompts, sockets, status, viewer
from bugyard_gateway.settings import GatewaySettings
from bugyard_gateway.store.opening import check_database
from bugyard_gateway.wire.catalogue import ANSWERED, IN_WORKSPACES
from bugyard_shared.errors import BadInputError, explain_invalid
from bugyard_shared.serving import RequestScope, error_response

_SUMMARY = "Language models learn to debug Python functions, SQL queries and log parsers."
# Routes are tried in order, so the busiest come first.
_ROUTERS = (
    *(play.posts, play.gets, sockets.router, mcp.router),
    *(status.router, catalogue.gets, prompts.posts, viewer.router, web_proxy.router),
)


def create_app(settings: GatewaySettings) -> FastAPI:
    """The gateway. Raises BadInputError at once if it could not store episodes."""
    if not settings.service_urls:
        raise BadInputError("The gateway has no services. List them in BUGYARD_SERVICE_URLS.")
    check_database(settings)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with open_gateway(settings) as gateway:
            app.state.gateway, app.state.drain = gateway, gateway.sockets.drain
            yield

    app = FastAPI(
        title="Bugyard",
        summary=_SUMMARY,
        version=version("bugyard"),
        lifespan=lifespan,
        redoc_url=None,
        exception_handlers={RequestValidationError: _explain_invalid_query},
    )
    for router in _ROUTERS:
        app.include_router(router)
    for environment in (ANSWERED, IN_WORKSPACES):
        app.include_router(catalogue.posts, prefix=f"/{environment}")
    _add_middleware(app, settings)
    return app


def _add_middleware(app: FastAPI, settings: GatewaySettings) -> None:
    """Each wraps those before it."""
    if settings.token:
        app.add_middleware(RequireToken, token=settings.token)
    app.add_middleware(RefuseForeignPages, settings=settings)
    if settings.trusted_proxies:
        app.add_middleware(ProxyHeadersMiddleware, trusted_hosts=settings.trusted_proxies)
    app.add_middleware(RequestScope)


async def _explain_invalid_query(_: Request, error: RequestValidationError) -> Response:
    return error_response(BadInputError(explain_invalid(error.errors())))
