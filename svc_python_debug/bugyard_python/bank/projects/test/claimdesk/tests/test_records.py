from datetime import date

import pytest
from claimdesk import (
    Benefit,
    Claim,
    ConflictError,
    Coverage,
    Member,
    NotFoundError,
    Period,
    ValidationError,
    format_cents,
)


def test_format_positive_amounts():
    assert [format_cents(n) for n in (0, 5, 123_456_700)] == ["$0.00", "$0.05", "$1,234,567.00"]


def test_format_negative_amounts():
    assert [format_cents(n) for n in (-1, -123_450)] == ["-$0.01", "-$1,234.50"]


def test_period_includes_both_ends():
    period = Period(date(2024, 5, 2), date(2024, 5, 3))
    assert [date(2024, 5, n) in period for n in (1, 2, 3, 4)] == [False, True, True, False]


def test_period_of_one_day(desk):
    assert (desk.day("05-02") in desk.period("05-02", "05-02")) is True


def test_period_backwards(desk):
    with pytest.raises(ValidationError):
        desk.period("05-02", "05-01")


def test_negative_copay():
    with pytest.raises(ValidationError):
        Benefit(copay=-1)


def test_coinsurance_range():
    assert Benefit(coinsurance=10_000).coinsurance == 10_000
    with pytest.raises(ValidationError):
        Benefit(coinsurance=10_001)
    with pytest.raises(ValidationError):
        Benefit(coinsurance=-1)


def test_unit_limit_is_positive():
    assert Benefit(unit_limit=1).unit_limit == 1
    with pytest.raises(ValidationError):
        Benefit(unit_limit=0)


def test_plan_of_zeros(desk):
    plan = desk.plan(
        deductible=0,
        family_deductible=0,
        out_of_pocket_max=0,
        family_out_of_pocket_max=0,
        network_penalty=0,
        filing_days=0,
    )
    assert (plan.deductible, plan.filing_days) == (0, 0)


def test_inconsistent_deductibles(desk):
    with pytest.raises(ValidationError):
        desk.plan(deductible=-1)
    with pytest.raises(ValidationError):
        desk.plan(deductible=80_001)


def test_inconsistent_maximums(desk):
    with pytest.raises(ValidationError):
        desk.plan(out_of_pocket_max=49_999)
    with pytest.raises(ValidationError):
        desk.plan(out_of_pocket_max=300_001)


def test_negative_plan_terms(desk):
    with pytest.raises(ValidationError):
        desk.plan(network_penalty=-1)
    with pytest.raises(ValidationError):
        desk.plan(filing_days=-1)


def test_year_starts_in_a_month(desk):
    assert desk.plan(year_start_month=12).year_start_month == 12
    with pytest.raises(ValidationError):
        desk.plan(year_start_month=13)
    with pytest.raises(ValidationError):
        desk.plan(year_start_month=0)


def test_line_needs_amount_and_units(desk):
    with pytest.raises(ValidationError):
        desk.line("LAB", 0)
    with pytest.raises(ValidationError):
        desk.line("LAB", 1, units=0)


def test_other_payment_range(desk):
    assert desk.line("LAB", 1, other_paid=1).other_paid == 1
    with pytest.raises(ValidationError):
        desk.line("LAB", 1, other_paid=2)
    with pytest.raises(ValidationError):
        desk.line("LAB", 1, other_paid=-1)


def test_claim_needs_lines(desk):
    with pytest.raises(ValidationError):
        Claim("c", "a", "doc", desk.day("03-01"), [])


def test_service_after_receipt(desk):
    with pytest.raises(ValidationError):
        desk.claim(desk.line("LAB", 100), delay=-1)


def test_claim_keeps_a_tuple(desk):
    line = desk.line("LAB", 100)
    assert Claim("c", "a", "doc", desk.day("03-01"), [line]).lines == (line,)


def test_price_is_positive(desk):
    desk.admin.set_fee("LAB", "general", 1)
    with pytest.raises(ValidationError):
        desk.admin.set_fee("LAB", "general", 0)
    assert desk.bill("LAB", 100).allowed == 1


def test_authorized_units_are_positive(desk):
    with pytest.raises(ValidationError):
        desk.grant("x", "MRI", 0)


def test_plan_added_twice(desk):
    with pytest.raises(ConflictError, match=r"^plan base already exists$"):
        desk.admin.add_plan(desk.plan())


def test_member_added_twice(desk):
    with pytest.raises(ConflictError, match=r"^member a already exists$"):
        desk.admin.add_member(Member("a", "g"))


def test_authorization_added_twice(desk):
    desk.grant("x", "MRI", 1)
    with pytest.raises(ConflictError, match=r"^authorization x already exists$"):
        desk.grant("x", "CT", 1)


def test_enroll_unknown_member(desk):
    with pytest.raises(NotFoundError, match=r"^unknown member q$"):
        desk.admin.enroll(Coverage("q", "base", desk.period("01-01")))


def test_enroll_in_unknown_plan(desk):
    with pytest.raises(NotFoundError, match=r"^unknown plan gold$"):
        desk.admin.enroll(Coverage("a", "gold", desk.period("01-01")))


def test_entitlements_of_unknown_member(desk):
    with pytest.raises(NotFoundError):
        desk.other("q")
    with pytest.raises(NotFoundError):
        desk.grant("x", "MRI", 1, member="q")


def test_coverage_starting_on_the_last_day_of_another(desk):
    desk.join("m", days=("01-01", "03-31"))
    with pytest.raises(ConflictError, match=r"^periods overlap$"):
        desk.admin.enroll(Coverage("m", "base", desk.period("03-31")))


def test_coverage_ending_on_the_first_day_of_another(desk):
    with pytest.raises(ConflictError):
        desk.admin.enroll(Coverage("a", "base", desk.period("2022-01-01", "2023-01-01")))


def test_other_policies_may_not_overlap(desk):
    desk.other()
    with pytest.raises(ConflictError):
        desk.other(days=("01-01", "02-01"))


def test_terminate_without_coverage(desk):
    with pytest.raises(NotFoundError, match=r"^a is not covered on 2022-12-31$"):
        desk.admin.terminate("a", date(2022, 12, 31))


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"deductible": 90_000}, "deductibles are inconsistent"),
        ({"out_of_pocket_max": 10}, "out-of-pocket maximums are inconsistent"),
        ({"network_penalty": -5}, "network penalty must not be negative"),
        ({"filing_days": -30}, "filing days must not be negative"),
        ({"year_start_month": 24}, "year start is not a month"),
    ],
)
def test_refused_plan_names_the_term(desk, terms, message):
    with pytest.raises(ValidationError, match=f"^{message}$"):
        desk.plan(**terms)


def test_authorization_covers_its_own_code_only(desk):
    desk.grant("x", "MRI", 1)
    assert desk.bill("CT", 30_000).allowed == 0
