"""The gateway and the services as separate processes, restarted when they die.

The supervisor holds every listening socket. A restarted server therefore keeps its port, and
connections made while it is down wait for it instead of being refused.
"""

import os
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, HTTPException
from importlib.util import find_spec
from pathlib import Path
from typing import Self

from pydantic import Field

from bugyard.domains import PACKAGES, check_packs
from bugyard_gateway.settings import GatewaySettings
from bugyard_shared.errors import BadInputError, UnavailableError
from bugyard_shared.serving import listen
from bugyard_shared.settings import ServiceSettings, available_cpus

_START_TIMEOUT_S = 180
_RESTART_PAUSE_S = 1.0
_UI_NICENESS = 10
_UI_TRIES = 3
_UI_SETTLED_S = 120
# The UI calls the API with its visitor's token only, and directly.
_UI_ENVIRONMENT = {
    "BUGYARD_TOKEN": "",
    "BUGYARD_DATABASE_URL": "",
    "no_proxy": "*",
}
_LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class StackSettings(ServiceSettings):
    replicas: int = Field(
        default_factory=lambda: max(1, available_cpus() // 4),
        ge=1,
        description="Processes that `bugyard serve` runs for each service, which share its "
        "workers. The default is one for every four CPUs.",
    )
    ui: bool = Field(True, description="Offer the web UI at `/web`, if its extra is installed.")
    second_port: int = Field(
        0,
        ge=0,
        le=65535,
        description="Another port for the same gateway, passed over with a warning if it is "
        "taken. 0 means none. The combined image sets 8000, which OpenEnv's tools call.",
    )
    spare_data: Path | None = Field(
        None,
        description="Where episodes go, with a warning, if the data folder exists on the root file "
        "system and cannot be written. The combined image sets `/tmp/bugyard`.",
    )


class _Server:
    def __init__(
        self, name: str, listeners: Sequence[socket.socket], environment: Mapping[str, str]
    ) -> None:
        self.name = name
        self._listeners = listeners
        self._environment = environment
        self.start()

    def start(self) -> None:
        descriptors = [listener.fileno() for listener in self._listeners]
        self.started = time.monotonic()
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "bugyard.server", self.name, *map(str, descriptors)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pass_fds=descriptors,
            env=self._environment,
            process_group=0,  # Ctrl-C reaches the supervisor alone, which stops them in order.
        )

    def restart(self) -> None:
        print(f"{self.last_words()} Restarting it.", file=sys.stderr)
        self.start()

    def last_words(self) -> str:
        """Why the process, which has ended, did so."""
        reason = self.process.communicate()[0].decode()
        return reason or f"The {self.name} process ended with code {self.process.returncode}."

    def finish(self, timeout_s: float) -> None:
        with self.process, suppress(subprocess.TimeoutExpired):
            try:
                self.process.wait(timeout_s)
            finally:
                self.process.kill()


class _WebUi(_Server):
    """It gives way to the API for the CPU, and is given up if it keeps dying."""

    _failures = 0

    def start(self) -> None:
        super().start()
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, self.process.pid, os.nice(0) + _UI_NICENESS)

    def restart(self) -> None:
        if self._failures == _UI_TRIES:
            return
        settled = time.monotonic() - self.started > _UI_SETTLED_S
        self._failures = 1 if settled else self._failures + 1
        if self._failures < _UI_TRIES:
            return super().restart()
        print(f"{self.last_words()} The API goes on without the web UI.", file=sys.stderr)
        for listener in self._listeners:
            listener.close()


