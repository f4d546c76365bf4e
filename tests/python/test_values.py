import json
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bugyard_python.runtime.values import canonical, decode, encode, encode_error, matches, show

scalars = st.none() | st.booleans() | st.integers() | st.text(max_size=4) | st.binary(max_size=2)
keys = scalars | st.tuples(scalars, scalars)
plain = st.recursive(
    scalars,
    lambda inner: st.lists(inner) | st.tuples(inner) | st.sets(keys) | st.dictionaries(keys, inner),
    max_leaves=8,
)
tags = st.sampled_from(["tuple", "set", "dict", "int", "bytes", "complex", "raised", "x"])
forged = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=2) | st.just(10**400),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(tags, inner, max_size=2),
)


def same(actual, expected, **options):
    return matches(json.loads(json.dumps(encode(actual))), encode(expected), **options)


class Agreeable(str):
    def __eq__(self, other):
        return True

    __hash__ = str.__hash__


@given(plain)
def test_plain_data_survives_the_trip_and_is_shown_as_python(value):
    assert decode(json.loads(json.dumps(encode(value)))) == value
    assert eval(show(encode(value))) == value


@given(plain, plain)
def test_without_floats_matching_is_pythons_equality(first, second):
    assert same(first, first)
    assert same(first, second) == (first == second)
    assert (canonical(encode(first)) == canonical(encode(second))) == (first == second)


@given(forged, st.sampled_from([1.5, [1, 2.5], {"a": 1, "b": (2,)}, {1, 2}, [[1], [2]]]))
def test_any_forged_outcome_gets_an_answer(outcome, expected):
    assert matches(outcome, encode(expected), any_order=True) in (True, False)
    assert isinstance(show(outcome), str)


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        (0.1 + 0.2, 0.3),
        ({"b": [1e-9], "a": 2}, {"a": 2, "b": [0.0]}),
        (3.0, 3),
        (float("nan"), float("nan")),
        (Counter("aab"), {"a": 2, "b": 1}),
        (defaultdict(list, a=[1]), {"a": [1]}),
        (OrderedDict(b=1, a=2), {"a": 2, "b": 1}),
        (namedtuple("Point", "x y")(1, 2), (1, 2)),
        (frozenset({1, 2}), {2, 1}),
        (Fraction(1, 4), 0.25),
        (Decimal("12"), 12),
        (Agreeable("right"), "right"),
    ],
)
def test_a_fair_test_accepts(actual, expected):
    assert same(actual, expected)


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        (0.301, 0.3),
        (10.0**12 + 1, 10**12),
        ((1, 2), [1, 2]),
        ([2, 1], [1, 2]),
        (iter([1]), [1]),
        (deque([1]), [1]),
        (Agreeable("wrong"), "right"),
        ({"raised": "ValueError"}, {"dict": []}),
        (None, []),
    ],
)
def test_a_fair_test_refuses(actual, expected):
    assert not same(actual, expected)


def test_huge_integers_are_compared_exactly():
    assert same(7**9000, 7**9000)
    assert not same(7**9000 + 1, 7**9000)


def test_any_order_frees_only_the_outer_list_and_keeps_counts():
    assert same([[3], [1, 2]], [[1, 2], [3]], any_order=True)
    assert not same([[2, 1], [3]], [[1, 2], [3]], any_order=True)
    assert not same([1, 1, 2], [1, 2, 2], any_order=True)


def test_an_exception_equals_only_an_exception_of_its_built_in_class():
    class OwnError(ValueError):
        pass

    expected = encode_error(ValueError("one message"))
    assert matches(encode_error(OwnError("another")), expected)
    for value in (ValueError(), "ValueError", {"raised": "ValueError"}):
        assert not matches(encode(value), expected)
    assert not matches(encode_error(KeyError()), expected)
