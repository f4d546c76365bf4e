import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bugyard_gateway.app import create_app
from bugyard_gateway.settings import GatewaySettings
from bugyard_gateway.store.database import StoreError
from bugyard_gateway.store.opening import open_database
from bugyard_gateway.store.schema import MIGRATIONS, migrate
from bugyard_python.domain import SPEC
from bugyard_shared.errors import BadInputError
from bugyard_shared.service_app import create_service_app
from bugyard_shared.settings import ServiceSettings
from tests.gateway.servers import Client, eventually, serving
from tests.postgres import run_sql
from tests.python.projects.playing import PACK

VERSION_1 = Path(__file__).with_name("store_version_1.sql")
FOR_EVER = {"retention_days": 0, "session_timeout_s": 1e12}


def run_script(store, script):
    if "database_url" in store:
        return run_sql(store["database_url"], script)
    store["data"].mkdir(exist_ok=True)
    with closing(sqlite3.connect(store["data"] / "episodes.sqlite")) as connection:
        connection.executescript(script)


async def test_an_episode_survives_a_restart_with_its_own_terms(own_gateway, store):
    async with own_gateway(**store, reward_mode="delta") as before:
        session = await before.start()
        first = await before.step(session, "lamb", request_id="1")
    async with own_gateway(**store, max_probes=0) as after:
        assert await after.step(session, "lamb", request_id="1") == first
        probed = await after.step(session, "why", action_type="probe")
        assert probed["observation"]["slips"] == [{"position": 3}]
        assert (await after.step(session, "lamp"))["reward"] == 0.25


async def test_a_version_1_store_opens_and_its_episode_goes_on(start, store):
    run_script(store, VERSION_1.read_text())
    gateway = await start(**store, **FOR_EVER)
    (listed,) = (await gateway.ok("/episodes"))["episodes"]
    episode = await gateway.ok(f"/episodes/{listed['id']}")
    assert [step["content"] for step in episode["steps"]] == ["lamb", "why"]
    assert (await gateway.step("kept", "lamb", request_id="first"))["reward"] == 0.75
    last = await gateway.step("kept", "lamp")
    assert (last["reward"], last["observation"]["step"]) == (0.25, 2)


async def test_a_version_2_store_opens_and_its_workspace_goes_on(start, store, stack):
    projects = create_service_app(SPEC, ServiceSettings(packs=PACK))
    url = await stack.enter_async_context(serving(projects))
    async with Client(url) as service:
        version = (await service.ok("/health"))["task_versions"]["pantry"]
    added = VERSION_1.with_name("store_version_2.sql").read_text().replace("TASK_VERSION", version)
    run_script(store, VERSION_1.read_text() + added)
    gateway = await start(**store, **FOR_EVER, service_urls=[url])
    seen = (await gateway.step("working", tool="view", arguments={"path": "."}))["observation"]
    assert (seen["calls_left"], seen["changed_files"]) == (3, ["pantry/amounts.py"])
    assert (await gateway.step("working", action_type="noop"))["reward"] == 1


async def test_a_migration_is_applied_once_and_whole_or_not_at_all(store):
    added = "ALTER TABLE episodes ADD COLUMN note TEXT"

    async def upgrade(script):
        async with open_database(GatewaySettings(**store)) as database:
            await opened.wait()
            await migrate(database, [*MIGRATIONS, script])
            return await database.read("SELECT note FROM episodes")

    opened = asyncio.Barrier(1)
    with pytest.raises(StoreError):
        await upgrade(f"{added}; SELECT nonsense")
    opened = asyncio.Barrier(3)
    assert await asyncio.gather(*(upgrade(added) for _ in range(3))) == [[]] * 3
    with pytest.raises(BadInputError, match="Upgrade Bugyard"):
        create_app(GatewaySettings(**store, service_urls="http://127.0.0.1"))


async def test_several_gateways_can_create_one_store_together(store):
    async def create():
        async with open_database(GatewaySettings(**store)) as database:
            return await database.read("SELECT COUNT(*) AS rows FROM heartbeat")

    assert await asyncio.gather(*(create() for _ in range(6))) == [[{"rows": 1}]] * 6


async def test_retention_deletes_old_episodes_but_not_one_in_play(start, store):
    gateway = await start(**store, retention_days=0.3 / 86400, session_timeout_s=1)
    await gateway.start(episode_id="in play")
    await gateway.step(await gateway.start(), "lamp")

    async def only_one_is_left():
        return [e["label"] for e in (await gateway.ok("/episodes"))["episodes"]] == ["in play"]

    await eventually(only_one_is_left)
    async with open_database(GatewaySettings(**store)) as database:
        assert await database.read("SELECT * FROM steps") == []


async def test_a_step_that_cannot_be_stored_is_a_503_and_costs_nothing(start, store):
    gateway = await start(**store)
    session = await gateway.start()
    run_script(store, "ALTER TABLE starters RENAME TO away; ALTER TABLE heartbeat RENAME TO gone")
    run_script(store, "ALTER TABLE steps RENAME COLUMN content_json TO moved")
    assert (await gateway.try_step(session, "lamp")).status_code == 503
    assert (await gateway.post("/reset")).status_code == 503
    assert not await gateway.is_ready() and await gateway.ok("/health")
    run_script(store, "ALTER TABLE steps RENAME COLUMN moved TO content_json")
    assert (await gateway.step(session, "lamb"))["observation"]["attempts_left"] == 2
    assert len((await gateway.ok("/episodes"))["episodes"]) == 1


async def test_the_gateway_outlives_its_connections_to_postgresql(start, postgres_url):
    gateway = await start(database_url=postgres_url)
    session = await gateway.start()
    ours = "application_name = 'bugyard' AND datname = current_database()"
    run_sql(postgres_url, f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {ours}")
    await eventually(gateway.is_ready)
    assert (await gateway.step(session, "lamp"))["done"]


def refusal(**settings):
    with pytest.raises(BadInputError) as raised:
        create_app(GatewaySettings.load(**{"service_urls": "http://127.0.0.1"} | settings))
    assert "\n" not in str(raised.value)
    return str(raised.value)


def test_an_unusable_folder_or_file_gets_one_line_and_is_left_alone(tmp_path):
    file = tmp_path / "episodes.sqlite"
    file.write_text("These are somebody's notes, and no database.\n" * 9)
    assert "--data" in refusal(data=file / "inside")
    assert f"{file}: file is not a database" in refusal(data=tmp_path)
    assert file.read_text().startswith("These are")


def test_an_unusable_database_url_gets_one_line_without_its_password(postgres_server):
    missing = postgres_server.replace("@", ":hunter2@") + "/missing"
    assert '"missing" does not exist' in refusal(database_url=missing)
    for url in (
        missing,
        "postgresql://me:hunter2/x@127.0.0.1/db",
        "mysql://me:hunter2@127.0.0.1/db",
    ):
        assert (
            "BUGYARD_DATABASE_URL" in (line := refusal(database_url=url)) and "hunter2" not in line
        )


def test_service_urls_are_read_as_people_type_them(monkeypatch):
    monkeypatch.setenv("BUGYARD_SERVICE_URLS", " http://python:8001/, http://proxy/sql ,")
    assert GatewaySettings.load().service_urls == ["http://python:8001", "http://proxy/sql"]
    assert "must start with http://" in refusal(service_urls="python:8001")
    assert "BUGYARD_SERVICE_URLS" in refusal(service_urls="")
