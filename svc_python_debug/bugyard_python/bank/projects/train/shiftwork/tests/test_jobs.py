import pytest
from shiftwork import (
    CycleError,
    DuplicateError,
    Event,
    JobState,
    JobStatus,
    NotFoundError,
    RetryPolicy,
    ShiftworkError,
    TransitionError,
)


def test_submission_is_an_event(s, job):
    s.advance(2)
    assert s.submit(job("a", priority=3)) == ["a"]
    assert s.events() == [Event(2, "a", JobState.READY)]
    assert s.status("a") == JobStatus(JobState.READY, 3, 0, 0, ())


def test_batch_is_admitted_parents_first(s, job):
    assert s.submit(job("c", requires="b"), job("b", follows="a"), job("a"), job("d")) == [
        "a",
        "b",
        "c",
        "d",
    ]


def test_batch_otherwise_keeps_its_order(s, job):
    assert s.submit(job("z"), job("m", requires="k"), job("y"), job("k")) == ["z", "y", "k", "m"]
    assert s.jobs(JobState.READY) == ["z", "y", "k"]


def test_taken_job_name(s, job):
    s.submit(job("a"))
    with pytest.raises(DuplicateError):
        s.submit(job("b"), job("a"))
    assert s.jobs() == ["a"]


def test_name_twice_in_a_batch(s, job):
    with pytest.raises(DuplicateError):
        s.submit(job("x"), job("x", priority=1))
    assert s.events() == []


def test_unknown_required_job(s, job):
    with pytest.raises(NotFoundError):
        s.submit(job("a"), job("b", requires="ghost"))
    assert s.jobs() == []


def test_unknown_followed_job(s, job):
    with pytest.raises(NotFoundError):
        s.submit(job("ok", delay=2), job("b", follows="ok nobody"))
    assert s.next_timer() is None


def test_cycle_names_what_is_stuck(s, job):
    with pytest.raises(CycleError, match=r"^c, b, a$"):
        s.submit(job("c", requires="a"), job("ok"), job("b", requires="a"), job("a", follows="b"))
    assert s.jobs() == []


def test_job_waiting_for_itself(s, job):
    with pytest.raises(CycleError, match=r"^me$"):
        s.submit(job("me", requires="me"))


def test_rejected_batch_can_be_sent_again(s, job):
    with pytest.raises(ShiftworkError):
        s.submit(job("p"), job("q", requires="q"))
    assert s.submit(job("p"), job("q", requires="p")) == ["p", "q"]


def test_unknown_job(s):
    with pytest.raises(NotFoundError):
        s.status("x")
    with pytest.raises(NotFoundError):
        s.cancel("x")
    with pytest.raises(NotFoundError):
        s.rerun("x")


def test_child_waits_for_all_parents(s, job, start, states):
    start(s, job("a"), job("b"), job("c", requires="a", follows="b"))
    s.complete(1)
    assert states(s) == "SUCCEEDED RUNNING BLOCKED"
    s.complete(2)
    assert s.queue() == ["c"]


def test_failure_skips_down_the_chain(s, job, start, states):
    s.fail(
        start(s, job("a"), job("b", requires="a"), job("c", requires="b"), job("d", follows="c"))
    )
    assert states(s) == "FAILED SKIPPED SKIPPED READY"


def test_skip_does_not_wait_for_other_parents(s, job, start, states):
    start(s, job("a"), job("b"), job("c", requires="a b"))
    s.fail(2)
    assert states(s) == "RUNNING FAILED SKIPPED"


def test_review_goes_by_order_of_admission(s, job, log):
    s.submit(job("a"), job("b", requires="a"), job("c", requires="b"), job("d", requires="a"))
    s.cancel("a")
    assert log(s)[1:] == ["0 a CANCELLED", "0 b SKIPPED", "0 c SKIPPED", "0 d SKIPPED"]


def test_cleanup_after_a_skipped_branch(s, job, start):
    s.submit(job("a"), job("b", requires="a"), job("c", requires="b"), job("tidy", follows="a c"))
    s.fail(start(s))
    assert s.queue() == ["tidy"]


def test_join_below_uneven_branches(s, job, states):
    s.submit(
        job("r", ttl=2), job("x", requires="r"), job("y", requires="x"), job("z", requires="y")
    )
    s.submit(job("end", follows="x z"))
    s.advance(2)
    assert states(s) == "EXPIRED SKIPPED SKIPPED SKIPPED READY"


