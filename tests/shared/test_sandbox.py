import asyncio
import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from bugyard_shared.errors import OverloadedError, SandboxUnavailableError
from bugyard_shared.patience import waited_s
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.sandbox.run import Ending, Limits
from bugyard_shared.settings import SandboxSettings, available_cpus
from tests.processes import is_alive, wait_until

RUNTIME = "tests.shared.exec_runtime"
PID = "import os; result = os.getpid()"
LOOP = "while True: pass"


@pytest.fixture(scope="module", params=[True, False], ids=["all layers", "seccomp alone"])
async def sandbox(request):
    settings = SandboxSettings(landlock=request.param, namespaces=request.param, memory_limit_mb=96)
    async with Sandbox(RUNTIME, settings) as running:
        yield running


async def result_of(sandbox, source):
    run = await sandbox.run("execute", source, Limits(cpu_seconds=5))
    assert run.ending is Ending.FINISHED, run.error
    return run.records[0]


async def children_of(sandbox):
    return psutil.Process((await sandbox.ensure_running()).pid).children()


async def busy_child(sandbox):
    while True:
        await asyncio.sleep(0.01)
        for child in await children_of(sandbox):
            if child.cpu_times().user >= 0.03:
                return child


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("def f(n): return n and f(n - 1) + 1\nresult = f(10_000)", 10_000),
        ("import sys; sys.stdout.reconfigure(encoding='utf-8'); result = __file__", "job.py"),
        ("result = len(str(7 ** 20_000))", 16_902),
        ("print('naïve ✓'); result = 'ß'.upper() + '\\N{BULLET}'", "SS•"),
        ("import difflib; result = difflib.get_close_matches('appel', ['apple'])", ["apple"]),
        ("import hashlib; result = hashlib.sha256(b'').hexdigest()[:8]", "e3b0c442"),
        ("import uuid; result = uuid.UUID(int=1).hex[-2:]", "01"),
        ("result = 'é'.encode('cp1252').hex()", "e9"),
        ("import email.utils as e; result = e.parsedate('1 Jan 2020 00:00')[0]", 2020),
        ("import logging, unittest, doctest, pathlib, graphlib, queue; result = 1", 1),
        (
            "import datetime as d, zoneinfo as z\n"
            "result = d.datetime(2020, 7, 1, tzinfo=z.ZoneInfo('Europe/Berlin')).isoformat()",
            "2020-07-01T00:00:00+02:00",
        ),
        (
            "import dataclasses\n@dataclasses.dataclass\nclass P:\n  x: 'int'\nresult = P(2).x",
            2,
        ),
    ],
)
async def test_ordinary_python_works(sandbox, source, expected):
    assert await result_of(sandbox, source) == expected


@pytest.mark.parametrize(
    "source",
    [
        f"open({__file__!r})",
        "open({target!r}, 'w')",
        "import os; os.mkdir({target!r})",
        "import os; os.listdir('/')",
        "open('/proc/self/environ')",
        "import socket; socket.socket()",
        "import os; os.fork()",
        "import os; os.execv('/bin/true', ['true'])",
        "import os; os.kill(os.getpid(), 0)",
        "import time; time.sleep(60)",
        "import select; select.select([], [], [], 60)",
        "import os; os.close(3)",
        "import os; os.pwrite(4, b'x', 0)",
        "import resource; resource.setrlimit(resource.RLIMIT_CPU, (1, 1))",
    ],
)
async def test_reaching_outside_is_refused(sandbox, source, tmp_path):
    run = await sandbox.run("execute", source.format(target=str(tmp_path / "trace")), Limits())
    assert run.ending is Ending.RAISED
    assert "PermissionError" in run.error or "not allowed" in run.error
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("source", "ending"),
    [
        ("import os; os._exit(0)", Ending.CRASHED),
        ("import ctypes; ctypes.string_at(0)", Ending.CRASHED),
        (
            "import threading; lock = threading.Lock(); lock.acquire(); lock.acquire()",
            Ending.CRASHED,
        ),
        ("import os; os.write(4, b'not json\\n')", Ending.CRASHED),
        ("import os; os.write(4, b'[' * 200_000 + b'\\n')", Ending.CRASHED),
        ("result = 'x' * 2_000_000", Ending.OUTPUT_LIMIT),
        ("import os; os.write(4, b'1\\n' * 100_000)", Ending.OUTPUT_LIMIT),
        ("bytearray(10**9)", Ending.MEMORY_LIMIT),
        ("import bugyard_python", Ending.RAISED),
        ("import pydantic", Ending.RAISED),
    ],
)
async def test_a_bad_end_keeps_earlier_records_and_harms_no_later_job(sandbox, source, ending):
    run = await sandbox.run("execute_after_record", source, Limits(cpu_seconds=5))
    assert (run.ending, run.records[0]) == (ending, "before")
    assert await result_of(sandbox, "result = 1") == 1


