import pytest
from shiftwork import (
    Attempt,
    DuplicateError,
    JobState,
    JobStatus,
    NotFoundError,
    Outcome,
    TransitionError,
    WorkerState,
)


def test_jobs_fill_a_worker_exactly(s, job, placed):
    s.submit(job("a", cpu=3), job("b", cpu=1), job("c", cpu=1))
    assert placed(s) == "a@w b@w"
    assert s.free("w") == {"cpu": 0}


def test_small_job_passes_a_big_one(s, job, placed):
    s.submit(job("big", cpu=5, priority=9), job("small", cpu=2))
    assert placed(s) == "small@w"


def test_every_need_must_fit(bare, job, placed):
    bare.add_worker("m", {"cpu": 4, "ram": 8})
    bare.submit(
        job("a", needs={"cpu": 1, "ram": 9}),
        job("b", needs={"gpu": 1}),
        job("c", needs={"cpu": 1, "ram": 8}),
    )
    assert placed(bare) == "c@m"
    assert bare.free("m") == {"cpu": 3, "ram": 0}


def test_fullest_worker_wins(s, job, placed):
    s.add_worker("small", {"cpu": 2})
    s.submit(job("a", cpu=1), job("b", cpu=2), job("c", cpu=1))
    assert placed(s) == "a@small b@w c@small"


def test_fit_sums_all_resources(bare, job, placed):
    bare.add_worker("fat", {"cpu": 1, "ram": 9})
    bare.add_worker("lean", {"cpu": 3, "ram": 1})
    bare.submit(job("a", cpu=1))
    assert placed(bare) == "a@lean"


def test_fit_goes_by_what_is_free_now(s, job, placed):
    s.add_worker("big", {"cpu": 8})
    s.submit(job("a", cpu=6), job("b", cpu=1))
    assert placed(s) == "a@big b@big"


def test_tie_goes_to_the_first_worker(s, job, placed):
    s.add_worker("a", {"cpu": 4})
    s.submit(job("x", cpu=1))
    assert placed(s) == "x@w"


def test_all_labels_are_needed(s, job, placed):
    s.add_worker("one", {"cpu": 4}, ["ssd"])
    s.add_worker("both", {"cpu": 9}, ["ssd", "eu"])
    s.submit(job("a", labels=("ssd", "eu")), job("b", labels=("ssd",)), job("c", labels=("us",)))
    assert placed(s) == "a@both b@one"


def test_worker_name_is_taken(s):
    with pytest.raises(DuplicateError):
        s.add_worker("w", {"cpu": 1})
    assert s.free("w") == {"cpu": 4}


def test_capacity_bounds(s):
    with pytest.raises(ValueError, match=r"^ram must be at least 1$"):
        s.add_worker("v", {"ram": 0})
    with pytest.raises(NotFoundError):
        s.free("v")


def test_unknown_worker(s):
    with pytest.raises(NotFoundError):
        s.drain_worker("nope")


def test_capacity_is_copied(bare):
    capacity = {"cpu": 2}
    bare.add_worker("m", capacity)
    capacity["cpu"] = 7
    assert bare.free("m") == {"cpu": 2}


def test_one_dict_describes_two_workers(bare, job, placed):
    size = {"cpu": 1}
    bare.add_worker("small", size)
    size["cpu"] = 6
    bare.add_worker("large", size)
    bare.submit(job("a", cpu=5))
    assert placed(bare) == "a@large"


def test_one_dict_describes_two_jobs(s, job, start, placed):
    needs = {"cpu": 1}
    start(s, job("a", needs=needs))
    needs["cpu"] = 3
    s.submit(job("b", needs=needs))
    assert placed(s) == "b@w"


def test_idle_worker_drains_at_once(s):
    s.drain_worker("w")
    assert s.worker_state("w") == WorkerState.OFFLINE


def test_draining_worker_finishes_its_jobs(s, job, start, placed):
    start(s, job("a"), job("b"))
    s.drain_worker("w")
    s.submit(job("c"))
    s.complete(1)
    assert (placed(s), s.worker_state("w")) == ("", WorkerState.DRAINING)
    s.complete(2)
    assert s.worker_state("w") == WorkerState.OFFLINE


