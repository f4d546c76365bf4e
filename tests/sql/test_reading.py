import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bugyard_sql.bank.flaws import REVIEW_LABELS, Flaw, Kind
from bugyard_sql.grading.reading.labels import read_label
from bugyard_sql.grading.reading.queries import find_query
from bugyard_sql.grading.reading.reviews import assess, read_issues
from bugyard_sql.grading.rows import same_bag

QUERY = "SELECT a, b\nFROM t\nWHERE a = 'x; y'"
INJECTION, STAR, PRODUCT = "sql_injection", "select_star", "cartesian_product"


@pytest.mark.parametrize(
    "reply",
    [
        QUERY,
        f"Here is the fix:\n\n{QUERY}\n\nThis keeps every row.",
        f"The fix is: {QUERY}\nIt now works as asked.",
        f"```sql\nSELECT * FROM t\n```\nbecomes\r\n```sql\r\n{QUERY}\r\n```",
        f"```sql\n{QUERY}\n```\nAlso:\n```sql\nCREATE INDEX i ON t (a);\n```",
        f"<think>SELECT 1 FROM t</think>\n{QUERY}",
        f'```python\ndb.execute("""\n{QUERY}\n""", [a])\n```',
        json.dumps({"query": QUERY}),
        f"Select only what you need from the table.\n{QUERY}",
    ],
)
def test_the_query_is_found(reply):
    assert find_query(reply) == QUERY


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("`N Plus One`", ("n_plus_one", True)),
        ("N+1", ("n_plus_one", True)),
        ("SELECT *", (STAR, True)),
        ("Final answer: `SELECT *`", (STAR, True)),
        ("SQL Injection", (INJECTION, True)),
        ("Cartesian product.", (PRODUCT, True)),
        ("select_star, sql_injection, missing_index", (STAR, True)),
        (
            "Not sql_injection, select_star or n_plus_one. It is missing_index.",
            ("missing_index", True),
        ),
        ("sql_injection is not the issue here; this is a cartesian product.", (PRODUCT, True)),
        ("It isn't select_star, it's sql_injection.", (INJECTION, True)),
        ("select_star? No. sql_injection? Yes.", (INJECTION, True)),
        ("- select_star: no\n- missing_index: no index on city", ("missing_index", True)),
        ("I think select_star.\n\n**Final answer:** sql_injection", (INJECTION, True)),
        ("At first this looks like n_plus_one, but the real flaw is select_star.", (STAR, True)),
        ("There is no join condition, so it is a cartesian_product.", (PRODUCT, True)),
        ("The city is interpolated into the SQL string.", (INJECTION, False)),
        ("It runs a separate query for each row.", ("n_plus_one", False)),
        ("The city column isn't indexed.", ("missing_index", False)),
        ("It uses `SELECT *`.", (STAR, False)),
        ("This is not sql_injection.", None),
        ("<think>select_star", None),
    ],
)
def test_one_label_is_read(reply, expected):
    assert read_label(reply) == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("- fan_out: the join makes duplicate rows, like a cross join", {"fan_out"}),
        (
            "The city is pasted into the query text. The join has no ON clause, which gives "
            "duplicate rows. Finally it sorts ascending instead of descending.",
            {INJECTION, PRODUCT, "wrong_order"},
        ),
        (
            "### 1. Non-sargable filter\n`date(placed_at)` forces a full table scan.\n\n"
            "### 2. `NOT IN` and NULLs\nOne NULL empties the result.\n\nNo SQL injection here.",
            {"function_on_index", "not_in_null"},
        ),
        (
            "1. It uses MAX instead of MIN.\n2. `>` should be `>=`.\n"
            "3. The status filter is missing.",
            {"wrong_aggregate", "wrong_boundary", "missing_filter"},
        ),
        ("```sql\n-- sql_injection, select_star\nSELECT 'fan_out' FROM t\n```", set()),
        (json.dumps({"issues": [{"label": STAR, "why": "too wide"}], "sql": QUERY}), {STAR}),
    ],
)
def test_a_review_is_read_in_any_layout(reply, expected):
    assert set(read_issues(reply)) == expected


FLAWS = [
    Flaw(Kind.SQL_INJECTION, ("WHERE", "city")),
    Flaw(Kind.CARTESIAN_PRODUCT, ("depots", "vehicles")),
    Flaw(Kind.WRONG_BOUNDARY, ("WHERE", "retired_on")),
]
TWO = "1. SQL injection through the city.\n2. There is no join condition on depots.\n"
PLACES = "city depots vehicles retired_on"
TOPICS = "bind comma threshold index sort window distinct group projection".split()  # noqa: SIM905


@pytest.mark.parametrize(
    ("reply", "found", "false"),
    [
        (f"{TWO}3. The test on retired_on lets in an equal date.", 3, 0),
        (f"{TWO}\nSomething about the threshold.", 2, 0),
        (f"{TWO}\nThe threshold on retired_on is correct.", 2, 0),
        (f"{TWO}3. **Sort order**: it needs a second key.", 2, 1),
        (f"{TWO}- wrong_order: the threshold on retired_on is inclusive.", 2, 1),
        (f"{TWO}\n## Notes\n- A correlated subquery would be slower.", 2, 0),
    ],
)
def test_the_real_flaws_settle_loose_words_only_at_their_place(reply, found, false):
    review = assess(reply, FLAWS)
    assert (review.found, review.false) == (found, false)


@pytest.mark.parametrize(
    "reply",
    [
        f"{' '.join(TOPICS)} {PLACES}",
        " ".join(f"Mind the {topic} at {PLACES}." for topic in TOPICS),
        " ".join(f"At {PLACES}, {words}." for words in REVIEW_LABELS.values()),
        "".join(f"- {label}: wrong at {PLACES}\n" for label in REVIEW_LABELS),
    ],
)
def test_listing_everything_earns_nothing(reply):
    assert assess(reply, FLAWS).found_share == 0


PIECES = ["not ", STAR, "SELECT ", "```", "\n", "- ", ":", "'", "{", "*", ". ", "answer", "İ", "¶"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join))
def test_a_final_answer_outweighs_whatever_comes_before_it(text):
    assert isinstance(read_issues(text), dict)
    assert find_query(text) != ""
    closed = text.replace("```", "")
    assert read_label(f"{closed}\n\nFinal answer: n_plus_one") == ("n_plus_one", True)


@given(st.lists(st.tuples(st.integers(-99, 99), st.none() | st.text(max_size=2))), st.randoms())
def test_rows_are_a_multiset_with_a_tolerance(rows, rng):
    noisy = [(number * (1 + 1e-12), text) for number, text in rng.sample(rows, len(rows))]
    assert same_bag(rows, noisy)
    assert not same_bag(
        [*rows, (1, "a"), (1, "a"), (2, "a")], [*noisy, (1, "a"), (2, "a"), (2, "a")]
    )
