"""Running one of Bugyard's servers in this process, by itself or as the supervisor's child."""

import os
import signal
import socket
import sys
import threading
from typing import Any

from starlette.types import ASGIApp

from bugyard_shared.errors import BugyardError
from bugyard_shared.serving import listen, run_server
from bugyard_shared.settings import ServerSettings, ServiceSettings


def serve_one(
    name: str, listener: socket.socket | None = None, *others: socket.socket, **flags: Any
) -> None:
    """Serve `gateway`, `web` or a domain until a signal stops it."""
    app, settings = _build(name, flags)
    run_server(name, app, settings, listener or listen(settings.host, settings.port), *others)


def _build(name: str, flags: dict[str, Any]) -> tuple[ASGIApp, ServerSettings]:
    # Each process imports only its own part, which keeps it small and quick to start.
    if name == "gateway":
        from bugyard_gateway.app import create_app
        from bugyard_gateway.settings import GatewaySettings

        gateway = GatewaySettings.load(**flags)
        return create_app(gateway), gateway
    if name == "web":
        from bugyard.web.app import create_web_app

        return create_web_app(), ServerSettings.load(**flags)
    from bugyard.domains import spec_of
    from bugyard_shared.service_app import create_service_app

    service = ServiceSettings.load(**flags)
    return create_service_app(spec_of(name), service), service


def _stop_when_orphaned() -> None:
    """Standard input is a pipe from the supervisor, which closes however the supervisor ends."""
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)


def _run_as_child(name: str, *descriptors: str) -> None:
    threading.Thread(target=_stop_when_orphaned, daemon=True).start()
    reasons = os.dup(1)
    os.dup2(2, 1)
    try:
        serve_one(name, *(socket.socket(fileno=int(number)) for number in descriptors))
    except BugyardError as error:
        os.write(reasons, str(error)[:4000].encode(errors="replace"))
        sys.exit(2)


if __name__ == "__main__":
    _run_as_child(*sys.argv[1:])
