"""A server for the length of a `with` block."""

import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bugyard.supervisor import StackSettings, Supervisor
from bugyard_gateway.settings import GatewaySettings
from bugyard_shared.errors import BadInputError, suggest


@contextmanager
def local(
    *, packs: str | Path | None = None, data: str | Path | None = None, **settings: Any
) -> Iterator[str]:
    """Start a private server on a free loopback port, and give its URL.

    Episodes go to `data`, or to a temporary folder. Any other setting can be given by its name,
    as in `local(reward_mode="delta")`. The environment's token, database and second port are
    not used, and there is no web UI without `ui=True`.
    """
    known = StackSettings.model_fields.keys() | GatewaySettings.model_fields.keys()
    for name in sorted(settings.keys() - known):
        raise BadInputError(f"Unknown setting '{name}'.{suggest(name, known)}")
    with tempfile.TemporaryDirectory(prefix="bugyard-") as scratch:
        private = {"host": "127.0.0.1", "port": 0, "log_level": "warning", "drain_timeout_s": 2}
        given = private | {"packs": packs, "data": data or scratch, "ui": False} | settings
        with Supervisor({"token": "", "database_url": "", "second_port": 0} | given) as supervisor:
            stop = threading.Event()
            watcher = threading.Thread(target=supervisor.watch, args=[stop], daemon=True)
            watcher.start()
            try:
                yield supervisor.url
            finally:
                stop.set()
                watcher.join()
