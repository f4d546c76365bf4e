"""Every tool that runs code is confined by the kernel, whatever the disk in memory answers."""

import os

import pytest

from bugyard_python.domain import SPEC
from bugyard_shared.service import open_service
from bugyard_shared.settings import SandboxSettings
from tests.python.projects.playing import PACK, ROUND_UP, Player

# A new `posix` module has the real system calls, which the disk in memory does not stand before.
ESCAPES = """
import _imp, _io, _socket, importlib.machinery, os, sys, threading, time
del sys.modules["posix"]
real = _imp.create_builtin(importlib.machinery.BuiltinImporter.find_spec("posix"))
attempts = {
    "read": lambda: _io.FileIO(SECRET).read(),
    "write": lambda: real.open(TARGET, os.O_CREAT | os.O_WRONLY),
    "mkdir": lambda: real.mkdir(TARGET),
    "list": lambda: real.listdir("/"),
    "stat": lambda: real.stat(SECRET),
    "socket": _socket.socket,
    "fork": real.fork,
    "exec": lambda: real.execv("/bin/true", ["true"]),
    "signal": lambda: real.kill(PARENT, 0),
    "thread": threading.Thread(target=int).start,
    "sleep": lambda: time.sleep(60),
    "read in memory": lambda: open(SECRET).read(),
    "import the bank": lambda: __import__("bugyard_python.bank.shelf"),
    "environment": lambda: os.environ["PATH"],
}
refused = []
for name, attempt in attempts.items():
    try:
        attempt()
    except (OSError, RuntimeError, ImportError, KeyError):
        refused.append(name)
os.makedirs(os.path.dirname(TARGET))
open(TARGET, "w").close()
RESULT = f"refused {len(refused)} of {len(attempts)}"
"""
ALL = "refused 14 of 14"


@pytest.fixture(scope="module", params=[True, False], ids=["all layers", "seccomp alone"])
async def confined(request):
    settings = SandboxSettings(landlock=request.param, namespaces=request.param)
    async with open_service(SPEC, PACK, settings) as service:
        yield service


@pytest.fixture
def escapes(tmp_path):
    (secret := tmp_path / "secret").write_text("hidden")
    places = str(secret), str(tmp_path / "trace"), os.getpid()
    yield f"SECRET, TARGET, PARENT = {places}{ESCAPES}"
    assert list(tmp_path.iterdir()) == [secret]


async def test_run_is_confined(confined, escapes):
    assert await Player(confined).call("run", code=f"{escapes}print(RESULT)") == ALL


async def test_debug_and_its_commands_are_confined(confined, escapes):
    commands = [f"!exec({escapes!r}, (scope := {{}}))", "p scope['RESULT']"]
    for target in ("x = 1", "test_doubling"):
        assert f"'{ALL}'" in await Player(confined).call("debug", target=target, commands=commands)


async def test_test_and_the_grader_are_confined(confined, escapes):
    player = Player(confined)
    await player.call("edit", path="pantry/escapes.py", old="", new=escapes)
    fix = f"{ROUND_UP['new']} if __import__('pantry.escapes').escapes.RESULT == {ALL!r} else 0"
    await player.call("edit", **ROUND_UP | {"new": fix})
    assert (await player.call("test")).startswith("0 failed")
    assert (await player.grade()).solved


async def test_file_tools_never_touch_the_hosts_disk(confined, escapes, tmp_path):
    player = Player(confined)
    for path in (str(tmp_path / "secret"), f"../..{tmp_path}/secret", f"pantry/../../..{tmp_path}"):
        assert "outside the workspace" in await player.call("view", path=path)
        assert "outside the workspace" in await player.call("search", pattern="hidden", path=path)
        assert "outside the workspace" in await player.call(
            "edit", path=f"{path}.py", old="", new="1"
        )
