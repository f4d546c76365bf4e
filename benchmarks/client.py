"""A lean client, as it shares the CPUs with the servers. It raises on any unexpected result."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager
from itertools import islice
from typing import Any

import aiohttp

from benchmarks.job import Job


class Session:
    def __init__(self, socket: aiohttp.ClientWebSocketResponse[bool]) -> None:
        self._socket = socket

    async def call(self, kind: str, **data: Any) -> dict[str, Any]:
        await self._socket.send_str(json.dumps({"type": kind, "data": data}))
        reply: dict[str, Any] = await self._socket.receive_json()
        if reply["type"] == "error":
            raise RuntimeError(reply["data"]["message"])
        return reply

    async def timed(self, kind: str, **data: Any) -> float:
        start = time.perf_counter()
        await self.call(kind, **data)
        return time.perf_counter() - start

    async def play(self, job: Job, *, right: bool = True) -> float:
        """One reset and one step. Gives the step's seconds."""
        return await self.submit(job.problem_id, job.submission(right=right), right=right)

    async def submit(self, problem_id: str, content: str, *, right: bool) -> float:
        await self.call("reset", problem_id=problem_id)
        start = time.perf_counter()
        reply = await self.call("step", content=content)
        if reply["data"]["observation"]["solved"] != right:
            raise RuntimeError(f"{problem_id} was graded wrongly")
        return time.perf_counter() - start

    async def use(self, tool: str, **arguments: Any) -> float:
        return await self.timed("step", action_type="tool", tool=tool, arguments=arguments)


@asynccontextmanager
async def sessions(url: str, count: int = 1) -> AsyncIterator[list[Session]]:
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
        sockets = [await http.ws_connect(f"{url}/ws") for _ in range(count)]
        yield [Session(socket) for socket in sockets]
        await asyncio.gather(*(socket.close() for socket in sockets))


async def episodes_per_second(url: str, jobs: Iterator[Job], width: int, count: int) -> float:
    """Play `count` episodes over `width` sessions at once."""

    async def play_all(session: Session, pending: Iterable[Job]) -> None:
        for job in pending:
            await session.play(job)

    async with sessions(url, width) as players:
        pending, start = islice(jobs, count), time.perf_counter()
        await asyncio.gather(*(play_all(session, pending) for session in players))
        return count / (time.perf_counter() - start)


async def groups_per_second(url: str, groups: Sequence[tuple[Job, list[str]]]) -> float:
    """Send right answers to each job through one `/score`."""
    items = [{"problem_id": j.problem_id, "content": it} for j, group in groups for it in group]
    async with aiohttp.ClientSession() as http:
        start = time.perf_counter()
        results = (await (await http.post(f"{url}/score", json={"items": items})).json())["results"]
    if not all(result["solved"] for result in results):
        raise RuntimeError("/score graded a right answer wrongly")
    return len(groups) / (time.perf_counter() - start)
