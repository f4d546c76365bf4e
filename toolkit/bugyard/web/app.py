"""The web UI as an ASGI application: one page, its scripts, and the HTML that they ask for.

It keeps nothing between requests. The address says what is shown, and the browser's tab holds the
token, the episode and the drafts, so a restart loses nothing.
"""

from collections.abc import Awaitable, Callable
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request, Response
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import HTMLResponse
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from bugyard.web import episodes, play, steps
from bugyard.web.rendering import Screen, render
from bugyard.web.visit import Visitor
from bugyard_shared.errors import NotFoundError
from bugyard_shared.serving import RequestScope

_PAGES = ("", "play", "episodes", "episodes/{id}", "compare", "catalogue")
_HEADERS = {
    # The editor writes style sheets of its own.
    "content-security-policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "base-uri 'none'; form-action 'self'"
    ),
    "x-content-type-options": "nosniff",
    "cache-control": "no-cache",
}
_router = APIRouter()


def create_web_app() -> ASGIApp:
    """The UI, under `/web`, for the server at BUGYARD_URL."""
    app = FastAPI(openapi_url=None, redirect_slashes=False, exception_handlers={404: _unknown})
    for page in _PAGES:
        app.add_api_route(f"/web/{page}", _shell, methods=["GET", "HEAD"])
    for router in (_router, play.router, steps.router, episodes.router):
        app.include_router(router, prefix="/web/api")
    app.mount("/web/static", StaticFiles(directory=Path(__file__).parent / "static"))
    app.add_middleware(GZipMiddleware, compresslevel=4)
    app.middleware("http")(_add_headers)
    app.add_middleware(RequestScope)
    return app


async def _shell() -> Response:
    """Every address gets the same page, which needs no token. Its script asks for the screen."""
    return HTMLResponse(render("shell.html"))


@_router.get("/screens/catalogue")
async def catalogue(visit: Visitor) -> Screen:
    html = render("catalogue.html", tasks=await visit.api.tasks())
    return Screen(title="Catalogue", address="/web/catalogue", html=html)


async def _unknown(request: Request, error: Exception) -> Response:
    raise NotFoundError("The web UI has no such address. It starts at /web.") from error


async def _add_headers(
    request: Request, answer: Callable[[Request], Awaitable[Response]]
) -> Response:
    response = await answer(request)
    response.headers.update(_HEADERS)
    if request.url.path.startswith("/web/api/"):
        response.headers["cache-control"] = "no-store"
    return response
