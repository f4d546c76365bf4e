"""The gateway's settings. Each is also a `BUGYARD_*` variable."""

from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, HttpUrl
from pydantic_settings import NoDecode

from bugyard_gateway.wire import RewardMode
from bugyard_shared.settings import ServerSettings


def _split_commas(value: Any) -> Any:
    if isinstance(value, str):
        return [part.strip() for part in value.split(",") if part.strip()]
    return value


def _checked_url(url: str) -> str:
    if not url.lower().startswith(("http://", "https://")):
        raise ValueError(f"'{url}' must start with http:// or https://")
    return str(HttpUrl(url)).rstrip("/")


def _checked_network(network: str) -> str:
    return network if network == "*" else str(ip_network(network, strict=False))


Url = Annotated[str, AfterValidator(_checked_url)]
Network = Annotated[str, AfterValidator(_checked_network)]
_COMMAS = BeforeValidator(_split_commas)


class GatewaySettings(ServerSettings):
    service_urls: Annotated[list[Url], NoDecode, _COMMAS] = Field(
        default_factory=list,
        description="The services, separated by commas. Several may be replicas of one domain.",
    )
    data: Path = Field(Path("data"), description="The folder of the SQLite episode store.")
    database_url: str | None = Field(
        None, repr=False, description="A `postgresql://` URL, to store episodes there instead."
    )
    database_connections: int = Field(
        10, ge=2, description="Connections that each gateway may open to PostgreSQL."
    )
    allowed_origins: Annotated[list[Url], NoDecode, _COMMAS] = Field(
        default_factory=list,
        description="Origins whose pages may call the gateway besides its own, such as a proxy's "
        "`https://bugyard.example`.",
    )
    token: str | None = Field(
        None, repr=False, description="A secret that clients must send as a bearer token."
    )
    reward_mode: RewardMode = Field(
        "shaped", description="What `reward` is when a reset does not say."
    )
    web_url: Url | None = Field(None, description="The web UI to offer at `/web`.")
    max_probes: int = Field(5, ge=0, description="Probes in an episode.")
    implicit_sessions: bool = Field(
        True,
        description="A request with no `session_id` means its address's latest episode. "
        "Turn this off on a shared server.",
    )
    trusted_proxies: Annotated[list[Network], NoDecode, _COMMAS] = Field(
        default_factory=list,
        description="Addresses or networks whose `X-Forwarded-For` is believed, or `*`.",
    )
    session_timeout_s: float = Field(
        3600, gt=0, description="How long an HTTP or MCP session lasts without a reset or step."
    )
    socket_timeout_s: float = Field(
        6 * 3600, gt=0, description="How long a WebSocket may stay silent before it is closed."
    )
    client_timeout_s: float = Field(
        30, gt=0, description="How long a client may take over each MiB that it sends or receives."
    )
    max_sockets: int = Field(16384, ge=1, description="WebSockets that may be open at once.")
    retention_days: float = Field(
        30, ge=0, le=36500, description="How long episodes are kept. 0 keeps them for ever."
    )
    startup_wait_s: float = Field(
        30, ge=0, description="For this long after the start, requests wait for a late service."
    )
    service_timeout_s: float = Field(
        40, gt=0, description="How long a call may wait for a service's answer."
    )
    queue_timeout_s: float = Field(
        20, gt=0, description="How long a step may wait in queues, in all, before a 503."
    )
    service_connections: int = Field(256, ge=1, description="Calls in flight to each service URL.")
    service_backlog: int = Field(
        8192, ge=0, description="Calls that may wait for each service URL before a 503."
    )
    score_concurrency: int = Field(
        4, ge=1, description="Chunks of one `/score` batch in flight to each service URL."
    )
    health_interval_s: float = Field(
        2, gt=0, description="The pause between checks of a service's health and catalogue."
    )
    health_timeout_s: float = Field(
        4, gt=0, description="A service that misses this three times running counts as down."
    )
