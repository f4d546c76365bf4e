import pytest

from tests.gateway.servers import LAMP, Client, say, service
from tests.gateway.spelling import Spelling

PLAYS = [
    ("lamp", ["lamp"]),
    ("frog", ["x", "frox"]),
    ("wolf", ["wolf"]),
    ("milk", []),
    ("rope", [""]),
]


@pytest.fixture
async def played(start, store):
    """A gateway that has stored `PLAYS`, each labelled with its word."""
    gateway = await start(**store)
    gateway.sessions = []
    for word, answers in PLAYS:
        first = await gateway.reset(problem_id=f"mend_word/{word}", episode_id=word)
        gateway.sessions.append(first["session_id"])
        for number, answer in enumerate(answers):
            await gateway.step(first["session_id"], answer, request_id=str(number))
    return gateway


async def labels(gateway, query):
    return [episode["label"] for episode in (await gateway.ok(f"/episodes?{query}"))["episodes"]]


async def test_episodes_are_filtered_and_paged_newest_first(played):
    assert await labels(played, "verdict=ok") == ["wolf", "lamp"]
    assert await labels(played, "min_score=0.75&max_score=0.9&task=mend_word") == ["frog"]
    assert await labels(played, "max_score=0") == ["rope", "milk"]
    assert await labels(played, "task=' OR 1=1 --") == []
    cursor = (await played.ok("/episodes?limit=2"))["next"]
    await played.start()
    assert await labels(played, f"limit=3&before={cursor}") == ["wolf", "frog", "lamp"]
    assert (await played.ok(f"/episodes?limit=3&before={cursor}"))["next"] is None
    for query in ("limit=0", "min_score=nan", "task=%00", "verdict=fine"):
        assert (await played.get(f"/episodes?{query}")).status_code == 422
    pages = [
        "/episodes",
        *(f"/episodes/{e['id']}" for e in (await played.ok("/episodes"))["episodes"]),
    ]
    shown = "".join([(await played.get(page)).text for page in pages])
    assert not any(session in shown for session in played.sessions)


async def test_episodes_are_filtered_by_label_outcome_and_steps(played):
    assert await labels(played, "label=frog") == ["frog"]
    assert await labels(played, "solved=false") == ["rope", "milk", "frog"]
    assert await labels(played, "solved=false&min_steps=1&split=train") == ["rope", "frog"]
    assert await labels(played, "solved=true") == ["wolf", "lamp"]
    assert await labels(played, "split=test") == await labels(played, "level=1") == []
    for query in (f"level={2**31}", f"min_steps={2**31}", "label=%00", "before=a&after=b"):
        assert (await played.get(f"/episodes?{query}")).status_code == 422


async def test_pages_turn_both_ways_and_share_a_total(played):
    pages = [await played.ok("/episodes?limit=2")]
    while pages[-1]["next"]:
        pages.append(await played.ok(f"/episodes?limit=2&before={pages[-1]['next']}"))
    back = pages[-1:]
    while back[-1]["previous"]:
        back.append(await played.ok(f"/episodes?limit=2&after={back[-1]['previous']}"))
    assert back[::-1] == pages
    assert [(len(page["episodes"]), page["total"]) for page in pages] == [(2, 5), (2, 5), (1, 5)]
    assert (await played.ok("/episodes?solved=true&limit=1"))["total"] == 2


async def test_a_run_is_found_by_its_label_and_tallied_by_problem(played):
    for word, answer in [("lamp", "lamp"), ("frog", "frog"), ("lamp", "laxx")]:
        first = await played.reset(problem_id=f"mend_word/{word}", episode_id="run")
        await played.step(first["session_id"], answer)
    await played.start()
    assert (await played.ok("/episodes/labels?limit=2"))["labels"] == [
        {"label": "run", "episodes": 3},
        {"label": "rope", "episodes": 1},
    ]
    told = ("source", "episodes", "solve_rate", "mean_score")
    tallies = (await played.ok("/episodes/problems?label=run"))["by_problem"]
    assert [tuple(tally[name] for name in told) for tally in tallies] == [
        ("frog", 1, 1, 1),
        ("lamp", 2, 0.5, 0.75),
    ]


class Levelled(Spelling):
    def problems(self):
        levels = {"easy": 1, "hard": 2}
        return [p.model_copy(update={"level": levels[p.difficulty]}) for p in super().problems()]


