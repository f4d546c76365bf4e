import pytest

from tests.gateway.servers import LAMP, Client, say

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
    nothing = {"episodes": 0, "over_time": [], "by_category": []}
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
    for path in ("/episodes", "/episodes/stats", "/episodes/any"):
        assert (await exposed.get(path)).status_code == 403
        assert (await guarded.get(path)).status_code == 401
    async with Client(guarded.url, headers={"authorization": "Bearer sesame"}) as member:
        await member.ok("/episodes")


async def test_a_loopback_server_hides_episodes_from_a_proxys_remote_clients(start):
    gateway = await start(trusted_proxies="127.0.0.1")
    response = await gateway.get("/episodes", headers={"x-forwarded-for": "192.0.2.1"})
    assert response.status_code == 403
