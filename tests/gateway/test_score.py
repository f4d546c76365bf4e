import asyncio
import json
import random

import pytest

from tests.gateway.servers import LAMP, eventually, service
from tests.gateway.spelling import Spelling


async def test_results_keep_their_order_across_domains_and_replicas(
    start, stack, service_url, spelling
):
    twin, other = Spelling(), Spelling("other", "mend_other")
    urls = [await stack.enter_async_context(service(domain)) for domain in (twin, other)]
    gateway = await start(service_urls=[service_url, *urls])
    await eventually(gateway.is_ready)
    rng = random.Random(0)
    cases = [(rng.choice(["mend_word", "mend_other"]), rng.randint(1, 4)) for _ in range(700)]
    items = [{"problem_id": f"{task}/lamp", "content": "lamp"[:right]} for task, right in cases]
    results = (await gateway.ok("/score", {"items": items}))["results"]
    assert [result["score"] for result in results] == [right / 4 for _, right in cases]
    graded = [domain.calls["grade"] for domain in (spelling, twin, other)]
    assert sum(graded) == 700 and min(graded) > 30


async def test_a_bad_item_fails_alone(gateway):
    good = LAMP | {"content": "lamp"}
    bad = [
        {"problem_id": "mend_word/zzzz", "content": "x"},
        {"problem_id": "\ud800", "content": "x"},
        LAMP | {"content": "fail"},
        LAMP | {"content": None},
        LAMP | {"content": "\ud800"},
        LAMP | {"content": "x" * (2**20 + 1)},
        "lamp",
    ]
    items = [item for pair in zip(bad, [good] * len(bad), strict=True) for item in pair]
    results = (await gateway.post("/score", content=json.dumps({"items": items}))).json()["results"]
    assert all(result["score"] is None and result["error"] for result in results[::2])
    solved = {"score": 1.0, "solved": True, "verdict": "ok", "reward_parts": {"letters": 1.0}}
    assert results[1::2] == [solved | {"task_version": "1", "error": None}] * len(bad)


async def test_an_empty_batch_is_fine_and_no_batch_is_stored(start):
    gateway = await start()
    assert await gateway.ok("/score", {"items": []}) == {"results": []}
    await gateway.ok("/score", {"items": [LAMP | {"content": "x"}]})
    assert (await gateway.ok("/episodes"))["episodes"] == []


async def test_chunks_run_concurrently_and_stop_when_the_client_goes(start, spelling):
    gateway = await start()
    scoring = asyncio.create_task(
        gateway.ok("/score", {"items": [LAMP | {"content": "hold"}] * 1000})
    )
    chunks, workers = 4, 2
    await eventually(lambda: spelling.calls["grade"] == chunks * workers)
    scoring.cancel()
    with pytest.raises(asyncio.CancelledError):
        await scoring
    await eventually(lambda: spelling.calls["cancelled"] == chunks * workers)
    assert spelling.calls["grade"] == chunks * workers


@pytest.mark.parametrize("item", [b"[],", b'"",', b"0,"])
async def test_millions_of_tiny_values_are_refused_before_they_are_built(gateway, item):
    refusal = await gateway.post("/score", content=b'{"items": [' + item * 2_000_000 + b"0]}")
    assert refusal.status_code == 413 and "JSON values" in refusal.text


async def test_commas_and_quotes_inside_strings_are_no_values(gateway):
    items = [LAMP | {"content": '\\"' * 9 + "[," * 200_000 + "\nlamp"}] * 4
    results = (await gateway.ok("/score", {"items": items}))["results"]
    assert [result["score"] for result in results] == [1] * 4
