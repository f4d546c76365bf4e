"""The wheel, installed by itself in a clean environment and used from another directory."""

import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import httpx
import pytest

from tests.processes import environment, free_port, is_ready, started, wait_until

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("elsewhere")
    uv = [sys.executable, "-m", "uv", "--quiet"]
    subprocess.run([*uv, "build", "--wheel", "--out-dir", folder, ROOT], check=True)
    subprocess.run([*uv, "venv", "--python", sys.executable, folder / "venv"], check=True)
    install = ["pip", "install", "--python", folder / "venv", "-c", ROOT / "requirements.txt"]
    subprocess.run([*uv, *install, *folder.glob("*.whl")], check=True)
    return folder


def run(home, program, *arguments):
    command = [home / "venv" / "bin" / program, *arguments]
    return subprocess.run(command, cwd=home, capture_output=True, text=True)


def test_an_episode_of_every_task_is_solved(home):
    url = f"http://127.0.0.1:{(port := free_port())}"
    serve = [home / "venv" / "bin" / "bugyard", "serve"]
    with started(serve, cwd=home, env=environment(port=port)), httpx.Client(base_url=url) as http:
        wait_until(lambda: is_ready(url))
        assert http.get("/").headers["location"].endswith("docs")
        played = run(home, "python", ROOT / "scripts" / "play-tasks", url)
    assert played.returncode == 0, played.stdout + played.stderr
    assert "Solved 12 of 12 tasks" in played.stdout


def test_the_wheel_holds_every_file_of_the_packages(home):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = [
        ROOT / name for name in project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    ]
    assert set(packages) == {path.parent for path in ROOT.glob("*/bugyard*/__init__.py")}
    files = {
        path.relative_to(package.parent).as_posix()
        for package in packages
        for path in package.rglob("*")
        if path.is_file() and not re.search(r"/(__pycache__|\.\w+_cache)/", str(path))
    }
    with zipfile.ZipFile(*home.glob("*.whl")) as wheel:
        assert files - set(wheel.namelist()) == set()


def test_a_missing_extra_names_its_install_command(home):
    client = run(home, "python", "-c", "from bugyard import BugyardEnv")
    assert "pip install '.[client]'" in client.stderr


def test_help_and_version_load_no_heavy_library(home):
    for flag in ("--help", "--version"):
        result = run(home, "python", "-X", "importtime", "-m", "bugyard", flag)
        assert "bugyard" in result.stdout
        assert not {"fastapi", "pytest", "sqlglot", "httpx"} & set(result.stderr.split())
