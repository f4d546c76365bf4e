"""Fixtures for a real PostgreSQL. Import both into a conftest.py; they skip where there is none."""

import asyncio
import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.processes import free_port, started, wait_until


def _binaries():
    """Debian keeps the server's programs off the PATH."""
    on_path = shutil.which("initdb")
    found = [on_path] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not found:
        pytest.skip("PostgreSQL is not installed")
    return Path(found[-1]).resolve().parent


def _owner():
    """Arguments that run a command as an ordinary user. PostgreSQL refuses root."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def run_sql(url, sql):
    """Run a script and return when it is done, whether or not an event loop is running."""
    asyncpg = pytest.importorskip("asyncpg")

    async def run():
        connection = await asyncpg.connect(url)
        try:
            await connection.execute(sql)
        finally:
            await connection.close()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, run()).result()


def _wait_until_ready(binaries, server, port):
    check = [binaries / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(port)]
    while subprocess.run(check).returncode:
        assert server.poll() is None, "PostgreSQL stopped while it was starting"
        time.sleep(0.05)


@pytest.fixture(scope="session")
def postgres_server():
    """The URL, without a database's name, of a private server on loopback."""
    pytest.importorskip("asyncpg")
    binaries, owner = _binaries(), _owner()
    with tempfile.TemporaryDirectory(prefix="bugyard-postgres-") as folder:
        if owner:
            os.chown(folder, owner["user"], owner["group"])
        how = {"cwd": folder, "stdout": subprocess.DEVNULL, **owner}
        create = ["-D", "data", "-U", "bugyard", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run([binaries / "initdb", *create], check=True, **how)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        listen = ["-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        listen += ["-c", "log_min_messages=fatal"]
        with subprocess.Popen([binaries / "postgres", *listen], **how) as server:
            try:
                _wait_until_ready(binaries, server, port)
                yield f"postgresql://bugyard@127.0.0.1:{port}"
            finally:
                server.send_signal(signal.SIGQUIT)


@pytest.fixture
def postgres_url(postgres_server):
    """The URL of a new, empty database."""
    name = f"test_{secrets.token_hex(6)}"
    run_sql(f"{postgres_server}/postgres", f"CREATE DATABASE {name}")
    return f"{postgres_server}/{name}"


@pytest.fixture
def pooled_url(postgres_url):
    """The same database behind PgBouncer, which gives each transaction any of two connections."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    if not program:
        pytest.skip("PgBouncer is not installed")
    place, port = urlsplit(postgres_url), free_port()
    with tempfile.TemporaryDirectory(prefix="bugyard-pgbouncer-") as folder:
        os.chmod(folder, 0o755)
        Path(folder, "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={place.port} user=bugyard\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\ndefault_pool_size = 2\n"
        )
        with started([program, "-q", "pgbouncer.ini"], cwd=folder, **_owner()):
            check = [_binaries() / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(port)]
            wait_until(lambda: subprocess.run(check).returncode == 0)
            yield postgres_url.replace(f":{place.port}/", f":{port}/")
