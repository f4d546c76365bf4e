import pytest
from claimdesk import Authorization, Benefit, Coverage, Member, OtherInsurance, Plan


def test_reference_data_is_frozen(desk):
    period = desk.period("01-01")
    for value, name in [
        (period, "end"),
        (Benefit(), "copay"),
        (desk.plan(), "deductible"),
        (Member("m", "f"), "family_id"),
        (Coverage("m", "base", period), "period"),
        (OtherInsurance("m", period), "period"),
        (Authorization("x", "m", "CT", period, 1), "units"),
    ]:
        with pytest.raises(AttributeError):
            setattr(value, name, None)


def test_claims_and_results_are_frozen(desk):
    claim = desk.claim(desk.line("VISIT", 9_000))
    decision = desk.claims.submit(claim)
    for value, name in [
        (claim, "lines"),
        (claim.lines[0], "billed"),
        (decision, "version"),
        (decision.lines[0], "allowed"),
        (desk.standing(), "year"),
        (desk.payments.run()[0], "amount"),
    ]:
        with pytest.raises(AttributeError):
            setattr(value, name, None)


def test_terms_are_given_by_keyword():
    with pytest.raises(TypeError):
        Benefit(100)
    with pytest.raises(TypeError):
        Plan("p", {}, 0, 0, 0, 0)


def test_default_rates_on_a_large_bill(desk):
    assert desk.bill("SURG", 150_000, provider="x").coinsurance == 40_000


def test_default_plan_terms(desk):
    plan = desk.plan()
    assert (plan.network_penalty, plan.filing_days, plan.year_start_month) == (2_000, 90, 1)
