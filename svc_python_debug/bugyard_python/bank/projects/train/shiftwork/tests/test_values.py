import pytest
from shiftwork import (
    Growth,
    JobSpec,
    JobState,
    RetryPolicy,
    Scheduler,
    Step,
)


def test_default_policy():
    assert RetryPolicy() == RetryPolicy(1, 0, Growth.DOUBLING, None)


def test_doubling_pauses():
    assert [RetryPolicy(base=3).pause(n) for n in (1, 2, 3, 4)] == [3, 6, 12, 24]


def test_linear_pauses():
    assert [RetryPolicy(base=5, growth=Growth.LINEAR).pause(n) for n in (1, 2, 3)] == [5, 10, 15]


def test_fixed_pauses():
    assert [RetryPolicy(base=7, growth=Growth.FIXED).pause(n) for n in (1, 2, 5)] == [7, 7, 7]


def test_capped_pauses():
    assert [RetryPolicy(base=2, cap=7).pause(n) for n in (1, 2, 3, 9)] == [2, 4, 7, 7]


def test_cap_of_zero():
    assert RetryPolicy(base=4, growth=Growth.FIXED, cap=0).pause(1) == 0


def test_policy_bounds():
    with pytest.raises(ValueError, match=r"^attempts must be at least 1$"):
        RetryPolicy(attempts=0)
    with pytest.raises(ValueError, match=r"^base must be at least 0$"):
        RetryPolicy(base=-1)
    with pytest.raises(ValueError, match=r"^cap must be at least 0$"):
        RetryPolicy(cap=-1)
    with pytest.raises(ValueError, match=r"^failures must be at least 1$"):
        RetryPolicy().pause(0)


def test_policy_far_out_of_range():
    with pytest.raises(ValueError):
        RetryPolicy(-3, 2)
    with pytest.raises(ValueError):
        RetryPolicy(2, -8)
    with pytest.raises(ValueError):
        RetryPolicy(2, 1, Growth.LINEAR).pause(-2)


def test_spec_bounds():
    with pytest.raises(ValueError, match=r"^delay must be at least 0$"):
        JobSpec("a", delay=-1)
    with pytest.raises(ValueError, match=r"^ttl must be at least 1$"):
        JobSpec("a", ttl=0)
    with pytest.raises(ValueError, match=r"^timeout must be at least 1$"):
        JobSpec("a", timeout=0)
    with pytest.raises(ValueError, match=r"^gpu must be at least 1$"):
        JobSpec("a", needs={"cpu": 1, "gpu": 0})


def test_spec_far_out_of_range():
    with pytest.raises(ValueError):
        JobSpec("b", delay=-9)
    with pytest.raises(ValueError):
        JobSpec("b", ttl=5, timeout=-2)
    with pytest.raises(ValueError):
        JobSpec("b", needs={"ram": -4})


def test_spec_defaults():
    assert JobSpec("a") == JobSpec(
        "a", 0, {}, (), (), (), 0, None, None, RetryPolicy(), None, False
    )


def test_spec_copies_needs():
    needs = {"cpu": 1}
    spec = JobSpec("a", needs=needs)
    needs["cpu"] = 9
    assert spec.needs == {"cpu": 1}


def test_scheduler_bounds():
    with pytest.raises(ValueError, match=r"^lease must be at least 1$"):
        Scheduler(lease=0)
    with pytest.raises(ValueError, match=r"^aging must be at least 1$"):
        Scheduler(aging=0)


def test_finished_states():
    assert sorted(state.name for state in JobState if state.finished) == [
        "CANCELLED",
        "EXPIRED",
        "FAILED",
        "SKIPPED",
        "SUCCEEDED",
    ]


def test_step_defaults_and_bounds():
    assert Step() == Step(1, True, False)
    with pytest.raises(ValueError, match=r"^ticks must be at least 1$"):
        Step(0)
