import pytest
from shiftwork import (
    RetryPolicy,
    Scheduler,
)


def test_new_scheduler_is_idle():
    s = Scheduler()
    assert (s.now, s.next_timer(), s.jobs(), s.events()) == (0, None, [], [])


def test_advance_adds_up():
    s = Scheduler(start=100)
    s.advance(3)
    s.advance(0)
    s.advance(4)
    assert s.now == 107


def test_time_never_runs_backwards(s):
    with pytest.raises(ValueError, match=r"^ticks must be at least 0$"):
        s.advance(-1)
    assert s.now == 0


def test_timers_fire_at_their_own_ticks(s, job, log):
    s.submit(job("late", delay=8), job("soon", delay=3))
    s.advance(20)
    assert log(s)[2:] == ["3 soon READY", "8 late READY"]
    assert (s.now, s.tokens()) == (20, [])


def test_delay_boundary(s, job, states):
    s.submit(job("a", delay=5), job("b", delay=6))
    s.advance(5)
    assert states(s) == "READY DELAYED"
    assert s.next_timer() == 6


def test_next_timer_is_the_earliest(s, job):
    s.advance(2)
    s.submit(job("a", delay=9), job("b", delay=1), job("c", ttl=4))
    assert s.next_timer() == 3


def test_expiry_beats_the_end_of_a_delay(s, job, log):
    s.submit(job("a", delay=4, ttl=4))
    s.advance(4)
    assert log(s) == ["0 a DELAYED", "4 a EXPIRED"]


def test_order_of_kinds_within_a_tick(s, job, start, log):
    s.add_series(job("tick"), 10)
    s.submit(job("wake", delay=10), job("stale", cpu=9, ttl=10))
    start(s, job("held"))
    s.advance(10)
    assert log(s)[-4:] == ["10 held FAILED", "10 stale EXPIRED", "10 wake READY", "10 tick#1 READY"]


def test_same_kind_fires_in_order_of_setting(s, job, log):
    s.submit(job("z", delay=2), job("a", delay=2))
    s.advance(2)
    assert log(s)[2:] == ["2 z READY", "2 a READY"]


def test_heartbeat_sets_the_timer_anew(s, job, start, log):
    s.heartbeat(start(s, job("a"), job("b")))
    s.advance(10)
    assert log(s)[-2:] == ["10 b FAILED", "10 a FAILED"]


def test_leases_lapse_in_order_of_heartbeats(s, job, start, log):
    start(s, job("x"), job("y"), job("z"))
    s.advance(2)
    for token in (3, 1, 2):
        s.heartbeat(token)
    s.advance(15)
    assert log(s)[-3:] == ["12 z FAILED", "12 x FAILED", "12 y FAILED"]


def test_timeouts_fire_in_order_of_heartbeats(s, job, start, log):
    start(s, job("p", timeout=6), job("q", timeout=6), job("r", follows="p q"))
    s.advance(1)
    s.heartbeat(1)
    s.advance(5)
    assert log(s)[-3:] == ["6 q FAILED", "6 p FAILED", "6 r READY"]


def test_one_advance_fires_timers_set_on_the_way(s, job, start, log):
    start(s, job("a", retry=RetryPolicy(2, 3)))
    s.advance(50)
    assert log(s)[2:] == ["10 a BACKOFF", "13 a READY"]
