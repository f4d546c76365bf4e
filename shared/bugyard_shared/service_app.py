"""The factory that turns a domain into a stateless HTTP service."""

import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from fastapi import FastAPI, Request, Response
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Gauge,
    Histogram,
    generate_latest,
)
from pydantic import BaseModel, ValidationError

from bugyard_shared.contract import (
    CallRequest,
    DescribeRequest,
    GradeRequest,
    ProbeRequest,
    ScoreRequest,
)
from bugyard_shared.domain import DomainSpec
from bugyard_shared.errors import BadInputError, explain_invalid
from bugyard_shared.seeding import short_digest
from bugyard_shared.service import Service
from bugyard_shared.serving import RequestScope
from bugyard_shared.settings import ServiceSettings

RequestT = TypeVar("RequestT", bound=BaseModel)


def create_service_app(spec: DomainSpec, settings: ServiceSettings | None = None) -> FastAPI:
    """The service of `spec`. Raises BadInputError at once if a pack is broken."""
    settings = settings or ServiceSettings.load()
    service = Service(spec, settings, settings.packs, settings.grade_cache_mb)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with service.sandbox:
            yield

    app = FastAPI(title=f"Bugyard {spec.name} service", lifespan=lifespan, openapi_url=None)
    app.add_middleware(RequestScope)
    registry = CollectorRegistry()
    _add_work_routes(app, service, registry)
    _add_status_routes(app, service, registry)
    return app


def _add_work_routes(app: FastAPI, service: Service, registry: CollectorRegistry) -> None:
    latency = Histogram("bugyard_service_seconds", "Time to answer.", ["route"], registry=registry)

    def post(
        path: str, model: type[RequestT], answer: Callable[[RequestT], Awaitable[BaseModel]]
    ) -> None:
        timer = latency.labels(path)

        async def endpoint(request: Request) -> Response:
            with timer.time():
                return _json(await answer(_parse(model, await request.body())))

        app.add_route(path, endpoint, methods=["POST"])

    post("/describe", DescribeRequest, service.describe)
    post("/grade", GradeRequest, service.grade)
    post("/probe", ProbeRequest, service.probe)
    post("/call", CallRequest, service.call)
    post("/score", ScoreRequest, service.score)


def _add_status_routes(app: FastAPI, service: Service, registry: CollectorRegistry) -> None:
    queue = Gauge("bugyard_queue_depth", "Submissions waiting for a worker.", registry=registry)
    queue.set_function(lambda: service.sandbox.queue_depth)

    listing = service.catalogue().model_dump_json()
    digest = short_digest(listing)

    @app.get("/catalogue")
    async def catalogue() -> Response:
        return Response(listing, media_type="application/json")

    @app.get("/health")
    async def health() -> dict[str, Any]:
        return {
            "status": "healthy",
            "domain": service.spec.name,
            "sandbox": service.sandbox.layers,
            "queue_depth": service.sandbox.queue_depth,
            "catalogue_digest": digest,
            "task_versions": {name: task.version for name, task in service.index.tasks.items()},
        }

    @app.get("/ready")
    async def ready() -> dict[str, Any]:
        await service.sandbox.ensure_running()
        return await health()

    @app.get("/metrics")
    async def metrics() -> Response:
        return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)


def _parse(model: type[RequestT], body: bytes) -> RequestT:
    try:
        return model.model_validate_json(body)
    except ValidationError as error:
        raise BadInputError(explain_invalid(error.errors())) from error


def _json(reply: BaseModel) -> Response:
    # Feedback quotes what submissions return, which may hold lone surrogates.
    body = json.dumps(reply.model_dump(), ensure_ascii=False).encode(errors="replace")
    return Response(body, media_type="application/json")
