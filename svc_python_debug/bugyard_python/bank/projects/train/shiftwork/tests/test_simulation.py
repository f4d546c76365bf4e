import pytest
from shiftwork import (
    JobState,
    Outcome,
    Overlap,
    RetryPolicy,
    Simulation,
    Step,
    Summary,
    summarize,
)


def test_unscripted_jobs_take_one_tick(s, job, runs):
    s.submit(job("a"), job("b", requires="a"))
    Simulation(s, {"b": []}).run(3)
    assert (runs(s, "a"), runs(s, "b"), s.now) == (["0-1 SUCCESS"], ["1-2 SUCCESS"], 3)


def test_steps_follow_the_attempts(s, job, runs):
    s.submit(job("a", retry=RetryPolicy(3, 2)))
    Simulation(s, {"a": [Step(2, ok=False), Step(1, ok=False), Step(3)]}).run(15)
    assert runs(s, "a") == ["0-2 ERROR", "4-5 ERROR", "9-12 SUCCESS"]


def test_last_step_repeats(s, job, runs):
    s.submit(job("a", retry=RetryPolicy(3)))
    Simulation(s, {"a": [Step(1, ok=False), Step(2, ok=False)]}).run(9)
    assert runs(s, "a") == ["0-1 ERROR", "1-3 ERROR", "3-5 ERROR"]


def test_heartbeats_keep_long_jobs_alive(s, job, runs):
    s.submit(job("a"), job("b"))
    Simulation(s, {"a": [Step(14)], "b": [Step(14, silent=True)]}).run(15)
    assert runs(s, "a") + runs(s, "b") == ["0-14 SUCCESS", "0-10 LAPSED"]


def test_timeout_comes_before_the_report(s, job, runs):
    s.submit(job("a", timeout=3, retry=RetryPolicy(2)))
    Simulation(s, {"a": [Step(3), Step(2)]}).run(6)
    assert runs(s, "a") == ["0-3 TIMEOUT", "3-5 SUCCESS"]


def test_job_script_beats_series_script(s, job, runs):
    s.add_series(job("t"), 5)
    Simulation(s, {"t": [Step(2)], "t#2": [Step(3)]}).run(14)
    assert runs(s, "t#1") + runs(s, "t#2") == ["5-7 SUCCESS", "10-13 SUCCESS"]


def test_slow_series_is_replaced(s, job, states):
    s.add_series(job("t", cpu=3), 2, limit=3, overlap=Overlap.REPLACE)
    Simulation(s, {"t": [Step(3)]}).run(10)
    assert states(s) == "CANCELLED CANCELLED SUCCEEDED"


def test_later_run_carries_on(s, job, runs):
    s.submit(job("a"))
    sim = Simulation(s, {"a": [Step(5)]})
    sim.run(2)
    sim.run(0)
    s.advance(4)
    sim.run(1)
    assert runs(s, "a") == ["0-7 SUCCESS"]


def test_foreign_leases_are_left_alone(s, job, start, runs):
    start(s, job("a"))
    Simulation(s, {}).run(11)
    assert runs(s, "a") == ["0-10 LAPSED"]


def test_run_bounds(s):
    with pytest.raises(ValueError, match=r"^ticks must be at least 0$"):
        Simulation(s, {}).run(-1)


def test_preempted_job_takes_its_next_step(s, job, runs):
    s.submit(job("a", cpu=4, preemptible=True), job("b", cpu=4, priority=1, delay=2))
    Simulation(s, {"a": [Step(9), Step(2)]}).run(6)
    assert runs(s, "a") == ["0-2 PREEMPTED", "3-5 SUCCESS"]


def test_rerun_job_takes_its_next_step(s, job, runs):
    s.submit(job("a"))
    sim = Simulation(s, {"a": [Step(ok=False), Step(2)]})
    sim.run(2)
    s.rerun("a")
    sim.run(2)
    assert runs(s, "a") == ["0-1 ERROR", "2-4 SUCCESS"]


def test_empty_summary(s):
    assert summarize(s) == Summary({}, {}, {}, 0, None)


def test_summary_of_a_pipeline(s, job):
    s.submit(
        job("a", cpu=4, retry=RetryPolicy(2, 2)), job("b", requires="a"), job("c", requires="b")
    )
    Simulation(s, {"a": [Step(3, ok=False), Step(4)], "b": [Step(2, ok=False)]}).run(12)
    assert summarize(s) == Summary(
        {JobState.SUCCEEDED: 1, JobState.FAILED: 1, JobState.SKIPPED: 1},
        {Outcome.ERROR: 2, Outcome.SUCCESS: 1},
        {"w": 9},
        5,
        0,
    )


def test_busy_counts_overlaps_once(s, job):
    s.submit(job("late", delay=4), job("long"), job("inner", delay=1))
    Simulation(s, {"long": [Step(6)], "late": [Step(4)]}).run(9)
    assert summarize(s).busy == {"w": 8}


def test_busy_is_kept_by_worker(s, job):
    s.add_worker("v", {"cpu": 4})
    s.submit(job("a", cpu=4, delay=2), job("b", cpu=4, delay=3), job("open", delay=1))
    Simulation(s, {"a": [Step(5)], "b": [Step(2)], "open": [Step(50)]}).run(8)
    assert (summarize(s).busy, summarize(s).wasted) == ({"w": 5, "v": 2}, 0)


def test_lost_work_is_wasted(s, job, start):
    s.advance(2)
    start(s, job("a"), job("b"))
    s.advance(3)
    s.lose_worker("w")
    assert (summarize(s).wasted, summarize(s).busy) == (6, {"w": 3})


def test_median_of_an_even_count_is_the_lower(s, job):
    s.submit(job("a"), job("b", delay=7), job("c", delay=3), job("d", delay=9))
    s.advance(10)
    assert summarize(s).median_wait == 3


def test_median_of_an_odd_count(s, job):
    s.submit(*[job(name, cpu=4) for name in "abcde"])
    Simulation(s, {"a": [Step(3)]}).run(8)
    assert summarize(s).median_wait == 4