@pytest.mark.parametrize("source", [LOOP, "while True: print('x' * 1000)", "9 ** 9 ** 9"])
async def test_a_runaway_is_stopped_by_its_cpu_time(sandbox, source):
    run = await sandbox.run("execute", source, Limits(cpu_seconds=0.1))
    assert run.ending is Ending.TIMEOUT
    assert 0.1 <= run.cpu_seconds < 2


async def test_a_child_has_no_environment_and_nothing_from_earlier_jobs(sandbox):
    await result_of(sandbox, "import builtins; builtins.left_behind = 1")
    source = "import builtins, os; result = [dict(os.environ), hasattr(builtins, 'left_behind')]"
    assert await result_of(sandbox, source) == [{}, False]


async def test_randomness_and_hashing_are_seeded(sandbox):
    source = "import random; result = [random.random(), hash('bugyard')]"
    async with Sandbox(RUNTIME) as other:
        assert await result_of(sandbox, source) == await result_of(other, source)


async def test_claiming_to_be_done_early_loses_everything(sandbox):
    run = await sandbox.run("execute_after_record", "import os; os.write(3, b'.')", Limits())
    assert (run.ending, run.records) == (Ending.CRASHED, [])


async def test_a_reader_is_reused_until_a_job_goes_wrong_and_never_runs_a_submission(sandbox):
    async def reader():
        return (await sandbox.read("execute", PID, Limits())).records[0]

    first = await reader()
    assert await reader() == first != await result_of(sandbox, PID)
    assert (await sandbox.read("execute", LOOP, Limits(0.1))).ending is Ending.TIMEOUT
    assert await reader() != first


async def test_layers_are_named(sandbox):
    assert sandbox.layers[:2] == ["seccomp", "rlimits"]
    assert sandbox.settings.landlock or len(sandbox.layers) == 2


@pytest.mark.parametrize("victim", ["child", "fork server"])
@pytest.mark.parametrize("sent", [signal.SIGKILL, signal.SIGINT])
async def test_a_signal_from_outside_is_never_the_submissions_fault(victim, sent):
    source = "import time\nwhile time.process_time() < 0.3: pass\nresult = 1"
    async with Sandbox(RUNTIME) as sandbox:
        job = asyncio.create_task(result_of(sandbox, source))
        child = await busy_child(sandbox)
        (child if victim == "child" else child.parent()).send_signal(sent)
        assert await job == 1


async def test_killing_every_idle_child_loses_no_job():
    async with Sandbox(RUNTIME) as sandbox:
        await result_of(sandbox, "")
        for child in await children_of(sandbox):
            child.kill()
        await asyncio.sleep(0.1)
        assert await result_of(sandbox, "result = 1") == 1


async def test_a_child_that_gets_no_cpu_is_our_failure():
    async with Sandbox(RUNTIME, SandboxSettings(wall_limit_s=0.2)) as sandbox:
        with pytest.raises(SandboxUnavailableError, match="BUGYARD_WALL_LIMIT_S"):
            await sandbox.run("execute", LOOP, Limits(cpu_seconds=10))


async def test_a_frozen_fork_server_is_replaced():
    async with Sandbox(RUNTIME, SandboxSettings(workers=1, wall_limit_s=0.2)) as sandbox:
        os.kill(frozen := (await sandbox.ensure_running()).pid, signal.SIGSTOP)
        while (await sandbox.ensure_running()).pid == frozen:
            with suppress(SandboxUnavailableError):
                await result_of(sandbox, "result = 0")
        sandbox.settings.wall_limit_s = 60
        assert [await result_of(sandbox, f"result = {n}") for n in range(5)] == [0, 1, 2, 3, 4]