def test_lapse_ends_a_drain(s, job, start):
    start(s, job("a", cpu=1))
    s.drain_worker("w")
    s.advance(10)
    assert s.worker_state("w") == WorkerState.OFFLINE


def test_restore_calls_off_a_drain(s, job, start):
    token = start(s, job("a"))
    s.drain_worker("w")
    s.restore_worker("w")
    s.complete(token)
    assert s.worker_state("w") == WorkerState.ACTIVE


def test_lost_worker_gives_back_its_jobs(s, job, start, placed, log):
    s.add_worker("v", {"cpu": 4})
    start(s, job("a", cpu=2), job("b", cpu=2), job("c", cpu=2))
    s.advance(3)
    s.lose_worker("w")
    assert log(s)[-2:] == ["3 a READY", "3 b READY"]
    assert s.status("a") == JobStatus(JobState.READY, 0, 0, 0, (Attempt("w", 0, 3, Outcome.LOST),))
    assert placed(s) == "a@v"


def test_lost_worker_comes_back_empty(s, job, start, placed):
    start(s, job("a", cpu=4))
    s.lose_worker("w")
    assert (placed(s), s.worker_state("w")) == ("", WorkerState.OFFLINE)
    s.restore_worker("w")
    assert placed(s) == "a@w"


def test_draining_worker_is_lost(s, job, start, states):
    start(s, job("a"))
    s.drain_worker("w")
    s.lose_worker("w")
    assert (states(s), s.worker_state("w")) == ("READY", WorkerState.OFFLINE)


def test_active_worker_cannot_be_restored(s):
    with pytest.raises(TransitionError):
        s.restore_worker("w")


def test_offline_worker_stays_put(s):
    s.lose_worker("w")
    with pytest.raises(TransitionError):
        s.lose_worker("w")
    with pytest.raises(TransitionError):
        s.drain_worker("w")


def test_group_limit(s, job, placed):
    s.limit_group("db", 2)
    s.submit(
        job("x"),
        job("a", group="db"),
        job("b", group="db"),
        job("c", group="db"),
        job("d", group="web"),
    )
    assert placed(s) == "x@w a@w b@w d@w"
    s.complete(2)
    assert placed(s) == "c@w"


def test_group_limit_spans_workers(s, job, start, placed):
    s.add_worker("v", {"cpu": 4})
    s.limit_group("g", 1)
    start(s, job("a", cpu=4, group="g"))
    s.submit(job("b", cpu=4, group="g"))
    assert placed(s) == ""


def test_group_limit_of_zero_holds_jobs(s, job, placed):
    s.limit_group("g", 0)
    s.submit(job("a", group="g"))
    assert placed(s) == ""
    s.limit_group("g", 1)
    assert placed(s) == "a@w"


def test_lowered_limit_stops_nothing(s, job, start, placed):
    start(s, job("a", group="g"), job("b", group="g"))
    s.limit_group("g", 1)
    s.submit(job("c", group="g"))
    assert (placed(s), s.tokens()) == ("", [1, 2])


def test_group_limit_bounds(s):
    with pytest.raises(ValueError, match=r"^limit must be at least 0$"):
        s.limit_group("g", -1)


def test_group_counts_jobs_on_a_draining_worker(s, job, start, placed):
    s.limit_group("g", 1)
    start(s, job("a", group="g"), job("b", group="g"))
    s.drain_worker("w")
    s.add_worker("v", {})
    assert placed(s) == ""


def test_group_counts_jobs_behind_other_labels(s, job, placed):
    s.add_worker("gpu", {"cpu": 9}, ["gpu"])
    s.limit_group("licence", 1)
    s.submit(job("a", group="licence"), job("b", group="licence", labels=("gpu",)))
    assert placed(s) == "a@w"


def test_group_spread_over_two_regions(bare, job, placed):
    bare.add_worker("e", {}, ["eu"])
    bare.add_worker("u", {}, ["us"])
    bare.limit_group("g", 2)
    for name, region in [("a", "eu"), ("b", "us"), ("c", "eu"), ("d", "us")]:
        bare.submit(job(name, group="g", labels=(region,)))
    assert placed(bare) == "a@e b@u"
