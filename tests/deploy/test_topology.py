"""The compose topology as real processes, behind the nginx configuration that compose mounts."""

import os
import re
import shutil
import socket
import socketserver
import struct
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import pytest
import yaml

from tests.deploy.players import Players
from tests.postgres import postgres_server, postgres_url  # noqa: F401
from tests.processes import free_port, is_ready, serving, started, wait_until

ROOT = Path(__file__).parents[2]
NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
# Each container gets a loopback address of its own.
HOSTS = {
    "gateway": ["127.0.0.2", "127.0.0.3"],
    "python": ["127.0.0.4", "127.0.0.5"],
    "sql": ["127.0.0.6"],
    "logs": ["127.0.0.7"],
}


class ComposeDns(socketserver.BaseRequestHandler):
    """Answers a service's name with an A record for each replica, as Docker's DNS does."""

    def handle(self):
        query, channel = self.request
        name = query[13 : 13 + query[12]].decode()
        record = b"\xc0\x0c" + struct.pack("!HHIH", 1, 1, 600, 4)
        answers = [record + socket.inet_aton(address) for address in HOSTS[name]]
        header = query[:2] + struct.pack("!5H", 0x8180, 1, len(answers), 0, 0)
        channel.sendto(header + query[12:] + b"".join(answers), self.client_address)


@contextmanager
def proxy(folder, ports):
    with socketserver.UDPServer(("127.0.0.1", 0), ComposeDns) as dns:
        threading.Thread(target=dns.serve_forever, daemon=True).start()
        config = (ROOT / "deploy" / "nginx.conf").read_text().replace("/tmp/", f"{folder}/")
        config = re.sub(r"\b(7860|800[123])\b", lambda port: str(ports[port[0]]), config)
        config = config.replace("listen ", "listen 127.0.0.1:")
        config = config.replace("127.0.0.11", f"127.0.0.1:{dns.server_address[1]}")
        (folder / "nginx.conf").write_text(config)
        directives = "daemon off;" + "user root;" * (os.getuid() == 0)
        with started([NGINX, "-e", "stderr", "-c", folder / "nginx.conf", "-g", directives]):
            yield
        dns.shutdown()


def total(url, metric):
    lines = httpx.get(f"{url}/metrics").text.splitlines()
    return sum(float(line.split()[-1]) for line in lines if line.startswith(metric))


@pytest.mark.skipif(NGINX is None, reason="nginx is not installed")
def test_episodes_move_between_gateways_and_outlive_replicas(tmp_path, postgres_url):  # noqa: F811
    ports = {name: free_port() for name in ("7860", "8001", "8002", "8003")}
    port = ports["7860"]
    services = ",".join(f"http://127.0.0.1:{ports[name]}" for name in ("8001", "8002", "8003"))
    settings = {"service_urls": services, "database_url": postgres_url, "port": port}
    with ExitStack() as running:
        running.enter_context(proxy(tmp_path, ports))
        processes = {
            f"http://{host}:{port}": running.enter_context(serving(name, host=host, **settings))
            for name, hosts in reversed(HOSTS.items())
            for host in hosts
        }
        wait_until(lambda: all(map(is_ready, processes)))
        gateways, replicas = (
            [f"http://{h}:{port}" for h in HOSTS[n]] for n in ("gateway", "python")
        )

        start = httpx.post(f"{gateways[0]}/reset", json={"task_id": "fix_query"}).json()
        for gateway, left in zip([*gateways[::-1], gateways[1]], (2, 1, 0), strict=True):
            step = {"session_id": start["session_id"], "action_type": "noop"}
            observation = httpx.post(f"{gateway}/step", json=step, timeout=60).json()["observation"]
            assert observation["attempts_left"] == left

        with Players(f"http://127.0.0.1:{port}").playing() as players:
            players.wait_for_progress()
            graded = 'bugyard_service_seconds_count{route="/grade"}'
            assert all(total(replica, graded) for replica in replicas)
            for victim in (replicas[0], gateways[0]):
                processes[victim].kill()
                players.wait_for_progress()
        players.check_nothing_was_lost()


def test_compose_publishes_only_the_gateway_and_hardens_every_container():
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["gateway"]
    assert all(s["read_only"] and s["cap_drop"] == ["ALL"] for s in services.values())
    stages = re.findall(r"^FROM \S+ AS (\w+)", (ROOT / "Dockerfile").read_text(), re.M)
    assert {s["build"]["target"] for s in services.values() if "build" in s} <= set(stages)
