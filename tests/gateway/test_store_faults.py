import asyncio
import os
import shutil
import sqlite3
from contextlib import closing

from tests.gateway.servers import LAMP, eventually


async def test_a_deleted_data_folder_fails_steps_and_readiness(start, tmp_path, caplog):
    gateway = await start()
    session = await gateway.start()
    shutil.rmtree(tmp_path / "data")
    refusal = await gateway.try_step(session, "lamp")
    assert refusal.status_code == 503 and "safe to retry" not in refusal.text
    assert not await gateway.is_ready()
    assert caplog.text.count("episodes.sqlite was deleted or replaced") == 1


async def test_overwritten_pages_fail_readiness(start, tmp_path, caplog):
    gateway = await start()
    await eventually(gateway.is_ready)
    for _ in range(50):
        await gateway.step(await gateway.start(), "x" * 3000)
    with closing(sqlite3.connect(path := tmp_path / "data" / "episodes.sqlite")) as other:
        other.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        with path.open("r+b") as file:
            file.seek(-60 * 4096, os.SEEK_END)
            file.write(b"\xff" * 60 * 4096)
    assert not await gateway.is_ready()
    assert "safe to retry" not in (await gateway.post("/reset", json=LAMP)).text
    assert "malformed" in caplog.text


async def test_episodes_are_played_behind_pgbouncer(start, pooled_url):
    gateway = await start(database_url=pooled_url)

    async def play():
        return (await gateway.step(await gateway.start(), "lamp"))["reward"]

    assert await asyncio.gather(*(play() for _ in range(30))) == [1] * 30


async def test_channel_binding_in_the_url_is_passed_over(start, postgres_url, caplog):
    gateway = await start(database_url=f"{postgres_url}?sslmode=prefer&channel_binding=require")
    assert await gateway.start() and "channel_binding is not supported" in caplog.text
