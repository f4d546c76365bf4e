"""The readers against answers that a model wrote, each labelled with what it means to assert."""

import json
from pathlib import Path

import pytest

from bugyard_sql.bank.catalogue import Bank
from bugyard_sql.bank.flaws import REVIEW_LABELS, Flaw, Kind
from bugyard_sql.grading.reading.labels import read_label
from bugyard_sql.grading.reading.reviews import assess, read_issues

LINES = Path(__file__).with_name("model_labelled_answers.jsonl").read_text("utf-8").splitlines()
ANSWERS = [json.loads(line) for line in LINES]
BANK = Bank()
IN_BANK = {info.problem_id for info in BANK.infos}


def read(record):
    if record["problem_id"].startswith("full_review/"):
        known = record["problem_id"] in IN_BANK
        flaws = BANK.problem(record["problem_id"]).flaws if known else ()
        return sorted(read_issues(record["answer"], flaws))
    answer = read_label(record["answer"])
    return [answer.label] if answer else []


def misread(records):
    assert records
    return [record["answer"] for record in records if read(record) != record["asserts"]]


@pytest.mark.parametrize("task", ["classify_issue", "full_review"])
def test_95_percent_of_answers_are_read_as_meant(task):
    records = [record for record in ANSWERS if record["problem_id"].startswith(task)]
    assert len(misread(records)) <= 0.05 * len(records), misread(records)


def test_every_answer_in_the_layout_asked_for_is_read_as_meant():
    assert misread([record for record in ANSWERS if record["style"] in ("final", "layout")]) == []


def test_an_answer_that_asserts_nothing_is_given_no_label_but_for_two_known_misreadings():
    records = [record for record in ANSWERS if not record["asserts"]]
    assert [(record["problem_id"], read(record)) for record in records if read(record)] == [
        ("classify_issue/1c7cac88ca", ["sql_injection"]),  # Reasoning that is cut off.
        ("classify_issue/8b559bade7", ["select_star"]),  # A hedge among three labels.
    ]


@pytest.mark.parametrize(
    ("review", "expected"),
    [
        ("The query ignores the lessor altogether.", {"missing_filter"}),
        ("The lower bound m.joined_on >= :month is missing.", {"missing_filter"}),
        (
            "a >= b takes in the same instant, whereas the task says strictly later.",
            {"wrong_boundary"},
        ),
        ("The city is bound instead of formatting it in, which is right.", set()),
        ("- select_star\n\nNot present:\n- sql_injection", {"select_star"}),
    ],
)
def test_a_flaw_told_in_plain_words_is_claimed_and_no_other(review, expected):
    assert set(read_issues(review)) == expected


@pytest.mark.parametrize(
    ("kind", "explanation", "tied"),
    [
        (Kind.WRONG_AGGREGATE, "COUNT(DISTINCT p.card_id) counts cards; use COUNT(*)", True),
        (Kind.WRONG_ORDER, "DESC gives the latest first; use ASC", True),
        (Kind.WRONG_BOUNDARY, "<= should be < for strictly before", True),
        (Kind.MISSING_FILTER, "nothing checks that the load is too heavy", True),
        *((kind, meaning, False) for kind, meaning in REVIEW_LABELS.items()),
    ],
)
def test_quoting_the_faulty_syntax_ties_an_issue_but_the_labels_meaning_does_not(
    kind, explanation, tied
):
    assert assess(f"- {kind}: {explanation}", [Flaw(kind, ("load_kg",))]).explained == tied
