import pytest

from tests.gateway.servers import LAMP


async def test_an_episode_runs_from_reset_to_solved(gateway):
    first = await gateway.reset(**LAMP, episode_id="mine")
    assert (first["reward"], first["done"]) == (0.0, False)
    assert first["observation"] == {
        "task_id": "mend_word",
        "problem_id": "mend_word/lamp",
        "task_version": "1",
        "prompt": "Mend l???.",
        "step": 1,
        "max_steps": 3,
        "attempts_left": 3,
        "probes_left": 5,
        "feedback": None,
        "solved": False,
        "score": 0.0,
        "reward_parts": {},
        "verdict": None,
        "misspelt": "l???",
        "hint": "A noun.",
        "slips": [],
    }
    near = (await gateway.step(first["session_id"], "lamb"))["observation"]
    assert (near["step"], near["verdict"], near["slips"]) == (2, "wrong", [{"position": 3}])
    assert near["prompt"].startswith("Mend l???.") and near["prompt"].endswith("1 slips.")
    last = await gateway.step(first["session_id"], "It is\nlamp")
    assert (last["reward"], last["done"], last["observation"]["solved"]) == (1.0, True, True)
    state = await gateway.state(first["session_id"])
    assert (state["episode_id"], state["step_count"], state["done"]) == ("mine", 2, True)


@pytest.mark.parametrize("answers", [["lamp"], ["a", "b", "c"]])
async def test_a_step_after_the_end_is_a_conflict(gateway, answers):
    session = await gateway.start()
    ends = [(await gateway.step(session, answer))["done"] for answer in answers]
    assert ends == [False] * (len(answers) - 1) + [True]
    for action_type in ("submit", "probe"):
        assert (await gateway.try_step(session, "lamp", action_type=action_type)).status_code == 409


@pytest.mark.parametrize(
    "body",
    [
        {"content": "lamp"},
        {"fixed_code": "lamp"},
        {"action": {"content": "lamp", "metadata": {}}, "timeout_s": 30},
        {"action": {"new_parser_code": "lamp", "action_type": "update_parser", "content": None}},
    ],
)
async def test_every_spelling_of_an_action_is_understood(gateway, body):
    reply = await gateway.ok("/step", body | {"session_id": await gateway.start()})
    assert reply["observation"]["solved"]


@pytest.mark.parametrize("kind", [None, "application/x-www-form-urlencoded", "text/plain"])
@pytest.mark.parametrize("body", [b"", b" \r\n", b"{}", b'\xef\xbb\xbf{"seed": 1}'])
async def test_reset_takes_any_content_type_and_an_empty_body(gateway, kind, body):
    response = await gateway.post(
        "/reset", content=body, headers={"content-type": kind} if kind else {}
    )
    assert response.json()["observation"]["step"] == 1


async def test_noop_grades_the_starter_and_then_the_latest_answer(gateway):
    session = await gateway.start(reward_mode="delta")
    assert (await gateway.step(session, action_type="noop"))["reward"] == 0.25
    session = await gateway.start()
    await gateway.step(session, "Perhaps\nlaxx")
    await gateway.step(session, "")
    again = await gateway.step(session, action_type="noop")
    assert again["observation"]["reward_parts"]["letters"] == 0.5


async def test_probes_are_free_limited_and_see_the_latest_answer(gateway):
    session = await gateway.start()
    await gateway.step(session, "lamb")
    for left in (4, 3, 2, 1, 0):
        reply = await gateway.step(session, "why", action_type="probe")
        seen = reply["observation"]
        assert (reply["reward"], reply["done"], seen["probes_left"]) == (0.0, False, left)
        assert (seen["step"], seen["score"], seen["slips"]) == (2, 0.75, [{"position": 3}])
        assert seen["feedback"] == "You asked why about lamb."
    assert (await gateway.try_step(session, "why", action_type="probe")).status_code == 409
    assert (await gateway.state(session))["step_count"] == 6
    assert (await gateway.step(session, "lamp"))["observation"]["solved"]