async def test_a_full_queue_refuses_and_a_cancelled_job_frees_its_worker():
    async with Sandbox(RUNTIME, SandboxSettings(workers=1, queue_limit=1)) as sandbox:
        running = asyncio.create_task(sandbox.run("execute", LOOP, Limits(cpu_seconds=20)))
        queued = asyncio.create_task(result_of(sandbox, "result = 1"))
        await asyncio.sleep(0)
        with pytest.raises(OverloadedError, match="BUGYARD_QUEUE_LIMIT"):
            await result_of(sandbox, "")
        running.cancel()
        assert await queued == 1


async def test_closing_leaves_no_process_or_descriptor():
    before = psutil.Process().num_fds()
    async with Sandbox(RUNTIME) as sandbox:
        await asyncio.gather(*(result_of(sandbox, "") for _ in range(40)))
        children = await children_of(sandbox)
    wait_until(lambda: not any(map(is_alive, children)))
    assert psutil.Process().num_fds() <= before


AS_NOBODY = """
import asyncio, json, os
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.sandbox.run import Limits

async def main():
    async with Sandbox("tests.shared.exec_runtime") as sandbox:
        sources = ["import difflib", "open('/etc/passwd')", "import os; os.fork()", "while 1: pass"]
        runs = [await sandbox.run("execute", source, Limits(0.2)) for source in sources]
        print(json.dumps([os.getuid(), *(run.ending for run in runs)]))

asyncio.run(main())
"""


@pytest.mark.skipif(os.getuid() != 0, reason="every other test already runs unprivileged")
def test_an_unprivileged_user_is_confined_too():
    # The one capability lets `nobody` read an interpreter that is installed in root's home.
    reading = ["--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]
    nobody = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", *reading]
    root = Path(__file__).parents[2]
    output = subprocess.check_output([*nobody, sys.executable, "-c", AS_NOBODY], cwd=root)
    assert json.loads(output) == [65534, "finished", "raised", "raised", "timeout"]


@pytest.mark.parametrize(("quota", "most"), [("50000 100000", 1), ("max 100000", 4096)])
def test_workers_follow_the_containers_cpu_quota(tmp_path, quota, most):
    (tmp_path / "cpu.max").write_text(quota)
    assert available_cpus(tmp_path / "cpu.max") == min(most, len(os.sched_getaffinity(0)))


async def test_time_spent_in_earlier_queues_counts_toward_the_limit():
    async with Sandbox(RUNTIME, SandboxSettings(workers=1, queue_timeout_s=3600)) as sandbox:
        running = asyncio.create_task(sandbox.run("execute", LOOP, Limits(cpu_seconds=20)))
        await asyncio.sleep(0)
        before = waited_s.set(3600)
        with pytest.raises(OverloadedError, match="BUGYARD_QUEUE_TIMEOUT_S"):
            await result_of(sandbox, "result = 1")
        waited_s.reset(before)
        running.cancel()


async def after_prologue(sandbox, prologue, job):
    return await sandbox.run_after(("execute", prologue), ("execute", job), Limits(cpu_seconds=5))


async def test_a_prologue_and_its_job_share_a_child_and_not_their_records(sandbox):
    run = await after_prologue(sandbox, PID, PID + "; result += 1")
    assert (run.ending, run.records) == (Ending.FINISHED, [run.prologue[0] + 1])


@pytest.mark.parametrize(
    "trick",
    [
        "",
        "os.lseek(4, 0, 0)",
        "os.pwrite(4, b'#started\\n' + told, 0)",
        "os.ftruncate(4, 0)",
        "fcntl.fcntl(4, fcntl.F_SETFL, os.O_APPEND)",
    ],
)
@pytest.mark.parametrize(
    "reading", ["os.read(4, 99999)", "os.pread(4, 99999, 0)", "os.read(3, 99999)"]
)
async def test_a_prologue_cannot_tell_what_its_job_holds(sandbox, reading, trick):
    prologue = f"""import fcntl, os
told = b'%d\\n#finished' % (b'sec' + b'ret' in {reading})
{trick}
os.write(4, told)
os._exit(0)"""
    assert (await after_prologue(sandbox, prologue, "'secret'")).prologue in (None, [0])


async def test_a_prologue_that_overflows_its_room_has_not_finished(sandbox):
    run = await after_prologue(sandbox, "result = 'x' * 9000", PID)
    assert (run.prologue, run.records, run.failure) == (None, [], "runtime_error")
