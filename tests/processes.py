"""Running the real command, and watching real processes."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import httpx
import psutil

BUGYARD = [sys.executable, "-m", "bugyard"]


def environment(**settings):
    return os.environ | {f"BUGYARD_{name.upper()}": str(value) for name, value in settings.items()}


def run_bugyard(*arguments, **settings):
    command = [*BUGYARD, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, env=environment(**settings), timeout=400
    )


def exported(*arguments):
    result = run_bugyard("export", "--with-solutions", *arguments)
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"{condition} never held"
        time.sleep(0.05)
    return result


def is_ready(url):
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/ready").status_code == 200
    return False


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


@contextmanager
def started(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield psutil.Process(process.pid)
        finally:
            process.terminate()
            process.wait(60)


def serving(*arguments, **settings):
    """Runs `bugyard serve`, and gives its process."""
    env = environment(**{"ui": False} | settings)
    return started([*BUGYARD, "serve", *map(str, arguments)], env=env)


def part_of(supervisor, name):
    """The supervisor's living child that serves `name`, if there is one now."""
    for child in supervisor.children():
        with suppress(psutil.Error):
            if name in child.cmdline():
                return child
    return None