async def test_the_same_arguments_give_the_same_observation_in_any_gateway(gateway, start):
    other = await start()
    picked = set()
    for seed in range(12):
        here, there = await gateway.reset(seed=seed), await other.reset(seed=seed)
        assert list(here["observation"].items()) == list(there["observation"].items())
        picked.add(here["observation"]["problem_id"])
    assert len(picked) > 2


@pytest.mark.parametrize(
    ("options", "word"),
    [
        ({"index": 1}, "frog"),
        ({"index": 1, "seed": 5, "split": "test"}, "drum"),
        ({"index": 1, "category": "animal", "task_name": "mend_word"}, "wolf"),
        ({"index": 0, "difficulty": "hard"}, "milk"),
        ({"problem_id": "mend_word/cake"}, "cake"),
        ({"problem_id": "mend_word/cake", "split": "train", "seed": None, "hints": None}, "cake"),
    ],
)
async def test_reset_picks_by_its_filters(gateway, options, word):
    assert (await gateway.reset(**options))["observation"]["problem_id"] == f"mend_word/{word}"


async def test_hints_stay_off_for_the_whole_episode(gateway):
    await gateway.start()
    first = await gateway.reset(**LAMP, hints=False)
    second = await gateway.step(first["session_id"], "x")
    assert first["observation"]["hint"] is second["observation"]["hint"] is None


async def test_other_reset_fields_are_named_in_the_metadata(gateway):
    reply = await gateway.reset(colour="red", prompt=[])
    assert reply["metadata"] == {"ignored_fields": ["colour", "prompt"]}
    assert "metadata" not in await gateway.reset()


async def test_a_description_is_fetched_once(start, spelling):
    gateway = await start()
    for _ in range(3):
        await gateway.start()
    assert spelling.calls["describe"] == 1


async def test_a_request_id_crosses_the_hop(gateway, spelling):
    body = {"session_id": await gateway.start(), "content": "x"}
    response = await gateway.post("/step", json=body, headers={"x-request-id": "trace-7"})
    assert response.headers["x-request-id"] == spelling.request_ids[-1] == "trace-7"


async def test_tasks_have_counts(gateway):
    listing = await gateway.ok("/tasks")
    (task,) = listing["tasks"]
    assert listing["complete"] and (task["task_id"], task["max_steps"]) == ("mend_word", 3)
    assert task["splits"] == {"train": 6, "validation": 1, "test": 2}
    assert task["difficulties"] == {"easy": 5, "hard": 4}
    assert task["categories"] == {"animal": 3, "thing": 6}


async def test_the_task_api_counts_as_reset_does(gateway):
    assert await gateway.ok("/list_environments") == ["bugyard"]
    assert {"name": "test", "type": "test"} in await gateway.ok("/bugyard/splits")
    train = {"split": "train"}
    assert await gateway.ok("/bugyard/num_tasks", train) == {"num_tasks": 6}
    everything = (await gateway.ok("/bugyard/tasks", train))["tasks"]
    assert (await gateway.ok("/bugyard/task_range", train | {"start": -2}))["tasks"] == everything[
        4:
    ]
    for index, entry in enumerate(everything):
        assert await gateway.ok("/bugyard/task", train | {"index": index}) == {"task": entry}
        assert (await gateway.reset(index=index))["observation"]["problem_id"] == entry[
            "problem_id"
        ]
    assert (await gateway.post("/bugyard/task", json=train | {"index": 6})).status_code == 404


async def test_health_names_the_sandbox_and_home_leads_to_the_docs(gateway):
    health = await gateway.ok("/health")
    assert health["status"] == "healthy" and "seccomp" in health["sandbox"]
    assert await gateway.is_ready()
    assert (await gateway.get("/", follow_redirects=True)).url.path == "/docs"


async def test_metrics_count_verdicts_and_latency(start):
    gateway = await start()
    await gateway.step(await gateway.start(), "lamp")
    assert await gateway.metric('bugyard_verdicts_total{task="mend_word",verdict="ok"}') == 1
    assert await gateway.metric('bugyard_operation_seconds_count{operation="step"}') == 1
    assert await gateway.metric("bugyard_service_up") == 1
