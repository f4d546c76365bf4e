"""Choosing rows, their prompts, and the limits that they carry."""

import json
from collections import Counter
from dataclasses import replace

import httpx
import pytest

from bugyard.api import Api
from bugyard.trl import rows
from bugyard_shared.errors import BadInputError, ConflictError, NotFoundError
from tests.gateway.servers import service
from tests.gateway.spelling import Spelling

LAMP = "mend_word/lamp"


def test_rows_store_no_episode(yard):
    url = yard.start()
    assert len(rows(url=url)) == 6
    assert httpx.get(f"{url}/episodes").json()["episodes"] == []


async def test_prompts_are_those_of_a_reset(server, project, query):
    async with Api(server) as api:
        for terms in ({"hints": False}, {"max_calls": 3}, {"max_calls": 99}):
            ids = [project.id, query.id] * 130
            starts = [await api.reset(problem_id=name, **terms) for name in ids[:2]]
            assert await api.prompts(ids, **terms) == [s.observation.prompt for s in starts] * 130
        with pytest.raises(NotFoundError, match="fix_query/gone"):
            await api.prompts([query.id, "fix_query/gone"])


def test_weights_hold_in_every_prefix_and_past_a_tasks_end(server):
    weights = {"classify_issue": 3, "fix_query": 1, "full_review": 0}
    tasks = [
        row["task_id"] for row in rows(split="validation", weights=weights, limit=100, url=server)
    ]
    assert Counter(tasks[:8]) == {"classify_issue": 6, "fix_query": 2}
    assert Counter(tasks) == {"classify_issue": 75, "fix_query": 25}
    whole = rows(split="validation", weights=weights, url=server)
    assert len({row["problem_id"] for row in whole}) == len(whole) == 80


def test_ids_and_levels_choose_rows(server, project, query, tmp_path):
    (path := tmp_path / "ids.txt").write_text(f"{query.id}\r\n{project.id}")
    found = rows(problem_ids=path, url=server)
    assert found == rows(problem_ids=iter([project.id, query.id]), url=server)
    assert [(row["environment"], row["level"]) for row in found] == [
        ("fix_project", 1),
        ("fix_query", None),
    ]
    assert [len(row["prompt"]) for row in found] == [1, 2]
    assert {row["level"] for row in rows("fix_project", level=[2, 3], limit=12, url=server)} == {
        2,
        3,
    }


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"problem_ids": []}, "holds no problem id"),
        ({"problem_ids": [LAMP], "category": "animal"}, "None of the listed"),
        ({"weights": {"mend_word": -1}}, "weights"),
        ({"weights": {"mend_word": 0}}, "weight of 0"),
        ({"tasks": "mend_word", "weights": {"other": 1}}, "not among"),
        ({"level": 1}, "name one"),
        ({"max_attempts": 0}, "max_attempts"),
    ],
)
def test_a_choice_that_cannot_hold_says_why(url, options, message):
    with pytest.raises(BadInputError, match=message):
        rows(url=url, **options)


async def test_a_reset_lowers_attempts_and_probes_and_never_raises_them(url):
    async with Api(url) as api:
        seen = (await api.reset(problem_id=LAMP, max_attempts=99, max_probes=99)).observation
        assert (seen.attempts_left, seen.probes_left) == (3, 5)
        start = await api.reset(problem_id=LAMP, max_attempts=1, max_probes=0)
        with pytest.raises(ConflictError, match="probes are spent"):
            await api.step(start.session_id, "why", "probe")
        assert (await api.step(start.session_id, "lamb")).done


def test_a_domains_words_for_its_probe_reach_the_rows_and_mcp(yard, portal):
    domain = Spelling()
    domain.spec = replace(domain.spec, probe="It has the word loaded.")
    with portal.wrap_async_context_manager(service(domain)) as own:
        url = yard.start(service_urls=[own])
        probe, _ = json.loads(rows(tools=True, limit=1, url=url)[0]["tools"])
        session = httpx.post(f"{url}/reset").json()["session_id"]
        listing = {
            "jsonrpc": "2.0",
            "id": 1,
            "method": "tools/list",
            "params": {"session_id": session},
        }
        offered = httpx.post(f"{url}/mcp", json=listing).json()["result"]["tools"][0]
        yard.stop()
    assert probe["function"]["description"].endswith("costs no attempt. It has the word loaded.")
    assert offered["description"] == probe["function"]["description"]
