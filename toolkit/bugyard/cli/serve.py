"""`bugyard serve`."""

import signal
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from bugyard.cli.options import Packs, Unsafe
from bugyard.extras import require_extra


def serve(
    part: Annotated[
        Literal["gateway", "python", "sql", "logs"] | None,
        Argument(help="Run only this server."),
    ] = None,
    host: Annotated[str | None, Option(help="The address to listen on. [127.0.0.1]")] = None,
    port: Annotated[int | None, Option(help="The port to listen on. [7860]")] = None,
    data: Annotated[
        Path | None, Option(metavar="DIR", help="Where episodes are stored. [./data]")
    ] = None,
    packs: Packs = None,
    ui: Annotated[
        bool | None, Option(help="Offer the web UI at /web, if the 'ui' extra is installed. [on]")
    ] = None,
    unsafe_no_sandbox: Unsafe = False,
) -> None:
    """Run the gateway and the three services. Every setting is also a BUGYARD_* variable."""
    flags = {
        "host": host,
        "port": port,
        "data": data,
        "packs": packs,
        "ui": ui,
        "unsafe_no_sandbox": unsafe_no_sandbox or None,
    }
    with suppress(KeyboardInterrupt):
        if part is None:
            if ui:
                require_extra("ui", "jinja2")
            _serve_all(flags)
        else:
            from bugyard.server import serve_one

            serve_one(part, None, **flags)


def _serve_all(flags: Mapping[str, object]) -> None:
    from bugyard.supervisor import Supervisor

    # Set even for SIGINT, which a shell tells its background jobs to ignore.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    with Supervisor(flags) as supervisor:
        print(f"Bugyard is ready at {supervisor.url} (Ctrl-C stops it)", file=sys.stderr)
        supervisor.watch(threading.Event())