async def test_levels_are_filtered_and_tallied_across_categories(start, store, stack):
    url = await stack.enter_async_context(service(Levelled()))
    gateway = await start(service_urls=[url], **store)
    for word, answer in [("lamp", "lamp"), ("frog", "frog"), ("frog", "x"), ("wolf", "x")]:
        first = await gateway.reset(problem_id=f"mend_word/{word}", episode_id=word)
        await gateway.step(first["session_id"], answer)
    assert await labels(gateway, "level=2") == ["wolf"]
    stats = await gateway.ok("/episodes/stats")
    assert [(t["level"], t["episodes"], t["solve_rate"]) for t in stats["by_level"]] == [
        (1, 3, pytest.approx(2 / 3)),
        (2, 1, 0),
    ]
    assert [tally["episodes"] for tally in stats["by_category"]] == [3, 1]


async def test_a_preview_is_a_resets_observation_and_stores_nothing(start):
    gateway = await start()
    choices = [{"seed": 3}, {"split": "test", "index": 1, "hints": False}, LAMP]
    previews = [await gateway.ok("/preview", choice) for choice in choices]
    assert (await gateway.ok("/episodes"))["total"] == 0
    assert await gateway.metric("bugyard_episodes_total") == 0
    assert [preview["split"] for preview in previews] == ["train", "test", "train"]
    for choice, preview in zip(choices, previews, strict=True):
        assert preview["observation"] == (await gateway.reset(**choice))["observation"]
    refusal = await gateway.post("/preview", json=LAMP | {"tool": "submit"})
    assert "has no workspace" in refusal.json()["detail"]


async def test_stats_cover_the_attempted_episodes(played):
    stats = await played.ok("/episodes/stats?buckets=3")
    assert [
        (c["category"], c["episodes"], c["solve_rate"], c["mean_score"])
        for c in stats["by_category"]
    ] == [
        ("animal", 2, 0.5, 0.875),
        ("thing", 2, 0.5, 0.5),
    ]
    spans = stats["over_time"]
    assert (
        stats["episodes"] == sum(span["episodes"] for span in spans) == 4 and 2 <= len(spans) <= 3
    )
    assert sum(span["episodes"] * span["mean_score"] for span in spans) == pytest.approx(2.75)
    assert (await played.ok("/episodes/stats?latest=1"))["by_category"][0]["mean_score"] == 0
    nothing = {"episodes": 0, "over_time": [], "by_category": [], "by_level": []}
    assert await played.ok("/episodes/stats?task=nothing") == nothing


async def test_an_episode_is_replayed_exactly_as_it_was_sent(start, store):
    gateway = await start(**store)
    content = "\x00 <b>é😀\r\nla\x00p"
    async with gateway.socket() as socket:
        await say(socket, "reset", **LAMP)
        await say(socket, "step", content=content)
        await say(socket, "step", content="why", action_type="probe")
        record_id = (await say(socket, "state"))["data"]["record_id"]
    episode = await gateway.ok(f"/episodes/{record_id}")
    assert (episode["starter"], episode["verdict"], episode["score"]) == ("l???", "wrong", 0.75)
    told = ("number", "action_type", "content", "answer", "feedback", "reward")
    assert [tuple(step[name] for name in told) for step in episode["steps"]] == [
        (1, "submit", content, "la\x00p", "1 slips.", 0.8),
        (2, "probe", "why", None, "You asked why about la\x00p.", 0.0),
    ]
    assert (await gateway.get("/episodes/unknown")).status_code == 404


async def test_a_public_server_shows_episodes_only_with_a_token(start):
    # The setting says what the server is for; the test's socket is still on loopback.
    exposed, guarded = await start(host="0.0.0.0"), await start(host="0.0.0.0", token="sesame")
    for path in ("/episodes", *(f"/episodes/{p}" for p in ("stats", "labels", "problems", "any"))):
        assert (await exposed.get(path)).status_code == 403
        assert (await guarded.get(path)).status_code == 401
    async with Client(guarded.url, headers={"authorization": "Bearer sesame"}) as member:
        await member.ok("/episodes")


async def test_a_loopback_server_hides_episodes_from_a_proxys_remote_clients(start):
    gateway = await start(trusted_proxies="127.0.0.1")
    response = await gateway.get("/episodes", headers={"x-forwarded-for": "192.0.2.1"})
    assert response.status_code == 403
