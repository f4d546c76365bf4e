"""What the gateway is, and how it is doing."""

from typing import Literal

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel, Field
from starlette.responses import PlainTextResponse

from bugyard_gateway.gateway import gateway_of
from bugyard_gateway.routes.plain import errors
from bugyard_gateway.services.domain_client import DomainClient
from bugyard_gateway.store.episodes import check_writable
from bugyard_shared.errors import UnavailableError

router = APIRouter(tags=["Status"])


class DomainHealth(BaseModel):
    up: bool = Field(description="Whether any of its URLs answers.")
    sandbox: list[str]
    versions_mixed: bool = Field(description="Whether its replicas were lately seen to differ.")


class Health(BaseModel):
    status: Literal["healthy"] = "healthy"
    sandbox: list[str] = Field(description="The layers of confinement active in every service.")
    services: dict[str, DomainHealth] = Field(description="By domain, once it has answered.")


class Metadata(BaseModel):
    name: str
    description: str
    version: str


@router.get("/health")
async def health(request: Request) -> Health:
    """Liveness. It answers 200 whatever the state of the services and the store."""
    directory = gateway_of(request).directory
    await directory.first_look()
    domains = sorted(directory.domains.items())
    services = {name: _domain_health(domain) for name, domain in domains if domain.replicas}
    return Health(sandbox=_in_all([s.sandbox for s in services.values()]), services=services)


@router.get("/ready", responses=errors(503))
async def ready(request: Request) -> Health:
    """Readiness: every service's catalogue is known, and the store takes a write."""
    gateway = gateway_of(request)
    if not gateway.directory.complete:
        raise UnavailableError("A service has not answered yet. GET /health lists those that have.")
    await check_writable(gateway.database)
    return await health(request)


@router.get("/metadata", responses=errors(401))
async def metadata(request: Request) -> Metadata:
    return Metadata(name="bugyard", description=request.app.summary, version=request.app.version)


@router.get("/metrics", response_class=PlainTextResponse, responses={401: {}})
async def metrics(request: Request) -> Response:
    """Counters and gauges in Prometheus's format."""
    registry = gateway_of(request).metrics.registry
    return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)


def _domain_health(domain: DomainClient) -> DomainHealth:
    return DomainHealth(
        up=any(replica.up for replica in domain.replicas),
        sandbox=_in_all([replica.health.sandbox for replica in domain.replicas if replica.health]),
        versions_mixed=domain.mixed,
    )


def _in_all(lists: list[list[str]]) -> list[str]:
    return [name for name in lists[0] if all(name in other for other in lists)] if lists else []
