"""What the combined image and openenv.yaml promise, tried without a container."""

import json
import re
import socket
import subprocess
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from jsonschema import validate
from openenv import validation
from openenv.validation.graders.runtime import basic
from openenv.validation.parsers.openenv_yaml import OpenEnvYamlParser
from openenv.validation.runtime.collector import collect_runtime_evidence
from openenv.validation.runtime.contracts import load_runtime_plan

from bugyard.supervisor import StackSettings
from bugyard_gateway.settings import GatewaySettings
from tests.processes import BUGYARD, environment, free_port, is_ready, part_of, started, wait_until

pytestmark = pytest.mark.filterwarnings("ignore:connect.. must be used as a:DeprecationWarning")
ROOT = Path(__file__).parents[2]
MANIFEST = OpenEnvYamlParser().parse(ROOT)
AS_STRANGER = ["unshare", "--map-user=65532", "--map-group=65532"]


@pytest.fixture
def log(tmp_path):
    with (tmp_path / "log").open("w") as file:
        yield file


def serving(log, *prefix, home=None, **settings):
    env = environment(ui=False, **settings) | ({"HOME": str(home)} if home else {})
    return started([*prefix, *BUGYARD, "serve"], env=env, cwd=home, stderr=log)


def said_once_ready(log):
    wait_until(lambda: "Bugyard is ready" in Path(log.name).read_text())
    return Path(log.name).read_text()


@pytest.fixture
def locked(tmp_path):
    """A folder that the stranger cannot write to, on the root file system."""
    if subprocess.run([*AS_STRANGER, "true"], capture_output=True).returncode:
        pytest.skip("user namespaces are not allowed here")
    if tmp_path.stat().st_dev != Path("/").stat().st_dev:
        pytest.skip("temporary folders are not on the root file system")
    (tmp_path / "locked").mkdir(0o555)
    return tmp_path / "locked"


def test_the_image_sets_what_openenv_needs_and_keeps_the_port_of_spaces(monkeypatch):
    for name, value in re.findall(r"(BUGYARD_\w+)=(\S+)", (ROOT / "Dockerfile").read_text()):
        monkeypatch.setenv(name, value)
    settings = StackSettings.load()
    assert (settings.port, settings.second_port) == (7860, 8000)
    assert settings.spare_data.is_relative_to("/tmp")
    assert GatewaySettings.load().data == Path("/data")


def test_an_episode_goes_on_at_the_second_port_even_after_a_restart(tmp_path, log):
    port, second = free_port(), free_port()
    spare = tmp_path / "spare"
    with serving(log, port=port, second_port=second, data=tmp_path, spare_data=spare) as supervisor:
        said_once_ready(log)
        problem = {"task_id": "classify_issue", "seed": 1}
        start = httpx.post(f"http://127.0.0.1:{port}/reset", json=problem, timeout=60).json()
        part_of(supervisor, "gateway").kill()
        wait_until(lambda: is_ready(f"http://127.0.0.1:{second}"))
        step = {"session_id": start["session_id"], "content": "Final answer: cartesian_product"}
        assert httpx.post(f"http://127.0.0.1:{second}/step", json=step).json()["reward"] == 1
    assert not spare.exists()


def test_a_taken_second_port_is_only_a_warning(tmp_path, log):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        second = taken.getsockname()[1]
        with serving(log, port=0, second_port=second, data=tmp_path):
            assert f"BUGYARD_SECOND_PORT: cannot listen on {second}" in said_once_ready(log)


def test_a_stranger_with_a_read_only_home_passes_openenvs_runtime_checks(tmp_path, locked, log):
    url, spare = f"http://127.0.0.1:{(port := free_port())}", tmp_path / "spare"
    settings = {"port": port, "second_port": port, "data": locked, "spare_data": spare}
    with serving(log, *AS_STRANGER, home=locked, **settings):
        said = said_once_ready(log)
        plan = load_runtime_plan(ROOT, MANIFEST.execution)
        evidence = collect_runtime_evidence(url, plan, episode_timeout_s=120)
    assert f"episodes go to {spare}" in said
    assert "BUGYARD_SECOND_PORT" not in said
    assert (spare / "episodes.sqlite").exists()
    steps = [
        json.loads(e.response_json)["data"] for e in evidence.exchanges if e.operation == "step"
    ]
    assert [step["done"] for step in steps] == [False] * 5 + [True]
    assert "42" in steps[3]["observation"]["feedback"]
    subject = SimpleNamespace(runtime_evidence=evidence, manifest=MANIFEST)
    for grader in (
        basic.RewardWellFormedGrader,
        basic.ObservationSchemaGrader,
        basic.StateContractGrader,
    ):
        result = grader().run(subject)
        assert result.status.value == "pass", result.evidence


def test_an_unwritable_volume_is_an_error_in_spite_of_a_spare_folder(tmp_path, locked):
    mount = f'mount -t tmpfs -o ro none {locked} && exec "$@"'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, "sh", *BUGYARD, "serve"]
    env = environment(port=0, ui=False, data=locked, spare_data=tmp_path / "spare")
    result = subprocess.run(command, env=env, capture_output=True, text=True, timeout=90)
    assert f"Cannot write to the data folder {locked}" in result.stderr


def test_the_manifest_fits_openenvs_schema_for_runtime_checks():
    schema = Path(validation.__file__).parent / "schemas" / "manifest-v2.schema.json"
    validate(MANIFEST.model_dump(mode="json"), json.loads(schema.read_text()))


def test_the_manifest_declares_the_tools_of_every_task(server):
    tasks = httpx.get(f"{server}/tasks").json()["tasks"]
    offered = {tool["name"] for task in tasks for tool in task["tools"]}
    assert set(MANIFEST.capabilities.declared_tools) == offered
