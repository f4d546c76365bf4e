from itertools import combinations
from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bugyard.evaluation.comparison import compare
from bugyard.evaluation.estimates import estimate, pass_at, student_t
from bugyard.evaluation.summary import summarise
from tests.toolkit.evaluation.stand_ins import run_of

VALUES = st.lists(st.tuples(st.integers(0, 6), st.floats(0, 1)), min_size=1, max_size=30)


@given(st.lists(st.booleans(), min_size=1, max_size=8), st.integers(1, 8))
def test_pass_at_k_is_the_share_of_all_draws_that_hold_a_solve(solves, k):
    k = min(k, len(solves))
    expected = fmean(any(draw) for draw in combinations(solves, k))
    assert pass_at(k, len(solves), sum(solves)) == pytest.approx(expected)


@pytest.mark.parametrize(("degrees", "tabled"), [(4, 2.776), (6, 2.447), (9, 2.262), (60, 2.0)])
def test_student_t_matches_the_tables(degrees, tabled):
    assert student_t(degrees) == pytest.approx(tabled, abs=0.002)


@given(VALUES, st.randoms(use_true_random=False))
def test_an_interval_holds_its_mean_within_bounds_in_any_order(values, random):
    found = estimate(values)
    assert found == estimate(random.sample(values, len(values)))
    if found.sources > 1:
        assert 0 <= found.low <= found.mean <= found.high <= 1
    else:
        assert (found.low, found.high) == (None, None)


def test_copies_of_a_problem_from_one_source_add_no_certainty():
    once = [(source, source % 2) for source in range(10)]
    apart = estimate((n, value) for n, (_, value) in enumerate(once * 20))
    assert estimate(once * 20).low == pytest.approx(estimate(once).low)
    assert estimate(once * 20).low < 0.25 < 0.42 < apart.low


def test_solving_nothing_leaves_room_for_unseen_sources():
    found = estimate((source, 0.0) for source in range(10))
    assert (found.low, found.high) == (0, pytest.approx(0.3085, abs=1e-4))  # Clopper and Pearson


@pytest.mark.parametrize(("sources", "rate"), [(5, 0.5), (5, 0.1), (20, 0.5), (20, 0.1)])
def test_intervals_cover_the_truth_when_sources_differ(sources, rate):
    random = Random(0)

    def covers():
        chances = [random.betavariate(2 * rate, 2 * (1 - rate)) for _ in range(sources)]
        sizes = [random.randint(2, 8) for _ in chances]
        found = estimate(
            (source, float(random.random() < chance))
            for source, chance in enumerate(chances)
            for _ in range(sizes[source])
        )
        return found.low <= rate <= found.high

    assert 0.92 <= fmean(covers() for _ in range(1000)) < 1


def test_lost_episodes_are_counted_apart_and_every_problem_weighs_the_same():
    scores = {"t/a/1": [1, 0, 0], "t/b/1": [1, None, None], "t/c/1": [None, None, None]}
    summary = summarise(run_of(scores))
    overall = summary.groups[0]
    assert (summary.scored, summary.lost, overall.score.problems) == (4, 5, 2)
    assert overall.score.mean == overall.solve_rate.mean == pytest.approx(2 / 3)
    assert (overall.pass_at[2].mean, overall.pass_at[2].problems) == (pytest.approx(2 / 3), 1)
    assert overall.pass_at[3].mean == 1
    assert summary.notes == ["5 episodes lost, and in no figure. It was down."]


def test_pairing_finds_a_small_steady_gain_that_separate_intervals_hide():
    before = {f"t/{n}/1": [n / 25] for n in range(20)}
    after = {f"t/{n}/1": [n / 25 + 0.04 + n % 3 / 100] for n in reversed(range(20))}
    old, new = run_of(before), run_of(after)
    assert summarise(new).groups[0].score.low < summarise(old).groups[0].score.mean
    gain, loss = compare(old, new).differences[0], compare(new, old).differences[0]
    assert (gain.conclusion, gain.better, gain.worse) == ("higher", 20, 0)
    assert (loss.conclusion, loss.better, loss.worse) == ("lower", 0, 20)
    assert gain.score.mean == pytest.approx(0.0495)
    assert gain.score.low == pytest.approx(-loss.score.high)
    assert compare(old, old).differences[0].conclusion == "not distinguished"


def test_only_problems_that_both_runs_scored_on_one_task_version_are_paired():
    old = run_of({"t/a/1": [0.25], "t/b/1": [0], "t/c/1": [0], "u/a/1": [0]})
    new = run_of({"t/a/1": [0.75], "t/b/1": [None], "u/a/1": [1]}, versions={"u": "2"})
    comparison = compare(old, new)
    overall = comparison.differences[0]
    assert (overall.score.mean, overall.score.problems) == (0.5, 1)
    assert (comparison.unpaired, comparison.changed_tasks) == (3, ["u"])
