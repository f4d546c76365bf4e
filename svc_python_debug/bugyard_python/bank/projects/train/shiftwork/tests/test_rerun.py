import pytest
from shiftwork import (
    RetryPolicy,
    TransitionError,
)


def test_rerun_reopens_skipped_descendants(s, job, start, states):
    s.fail(start(s, job("a"), job("b", requires="a"), job("c", requires="b")))
    assert s.rerun("a") == ["a", "b", "c"]
    assert states(s) == "READY BLOCKED BLOCKED"


def test_rerun_leaves_what_is_still_doomed(s, job, start):
    start(s, job("a"), job("b"), job("c", requires="a b"))
    s.fail(1)
    s.fail(2)
    assert s.rerun("a") == ["a"]
    assert s.rerun("b") == ["b", "c"]


def test_rerun_leaves_cancelled_descendants(s, job, start, states):
    s.submit(job("a"), job("b", requires="a"), job("c", requires="a b"))
    s.cancel("b")
    s.fail(start(s))
    assert s.rerun("a") == ["a"]
    assert states(s) == "READY CANCELLED SKIPPED"


def test_rerun_restores_the_attempts_allowed(s, job, start, states):
    s.fail(start(s, job("a", retry=RetryPolicy(2))))
    s.fail(start(s))
    s.rerun("a")
    assert s.status("a").failures == 0
    s.fail(start(s))
    assert states(s) == "READY"
    assert len(s.status("a").attempts) == 3


def test_rerun_starts_the_pauses_over(s, job, start):
    s.fail(start(s, job("a", retry=RetryPolicy(4, 3))), retry=False)
    s.rerun("a")
    s.fail(start(s))
    assert s.next_timer() == 3


def test_rerun_counts_the_delay_anew(s, job, start, log):
    s.submit(job("a", delay=2))
    s.advance(5)
    s.fail(start(s))
    s.rerun("a")
    s.advance(4)
    assert log(s)[-3:] == ["5 a BLOCKED", "5 a DELAYED", "7 a READY"]


def test_rerun_counts_the_ttl_anew(s, job):
    s.submit(job("a", ttl=3))
    s.advance(8)
    s.rerun("a")
    assert (s.next_timer(), s.status("a").waited) == (11, 3)


def test_reopened_child_gets_a_new_ttl(s, job, start):
    s.fail(start(s, job("a"), job("b", requires="a", ttl=4)))
    s.advance(20)
    s.rerun("a")
    assert s.next_timer() == 24


def test_rerun_of_a_job_whose_parent_failed_since(s, job, start, states):
    s.submit(job("a"), job("b", requires="a", ttl=1))
    s.advance(1)
    s.fail(start(s))
    assert s.rerun("b") == ["b"]
    assert states(s) == "FAILED SKIPPED"


def test_rerun_needs_a_failed_job(s, job, start):
    s.fail(start(s, job("a"), job("b", requires="a")))
    with pytest.raises(TransitionError):
        s.rerun("b")


def test_rerun_refuses_a_successful_job(s, job, start):
    s.complete(start(s, job("a")))
    with pytest.raises(TransitionError):
        s.rerun("a")


def test_refused_rerun_keeps_the_failures(s, job, start):
    s.fail(start(s, job("a", retry=RetryPolicy(3))))
    with pytest.raises(TransitionError):
        s.rerun("a")
    assert s.status("a").failures == 1


def test_attempt_numbers_go_on_after_rerun(s, job, start):
    s.fail(start(s, job("a")))
    s.rerun("a")
    assert s.dispatch()[0].attempt == 2
