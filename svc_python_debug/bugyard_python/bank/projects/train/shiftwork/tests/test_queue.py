from shiftwork import RetryPolicy, Scheduler


def test_higher_priority_first(s, job):
    s.submit(job("a", priority=-1), job("b", priority=5), job("c"))
    assert s.queue() == ["b", "c", "a"]


def test_longer_ready_first(s, job):
    s.submit(job("a", delay=2), job("z"), job("b"))
    s.advance(2)
    assert s.queue() == ["z", "b", "a"]


def test_retry_goes_to_the_back(s, job, start):
    token = start(s, job("a", cpu=4, retry=RetryPolicy(2)), job("b", cpu=4))
    s.advance(1)
    s.fail(token)
    assert s.queue() == ["b", "a"]


def test_priority_is_inherited_through_a_chain(s, job):
    s.submit(
        job("x", priority=4), job("a"), job("b", requires="a"), job("c", follows="b", priority=5)
    )
    assert s.queue() == ["a", "x"]
    assert s.status("a").priority == 0


def test_low_child_does_not_drag_down(s, job):
    s.submit(job("x", priority=1), job("a", priority=2), job("b", requires="a", priority=-5))
    assert s.queue() == ["a", "x"]


def test_late_child_lifts_its_parent(s, job):
    s.submit(job("x", priority=1), job("a"))
    assert s.queue() == ["x", "a"]
    s.submit(job("b", requires="a", priority=2))
    assert s.queue() == ["a", "x"]


def test_late_grandchild_lifts_the_root(s, job):
    s.submit(job("p"), job("q"), job("r", follows="q"))
    assert s.queue() == ["p", "q"]
    s.submit(job("t", follows="r", priority=1))
    assert s.queue() == ["q", "p"]


def test_cancelled_child_stops_lifting(s, job):
    s.submit(job("x", priority=1), job("a"), job("b", requires="a", priority=2))
    assert s.queue() == ["a", "x"]
    s.cancel("b")
    assert s.queue() == ["x", "a"]


def test_expired_child_stops_lifting(s, job):
    s.submit(job("p"), job("q"), job("r", follows="q", priority=8, ttl=2))
    assert s.queue() == ["q", "p"]
    s.advance(2)
    assert s.queue() == ["p", "q"]


def test_set_priority_reorders(s, job):
    s.submit(job("a"), job("b"))
    assert s.queue() == ["a", "b"]
    s.set_priority("b", 1)
    assert (s.queue(), s.status("b").priority) == (["b", "a"], 1)


def test_raising_a_child_lifts_its_parent(s, job):
    s.submit(job("x", priority=3), job("a"), job("b", requires="a"))
    assert s.queue() == ["x", "a"]
    s.set_priority("b", 4)
    assert s.queue() == ["a", "x"]


def test_lowering_a_grandchild_drops_the_root(s, job):
    s.submit(job("x"), job("a"), job("b", requires="a"), job("c", requires="b", priority=9))
    assert s.queue() == ["a", "x"]
    s.set_priority("c", 0)
    assert s.queue() == ["x", "a"]


def test_aging_counts_full_periods(job):
    s = Scheduler(aging=5)
    s.submit(job("old"), job("new", priority=2, delay=9))
    s.advance(9)
    assert s.queue() == ["new", "old"]
    s.advance(1)
    assert s.queue() == ["old", "new"]


def test_aging_by_the_tick(job):
    s = Scheduler(start=50, aging=1)
    s.submit(job("old"))
    s.advance(3)
    s.submit(job("three", priority=3), job("four", priority=4))
    assert s.queue() == ["four", "old", "three"]


def test_no_aging_by_default(s, job):
    s.submit(job("old"))
    s.advance(1000)
    s.submit(job("new", priority=1))
    assert s.queue() == ["new", "old"]


def test_aging_restarts_after_a_failure(job, start):
    s = Scheduler(aging=2)
    s.add_worker("w", {})
    s.submit(job("a", retry=RetryPolicy(2)))
    s.advance(10)
    s.fail(start(s))
    s.submit(job("b", priority=1))
    assert s.queue() == ["b", "a"]


def test_aging_restarts_after_a_lost_worker(job):
    s = Scheduler(aging=3)
    s.submit(job("a", priority=1))
    s.advance(12)
    s.add_worker("w", {})
    s.dispatch()
    s.lose_worker("w")
    s.submit(job("b", priority=3))
    assert s.queue() == ["b", "a"]


def test_aging_restarts_after_rerun(job):
    s = Scheduler(aging=1)
    s.submit(job("a", ttl=6))
    s.advance(6)
    s.rerun("a")
    s.submit(job("b", priority=2))
    assert s.queue() == ["b", "a"]
