import pytest
from shiftwork import (
    DuplicateError,
    NotFoundError,
    Overlap,
    RetryPolicy,
    Scheduler,
    SeriesState,
    StaleLeaseError,
    TransitionError,
)


def test_series_fires_on_its_grid(s, job, log):
    s.add_series(job("t"), 5, overlap=Overlap.ALLOW)
    s.advance(15)
    assert log(s) == ["5 t#1 READY", "10 t#2 READY", "15 t#3 READY"]


def test_first_is_counted_from_now(s, job, log):
    s.advance(7)
    s.add_series(job("t"), 4, first=1, overlap=Overlap.ALLOW)
    s.advance(6)
    assert log(s) == ["8 t#1 READY", "12 t#2 READY"]


def test_first_may_be_far_off(s, job):
    s.advance(2)
    s.add_series(job("t"), 3, first=20)
    assert s.next_timer() == 22


def test_series_added_late_keeps_its_own_grid(job, log):
    s = Scheduler(start=103)
    s.add_series(job("t"), 10)
    s.advance(10)
    assert (log(s), s.next_timer()) == (["113 t#1 READY"], 123)


def test_late_series_resumes_on_its_grid(s, job):
    s.advance(3)
    s.add_series(job("t"), 7)
    s.set_series_state("t", SeriesState.PAUSED)
    s.advance(9)
    s.set_series_state("t", SeriesState.ACTIVE)
    assert s.next_timer() == 17


def test_limit_ends_a_series(s, job):
    s.add_series(job("t"), 1, limit=2, overlap=Overlap.ALLOW)
    s.advance(9)
    status = s.series("t")
    assert (status.state, status.jobs, status.missed) == (SeriesState.ENDED, ("t#1", "t#2"), 0)
    assert s.next_timer() is None


def test_limit_of_one(s, job):
    s.add_series(job("once"), 3, limit=1)
    s.advance(3)
    assert (s.series("once").state, s.next_timer()) == (SeriesState.ENDED, None)


def test_overlaps_are_skipped_by_default(s, job, start):
    s.add_series(job("t"), 2)
    s.advance(6)
    s.complete(start(s))
    s.advance(2)
    assert (s.series("t").jobs, s.series("t").missed) == (("t#1", "t#2"), 2)


def test_missed_occurrences_do_not_use_the_limit(s, job):
    s.add_series(job("t"), 3, limit=2)
    s.advance(12)
    assert s.series("t").state == SeriesState.ACTIVE
    s.cancel("t#1")
    s.advance(3)
    assert (s.series("t").state, s.jobs()) == (SeriesState.ENDED, ["t#1", "t#2"])


def test_job_in_backoff_overlaps(s, job, start):
    s.add_series(job("t", retry=RetryPolicy(2, 9)), 4)
    s.advance(4)
    s.fail(start(s))
    s.advance(4)
    assert (s.jobs(), s.series("t").missed) == (["t#1"], 1)


def test_queued_occurrences_run_in_turn(s, job, start, states):
    s.add_series(job("t"), 2, overlap=Overlap.QUEUE)
    s.advance(6)
    s.fail(start(s))
    assert states(s) == "FAILED READY BLOCKED"


def test_queue_holds_when_the_middle_is_cancelled(s, job, states):
    s.add_series(job("t"), 1, overlap=Overlap.QUEUE)
    s.advance(3)
    s.cancel("t#2")
    assert states(s) == "READY CANCELLED BLOCKED"


def test_queued_occurrences_keep_their_parents(s, job, states):
    s.submit(job("setup"))
    s.add_series(job("t", follows="setup"), 1, overlap=Overlap.QUEUE)
    s.advance(2)
    s.cancel("t#1")
    assert states(s) == "READY CANCELLED BLOCKED"


def test_replace_cancels_a_waiting_job(s, job, log):
    s.add_series(job("t"), 3, overlap=Overlap.REPLACE)
    s.advance(6)
    assert log(s) == ["3 t#1 READY", "6 t#1 CANCELLED", "6 t#2 READY"]


def test_replace_frees_the_worker(s, job, placed, runs):
    s.add_series(job("t", cpu=4), 3, overlap=Overlap.REPLACE)
    s.advance(3)
    s.dispatch()
    s.advance(3)
    assert (runs(s, "t#1"), placed(s)) == (["3-6 CANCELLED"], "t#2@w")


def test_replace_kills_the_token(s, job, start):
    s.add_series(job("t"), 5, first=1, overlap=Overlap.REPLACE)
    s.advance(1)
    token = start(s)
    s.advance(5)
    with pytest.raises(StaleLeaseError):
        s.heartbeat(token)


def test_copies_count_their_delay_from_their_own_submission(s, job, log):
    s.add_series(job("t", delay=2, priority=6), 5)
    s.advance(8)
    assert (log(s), s.status("t#1").priority) == (["5 t#1 DELAYED", "7 t#1 READY"], 6)


def test_pause_keeps_the_grid(s, job):
    s.add_series(job("t"), 5, first=2)
    s.set_series_state("t", SeriesState.PAUSED)
    s.advance(13)
    s.set_series_state("t", SeriesState.ACTIVE)
    assert (s.jobs(), s.series("t").missed, s.next_timer()) == ([], 0, 17)


def test_resume_on_the_grid_waits_a_period(s, job):
    s.add_series(job("t"), 4)
    s.set_series_state("t", SeriesState.PAUSED)
    s.advance(4)
    s.set_series_state("t", SeriesState.ACTIVE)
    assert s.next_timer() == 8


def test_ended_series_stays_ended(s, job):
    s.add_series(job("t"), 4)
    s.set_series_state("t", SeriesState.ENDED)
    with pytest.raises(TransitionError):
        s.set_series_state("t", SeriesState.ACTIVE)
    assert s.next_timer() is None


def test_paused_series_can_end(s, job):
    s.add_series(job("t"), 4)
    s.set_series_state("t", SeriesState.PAUSED)
    with pytest.raises(TransitionError):
        s.set_series_state("t", SeriesState.PAUSED)
    s.set_series_state("t", SeriesState.ENDED)
    assert s.series("t").state == SeriesState.ENDED


def test_series_bounds(s, job):
    with pytest.raises(ValueError, match=r"^every must be at least 1$"):
        s.add_series(job("t"), 0)
    with pytest.raises(ValueError, match=r"^first must be at least 1$"):
        s.add_series(job("t"), 1, first=0)
    with pytest.raises(ValueError, match=r"^limit must be at least 1$"):
        s.add_series(job("t"), 1, limit=0)


def test_series_name_is_taken(s, job):
    s.add_series(job("t"), 4)
    with pytest.raises(DuplicateError):
        s.add_series(job("t"), 2)
    assert s.next_timer() == 4


def test_template_parents_must_exist(s, job):
    with pytest.raises(NotFoundError):
        s.add_series(job("t", requires="ghost"), 4)
    with pytest.raises(NotFoundError):
        s.series("t")
