import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.processes import (
    BUGYARD,
    environment,
    free_port,
    is_alive,
    is_ready,
    part_of,
    run_bugyard,
    serving,
    started,
    wait_until,
)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_one_signal_to_the_supervisor_leaves_no_process(tmp_path, stop):
    port = free_port()
    with serving(port=port, data=tmp_path) as supervisor:
        wait_until(lambda: is_ready(f"http://127.0.0.1:{port}"))
        family = supervisor.children(recursive=True)
        assert len(family) > 7
        supervisor.send_signal(stop)
        wait_until(lambda: not any(map(is_alive, [supervisor, *family])))


@pytest.mark.parametrize(("drain_s", "status", "text"), [(30, 200, "timeout"), (0, 503, "retry")])
def test_sigterm_lets_a_step_finish_within_the_drain(tmp_path, drain_s, status, text):
    url = f"http://127.0.0.1:{(port := free_port())}"
    server = serving(port=port, data=tmp_path, drain_timeout_s=drain_s)
    with server as supervisor, ThreadPoolExecutor() as pool:
        wait_until(lambda: is_ready(url))
        start = httpx.post(f"{url}/reset", json={"task_id": "fix_logic_bug", "seed": 0}).json()
        loop = f"def {start['observation']['function_name']}(*a):\n    while True: pass"
        step = pool.submit(httpx.post, f"{url}/step", json={"content": loop}, timeout=60)
        [fork_server] = part_of(supervisor, "python").children()
        wait_until(lambda: any(child.cpu_times().user > 0.05 for child in fork_server.children()))
        supervisor.terminate()
        assert step.result().status_code == status
        assert text in step.result().text


def the_one_line(result):
    assert result.returncode == 2
    [line] = result.stderr.splitlines()
    return line


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run_bugyard("serve", "--port", taken.getsockname()[1], "--data", tmp_path)
    assert "already in use" in the_one_line(result)


def test_an_unwritable_data_folder_gets_one_line():
    assert "/proc/nowhere" in the_one_line(run_bugyard("serve", port=0, data="/proc/nowhere"))


def test_a_broken_pack_gets_one_line(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "pack.json").write_text("{")
    result = run_bugyard("serve", "--packs", tmp_path, port=0, data=tmp_path)
    assert "mine is broken" in the_one_line(result)


def test_where_nothing_confines_serving_needs_the_unsafe_flag(tmp_path):
    # Under linux32 the machine calls itself one that the sandbox has no filter for.
    serve, url = ["linux32", *BUGYARD, "serve"], f"http://127.0.0.1:{(port := free_port())}"
    env = environment(port=port, data=tmp_path, ui=False)
    refusal = the_one_line(subprocess.run(serve, env=env, capture_output=True, text=True))
    assert "Docker" in refusal
    assert "--unsafe-no-sandbox" in refusal
    with started([*serve, "--unsafe-no-sandbox"], env=env):
        wait_until(lambda: is_ready(url))
        assert "seccomp" not in httpx.get(f"{url}/health").text
        httpx.post(f"{url}/reset", json={"task_id": "fix_logic_bug"}, timeout=60)
        step = httpx.post(f"{url}/step", json={"action_type": "noop"}, timeout=60).json()
        assert step["observation"]["tests_total"] > step["observation"]["tests_passed"]


def test_a_bad_setting_is_named(tmp_path):
    result = run_bugyard("serve", port=0, data=tmp_path, workers="many")
    assert "BUGYARD_WORKERS" in the_one_line(result)
