import pytest
from shiftwork import (
    RetryPolicy,
    Scheduler,
)


@pytest.fixture
def soft(job):
    """Builds a preemptible spec."""
    return lambda name, cpu, **options: job(name, cpu, preemptible=True, **options)


@pytest.fixture
def contend(s, placed):
    """Starts some jobs, and dispatches a rival one tick later."""

    def run(running, rival):
        s.submit(*running)
        s.dispatch()
        s.advance(1)
        s.submit(rival)
        return placed(s)

    return run


def test_urgent_job_preempts(s, job, soft, contend, runs):
    assert contend([soft("a", 4)], job("b", 1, priority=1)) == "b@w"
    assert (runs(s, "a"), s.queue(), s.status("a").failures) == (["0-1 PREEMPTED"], ["a"], 0)


def test_jobs_are_safe_by_default(job, contend):
    assert contend([job("a", 4)], job("b", 1, priority=9)) == ""


def test_equal_urgency_does_not_preempt(job, soft, contend):
    assert contend([soft("a", 4, priority=2)], job("b", 1, priority=2)) == ""


def test_fresh_attempt_is_safe(s, job, soft, start, placed):
    start(s, soft("a", 4))
    s.submit(job("b", 4, priority=5))
    assert placed(s) == ""
    s.advance(1)
    assert placed(s) == "b@w"


def test_free_room_comes_before_preemption(s, job, soft, contend, states):
    s.add_worker("v", {"cpu": 9})
    assert contend([soft("a", 4)], job("b", 4, priority=1)) == "b@v"
    assert states(s) == "RUNNING RUNNING"


def test_least_urgent_victim_first(s, job, soft, contend, start):
    start(s, soft("low", 2, priority=1))
    assert contend([soft("mid", 2, priority=2)], job("top", 2, priority=3)) == "top@w"
    assert s.queue() == ["low"]


def test_newest_victim_first(s, job, soft, contend, log):
    assert contend([soft("a", 1), soft("b", 1), soft("c", 1)], job("d", 3, priority=1)) == "d@w"
    assert log(s)[-3:] == ["1 c READY", "1 b READY", "1 d RUNNING"]


def test_hopeless_preemption_is_not_begun(s, job, soft, contend):
    assert contend([job("a", 2), soft("b", 2)], job("c", 3, priority=1)) == ""
    assert s.tokens() == [1, 2]


def test_fewest_victims_decide_the_worker(s, job, soft, contend):
    s.add_worker("v", {"cpu": 4})
    assert contend([soft("a", 2), soft("b", 2), soft("c", 4)], job("d", 4, priority=1)) == "d@v"
    assert s.queue() == ["c"]


def test_equal_victims_go_to_the_first_worker(s, job, soft, contend):
    s.add_worker("v", {"cpu": 4})
    assert contend([soft("a", 4), soft("b", 4)], job("c", 4, priority=1)) == "c@w"


def test_hopeless_worker_is_passed_over(s, job, soft, contend):
    s.add_worker("v", {"cpu": 4})
    assert contend([job("a", 4), soft("b", 4)], job("c", 2, priority=1)) == "c@v"


def test_preemption_respects_labels(job, soft, contend):
    assert contend([soft("a", 4)], job("b", 1, priority=1, labels=("gpu",))) == ""


def test_inherited_urgency_protects(job, soft, contend):
    assert (
        contend([soft("a", 4), job("next", requires="a", priority=7)], job("b", 1, priority=5))
        == ""
    )


def test_inherited_urgency_preempts(s, job, soft, contend, placed):
    assert contend([soft("a", 4, priority=1)], job("b", 2)) == ""
    s.submit(job("c", requires="b", priority=2))
    assert placed(s) == "b@w"


def test_raised_child_lets_its_parent_preempt(s, job, soft, contend, placed):
    assert contend([soft("a", 4), job("b", 3), job("c", follows="b")], job("d", 1)) == ""
    s.set_priority("c", 6)
    assert placed(s) == "b@w d@w"


def test_full_group_preempts_nothing(s, job, soft, contend):
    s.limit_group("g", 1)
    assert contend([soft("a", 4, group="g")], job("b", 4, priority=1, group="g")) == ""


def test_aging_does_not_preempt(job, soft, start, placed):
    s = Scheduler(aging=1)
    s.add_worker("w", {"cpu": 1})
    start(s, soft("a", 1), job("b", 1))
    s.advance(20)
    assert placed(s) == ""


def test_victim_waits_for_the_next_dispatch(s, job, soft, contend, start, placed):
    start(s, soft("a", 3))
    s.add_worker("v", {"cpu": 3})
    assert contend([], job("b", 4, priority=1)) == "b@w"
    assert placed(s) == "a@v"


def test_preemption_does_not_lengthen_the_pause(s, job, soft, contend, start):
    contend([soft("a", 4, retry=RetryPolicy(2, 5))], job("b", 4, priority=1))
    s.complete(2)
    s.fail(start(s))
    assert s.next_timer() == 6