class Supervisor:
    """Entering it starts the stack and waits until it is ready; leaving it drains and stops it."""

    def __init__(self, flags: Mapping[str, object]) -> None:
        """`flags` are settings by name. Those that are not None override the environment's."""
        self._settings = StackSettings.load(**flags)
        self._flags = flags
        self._servers: list[_Server] = []
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        check_packs(self._settings.packs)
        with self._cleanup:
            self._start_all()
            self._wait_until_ready()
            self._start_ui()
            self._cleanup = self._cleanup.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def _start_all(self) -> None:
        settings = self._settings
        front = self._cleanup.enter_context(listen(settings.host, settings.port))
        self._address = (_LOOPBACK.get(settings.host, settings.host), front.getsockname()[1])
        self.url = _url(*self._address)
        backs = {name: self._cleanup.enter_context(listen("127.0.0.1", 0)) for name in PACKAGES}
        has_ui = settings.ui and find_spec("jinja2") is not None
        self._web = self._cleanup.enter_context(listen("127.0.0.1", 0)) if has_ui else None
        environment = self._environment(
            web_url=_url(*self._web.getsockname()) if self._web else None,
            service_urls=",".join(_url(*back.getsockname()) for back in backs.values()),
            workers=max(1, settings.workers // settings.replicas),
            data=self._data_folder(),
        )
        self._cleanup.callback(self._stop_all)
        self._servers.append(_Server("gateway", [front, *self._second_front()], environment))
        for name, back in list(backs.items()) * settings.replicas:
            self._servers.append(_Server(name, [back], environment))

    def _second_front(self) -> list[socket.socket]:
        """A taken port is no error: on the host's network, 8000 is often a model server's."""
        port = self._settings.second_port
        if port in (0, self._address[1]):
            return []
        try:
            return [self._cleanup.enter_context(listen(self._settings.host, port))]
        except BadInputError:
            print(
                f"Going on without BUGYARD_SECOND_PORT: cannot listen on {port}.", file=sys.stderr
            )
            return []

    def _data_folder(self) -> Path:
        gateway, spare = GatewaySettings.load(**self._flags), self._settings.spare_data
        if not spare or gateway.database_url or not _is_locked_in_image(gateway.data):
            return gateway.data
        print(
            f"{gateway.data} cannot be written, so episodes go to {spare}. "
            f"Mount a volume at {gateway.data} to keep them.",
            file=sys.stderr,
        )
        return spare

    def _start_ui(self) -> None:
        if self._web:
            environment = self._environment(url=self.url) | _UI_ENVIRONMENT
            self._servers.append(_WebUi("web", [self._web], environment))

    def _environment(self, **more: object) -> dict[str, str]:
        given = {**self._flags, **more}
        return dict(os.environ) | {
            f"BUGYARD_{name.upper()}": str(value)
            for name, value in given.items()
            if value is not None
        }

    def _wait_until_ready(self) -> None:
        deadline = time.monotonic() + _START_TIMEOUT_S
        while not self._is_ready():
            for server in self._servers:
                if server.process.poll() is not None:
                    raise UnavailableError(server.last_words())
            if time.monotonic() > deadline:
                raise UnavailableError(f"Bugyard was not ready after {_START_TIMEOUT_S} s.")
            time.sleep(0.05)

    def _is_ready(self) -> bool:
        with closing(HTTPConnection(*self._address, timeout=1)) as connection:
            try:
                connection.request("GET", "/ready")
                return connection.getresponse().status == 200
            except (OSError, HTTPException):
                return False

    def watch(self, stop: threading.Event) -> None:
        """Restart whatever dies, until `stop` is set."""
        while not stop.wait(0.1):
            for server in self._servers:
                rested = time.monotonic() - server.started > _RESTART_PAUSE_S
                if rested and server.process.poll() is not None:
                    server.restart()

    def _stop_all(self) -> None:
        """Stop the gateway first, as its last requests still need the services."""
        try:
            for group in (self._servers[:1], self._servers[1:]):
                for server in group:
                    server.process.terminate()
                for server in group:
                    server.finish(self._settings.drain_timeout_s + 5)
        finally:
            for server in self._servers:
                server.process.kill()


def _is_locked_in_image(folder: Path) -> bool:
    """Never true of a volume: whoever mounts one wants the episodes there, or an error."""
    is_on_root = os.path.isdir(folder) and folder.stat().st_dev == os.stat("/").st_dev
    return is_on_root and not os.access(folder, os.W_OK)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