def test_children_of_finished_jobs(s, job, start, states):
    start(s, job("good"), job("bad"))
    s.complete(1)
    s.fail(2)
    s.submit(job("a", requires="good"), job("b", requires="bad"), job("c", follows="bad"))
    assert states(s) == "SUCCEEDED FAILED READY SKIPPED READY"


def test_delay_counts_from_submission(s, job, start, log):
    token = start(s, job("a"), job("b", requires="a", delay=7))
    s.advance(4)
    s.complete(token)
    s.advance(9)
    assert log(s, "b") == ["4 b DELAYED", "7 b READY"]


def test_delay_can_pass_while_blocked(s, job, start, log):
    token = start(s, job("a"), job("b", follows="a", delay=3))
    s.advance(3)
    s.fail(token)
    assert log(s, "b") == ["3 b READY"]


def test_ttl_boundary(s, job, states):
    s.advance(5)
    s.submit(job("a", ttl=1), job("b", ttl=2))
    s.advance(1)
    assert states(s) == "EXPIRED READY"


def test_blocked_job_expires(s, job, states):
    s.submit(job("a"), job("b", requires="a", ttl=3), job("c", requires="b"))
    s.advance(3)
    assert states(s) == "READY EXPIRED SKIPPED"


def test_running_job_does_not_expire(s, job, start, states):
    start(s, job("a", ttl=2))
    s.advance(5)
    assert states(s) == "RUNNING"


def test_ttl_is_over_between_attempts(s, job, start, states):
    s.fail(start(s, job("a", ttl=3, retry=RetryPolicy(2))))
    s.advance(8)
    assert states(s) == "READY"


def test_skipped_job_leaves_no_timer(s, job, start):
    s.fail(start(s, job("a"), job("b", requires="a", ttl=6)))
    assert s.next_timer() is None


def test_job_skipped_on_submission_never_expires(s, job, states):
    s.submit(job("a"))
    s.cancel("a")
    s.submit(job("b", requires="a", ttl=2))
    s.advance(4)
    assert states(s) == "CANCELLED SKIPPED"


def test_skipped_grandchild_outlives_its_ttl(s, job, log):
    s.submit(job("a", ttl=1), job("b", requires="a"), job("c", requires="b", ttl=5))
    s.advance(9)
    assert log(s, "c") == ["1 c SKIPPED"]


def test_cancel_delayed_job(s, job, states):
    s.submit(job("a", delay=4, ttl=9))
    s.cancel("a")
    assert (states(s), s.next_timer()) == ("CANCELLED", None)


def test_cancel_during_backoff(s, job, start, log):
    s.fail(start(s, job("a", retry=RetryPolicy(3, 5))))
    s.cancel("a")
    s.advance(20)
    assert log(s)[2:] == ["0 a BACKOFF", "0 a CANCELLED"]


def test_cancel_running_job(s, job, start, states, runs):
    start(s, job("a", cpu=1), job("b", cpu=2), job("c", requires="b"))
    s.advance(3)
    s.cancel("b")
    assert runs(s, "b") == ["0-3 CANCELLED"]
    assert (states(s), s.free("w"), s.tokens()) == ("RUNNING CANCELLED SKIPPED", {"cpu": 3}, [1])


def test_cancel_blocked_job(s, job, start, states):
    start(s, job("a"), job("b", requires="a"))
    s.cancel("b")
    s.complete(1)
    assert states(s) == "SUCCEEDED CANCELLED"


def test_cancel_finished_job(s, job, start, states):
    s.complete(start(s, job("a")))
    with pytest.raises(TransitionError):
        s.cancel("a")
    assert states(s) == "SUCCEEDED"


def test_wait_includes_the_current_spell(s, job):
    s.submit(job("a", delay=2))
    s.advance(7)
    assert s.status("a").waited == 5


def test_wait_adds_up_over_attempts(s, job, start):
    s.submit(job("a", retry=RetryPolicy(2, 4)))
    s.advance(3)
    token = start(s)
    s.advance(1)
    s.fail(token)
    s.advance(6)
    assert s.status("a").waited == 5
    s.dispatch()
    s.advance(2)
    assert s.status("a").waited == 5


def test_status_is_a_snapshot(s, job, start):
    token = start(s, job("a"))
    before = s.status("a")
    s.complete(token)
    assert before == JobStatus(JobState.RUNNING, 0, 0, 0, ())
