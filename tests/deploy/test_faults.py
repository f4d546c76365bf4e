"""Under load, no fault gives a wrong reward, counts an attempt twice or loses a step."""

import errno
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.deploy.players import Players
from tests.processes import (
    BUGYARD,
    environment,
    free_port,
    is_ready,
    part_of,
    serving,
    started,
    wait_until,
)


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    port, data = free_port(), tmp_path_factory.mktemp("data")
    with serving(port=port, data=data, health_timeout_s=0.5, health_interval_s=0.2) as supervisor:
        wait_until(lambda: is_ready(f"http://127.0.0.1:{port}"))
        yield supervisor, Players(f"http://127.0.0.1:{port}")


def kill_sandbox_children(supervisor, players):
    for _ in range(10):
        for child in part_of(supervisor, "python").children()[0].children():
            with suppress(psutil.NoSuchProcess):
                child.kill()
        players.wait_for_progress(4)


def kill_the_fork_server(supervisor, _):
    part_of(supervisor, "python").children()[0].kill()


def kill_the_service(supervisor, _):
    part_of(supervisor, "python").kill()


def kill_the_gateway(supervisor, _):
    part_of(supervisor, "gateway").kill()


def freeze_the_service(supervisor, players):
    service, before = part_of(supervisor, "python"), players.refusals
    service.suspend()
    try:
        wait_until(lambda: players.refusals > before)
    finally:
        service.resume()


@pytest.mark.parametrize(
    "fault",
    [
        kill_sandbox_children,
        kill_the_fork_server,
        freeze_the_service,
        kill_the_service,
        kill_the_gateway,
    ],
)
def test_a_fault_under_load_harms_no_episode(stack, fault):
    supervisor, players = stack
    with players.playing():
        players.wait_for_progress()
        fault(supervisor, players)
        players.wait_for_progress()
    players.check_nothing_was_lost()


def test_a_full_disk_under_load_harms_no_episode(tmp_path):
    small_disk = [
        "unshare",
        "-Urm",
        "sh",
        "-c",
        'mount -t tmpfs -o size=24m disk "$0" && exec "$@"',
    ]
    if subprocess.run([*small_disk, tmp_path, "true"], capture_output=True).returncode:
        pytest.skip("this user cannot mount a small disk")
    url = f"http://127.0.0.1:{(port := free_port())}"
    env = environment(port=port, data=tmp_path, ui=False)
    with started([*small_disk, tmp_path, *BUGYARD, "serve"], env=env) as supervisor:
        wait_until(lambda: is_ready(url))
        filler = Path(f"/proc/{supervisor.pid}/root{tmp_path}/filler")
        with Players(url).playing() as players:
            players.wait_for_progress(4)
            with pytest.raises(OSError, match=f"Errno {errno.ENOSPC}"):
                filler.write_bytes(bytes(24 << 20))
            wait_until(lambda: players.refusals)
            filler.unlink()
            players.wait_for_progress()
        players.check_nothing_was_lost()
