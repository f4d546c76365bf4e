"""Two runs side by side."""

import random

import pytest

from bugyard.web.comparison import compare
from bugyard_gateway.wire.history import ProblemTally


def run(rates, task="t", level=None, version="1", first=0, source=None):
    same = {"task_id": task, "task_version": version, "level": level, "episodes": 2}
    return [
        ProblemTally(
            problem_id=f"{task}/{level}-{n}",
            source=source or str(n),
            mean_score=rate,
            solve_rate=rate,
            **same,
        )
        for n, rate in enumerate(rates, first)
    ]


def test_shared_problems_are_paired_and_the_total_holds_only_them():
    a = run([0] * 10) + run([1] * 8, "u", 1) + run([1] * 50, "easy")
    b = run([1] * 12) + run([0] * 8, "u", 1) + run([1], "u", 2)
    rows = compare(a, b)
    assert [(row.task_id, row.level, row.conclusion) for row in rows] == [
        (None, None, "not distinguished"),
        ("easy", None, "one run only"),
        ("t", None, "higher"),
        ("u", 1, "lower"),
        ("u", 2, "one run only"),
    ]
    assert (rows[0].gain.problems, rows[0].gain.mean) == (18, pytest.approx(2 / 18))
    assert (rows[2].gain.problems, rows[2].b.episodes) == (10, 24)


def test_nothing_is_concluded_across_versions_or_from_one_source():
    [versions] = compare(run([0] * 30), run([1] * 30, version="2"))
    [source] = compare(run([0] * 30, source="s"), run([1] * 30, source="s"))
    assert (versions.conclusion, source.conclusion) == ("task versions differ", "too few sources")


def test_the_interval_for_different_problems_covers_the_true_change():
    rng, covered, widths = random.Random(0), 0, 0
    for _ in range(200):
        a, b = ([float(rng.random() < rate) for _ in range(30)] for rate in (0.3, 0.5))
        [row] = compare(run(a), run(b, first=29))
        assert not row.is_paired
        covered += row.gain.low < 0.2 < row.gain.high
        widths += row.gain.high - row.gain.low
    assert covered >= 185 and widths / 200 < 0.52
