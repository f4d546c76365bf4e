import pytest
from shiftwork import (
    Growth,
    RetryPolicy,
    Scheduler,
    StaleLeaseError,
)


def test_grant_fields(s, job):
    s.advance(4)
    s.submit(job("a"), job("b", timeout=3))
    assert [(g.token, g.job, g.worker, g.attempt, g.expires) for g in s.dispatch()] == [
        (1, "a", "w", 1, 14),
        (2, "b", "w", 1, 7),
    ]


def test_default_lease(job):
    s = Scheduler()
    s.add_worker("w", {})
    s.submit(job("a"))
    assert s.dispatch()[0].expires == 30


def test_shortest_lease(job, start, runs):
    s = Scheduler(lease=1)
    s.add_worker("w", {})
    start(s, job("a"))
    s.advance(1)
    assert runs(s, "a") == ["0-1 LAPSED"]


def test_completion_frees_everything(s, job, start, runs):
    token = start(s, job("a", cpu=3))
    s.advance(9)
    s.complete(token)
    assert (runs(s, "a"), s.free("w"), s.next_timer()) == (["0-9 SUCCESS"], {"cpu": 4}, None)


def test_lease_is_dead_at_its_last_tick(s, job, start, states):
    token = start(s, job("a", cpu=2))
    s.advance(10)
    with pytest.raises(StaleLeaseError):
        s.complete(token)
    assert (states(s), s.free("w")) == ("FAILED", {"cpu": 4})


def test_heartbeat_renews_from_now(s, job, start, runs):
    token = start(s, job("a"))
    s.advance(6)
    assert s.heartbeat(token) == 16
    s.advance(30)
    assert runs(s, "a") == ["0-16 LAPSED"]


def test_heartbeat_stops_at_the_timeout(s, job, start, runs):
    token = start(s, job("a", timeout=15))
    s.advance(4)
    assert s.heartbeat(token) == 14
    s.advance(4)
    assert s.heartbeat(token) == 15
    s.advance(7)
    assert runs(s, "a") == ["0-15 TIMEOUT"]


def test_timeout_wins_a_tie(s, job, start, runs):
    start(s, job("a", timeout=10), job("b", timeout=11))
    s.advance(12)
    assert runs(s, "a") + runs(s, "b") == ["0-10 TIMEOUT", "0-10 LAPSED"]


def test_each_attempt_gets_the_whole_timeout(s, job, start, states, runs):
    start(s, job("a", timeout=4, retry=RetryPolicy(2)))
    s.advance(6)
    s.dispatch()
    s.advance(6)
    assert runs(s, "a") == ["0-4 TIMEOUT", "6-10 TIMEOUT"]
    assert states(s) == "FAILED"


def test_timeout_starts_over_on_another_worker(s, job, start):
    start(s, job("a", timeout=8))
    s.advance(5)
    s.lose_worker("w")
    s.add_worker("v", {})
    assert s.dispatch()[0].expires == 13


def test_unknown_token(s):
    with pytest.raises(StaleLeaseError):
        s.heartbeat(1)


def test_token_works_once(s, job, start):
    token = start(s, job("a", retry=RetryPolicy(5)))
    s.fail(token)
    with pytest.raises(StaleLeaseError):
        s.fail(token)
    assert s.status("a").failures == 1


def test_old_token_cannot_end_the_next_attempt(s, job, start):
    old = start(s, job("a", retry=RetryPolicy(2)))
    s.advance(10)
    assert start(s) == 2
    with pytest.raises(StaleLeaseError):
        s.complete(old)


def test_failures_back_off_until_the_last(s, job, start, states):
    s.fail(start(s, job("a", retry=RetryPolicy(3, 2))))
    s.advance(2)
    s.fail(start(s))
    assert s.next_timer() == 6
    s.advance(4)
    s.fail(start(s))
    assert (states(s), s.status("a").failures) == ("FAILED", 3)


def test_no_pause_means_no_backoff(s, job, start, log):
    s.fail(start(s, job("a", retry=RetryPolicy(2))))
    assert log(s) == ["0 a READY", "0 a RUNNING", "0 a READY"]


def test_final_failure_ignores_the_policy(s, job, start, states, runs):
    s.fail(start(s, job("a", retry=RetryPolicy(9))), retry=False)
    assert (states(s), runs(s, "a"), s.status("a").failures) == ("FAILED", ["0-0 ERROR"], 1)


def test_child_waits_through_a_retry(s, job, start, states):
    s.fail(
        start(s, job("a", retry=RetryPolicy(2, 1)), job("b", requires="a"), job("c", follows="a"))
    )
    assert states(s) == "BACKOFF BLOCKED BLOCKED"


def test_loss_does_not_lengthen_the_pause(s, job, start):
    start(s, job("a", retry=RetryPolicy(2, 4, Growth.LINEAR)))
    s.lose_worker("w")
    s.restore_worker("w")
    s.fail(start(s))
    assert s.next_timer() == 4
