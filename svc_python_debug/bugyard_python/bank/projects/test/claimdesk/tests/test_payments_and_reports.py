import pytest
from claimdesk import Balances, NotFoundError, Remittance, ValidationError


def test_nothing_payable(desk):
    assert (desk.payments.balance("doc"), desk.payments.run()) == (0, [])


def test_run_settles_the_balance(desk):
    desk.bill("VISIT", 10_000, name="y")
    desk.bill("CHIRO", 1_000, name="x")
    assert desk.payments.run() == [Remittance(1, "doc", 8_300, (("x", 800), ("y", 7_500)))]
    assert (desk.payments.balance("doc"), desk.payments.run()) == (0, [])


def test_remittances_are_numbered_across_runs(desk):
    desk.bill("CHIRO", 1_000)
    desk.bill("CHIRO", 1_000, provider="clinic")
    first = desk.payments.run()
    desk.bill("VISIT", 3_000)
    got = [(each.number, each.provider_id) for each in first + desk.payments.run()]
    assert got == [(1, "clinic"), (2, "doc"), (3, "doc")]


def test_single_cent_is_paid(desk):
    desk.bill("VISIT", 2_501)
    assert [each.amount for each in desk.payments.run()] == [1]


def test_minimum_is_inclusive(desk):
    desk.bill("CHIRO", 1_000)
    assert desk.payments.run(801) == []
    assert [each.amount for each in desk.payments.run(800)] == [800]


def test_minimum_is_positive(desk):
    with pytest.raises(ValidationError):
        desk.payments.run(0)


def test_zero_items_are_left_out(desk):
    desk.bill("LAB", 100)
    desk.bill("VISIT", 4_000)
    assert desk.payments.run()[0].items == (("c2", 1_500),)


def test_adjustment_pays_the_difference(desk):
    desk.bill("VISIT", 6_000)
    desk.payments.run()
    desk.claims.adjust("c1", [desk.line("VISIT", 9_000)])
    assert desk.payments.run() == [Remittance(2, "doc", 3_000, (("c1", 3_000),))]


def test_unpaid_versions_are_netted(desk):
    desk.bill("VISIT", 6_000)
    desk.claims.adjust("c1", [desk.line("VISIT", 9_000)])
    desk.claims.adjust("c1", [desk.line("VISIT", 7_000)])
    assert desk.payments.run()[0].items == (("c1", 4_500),)


def test_void_after_adjustment_owes_nothing(desk):
    desk.bill("CHIRO", 1_000)
    desk.claims.adjust("c1", [desk.line("CHIRO", 2_000)])
    desk.claims.void("c1")
    assert desk.payments.balance("doc") == 0


def test_overpayment_is_offset_later(desk):
    desk.bill("VISIT", 5_000)
    desk.payments.run()
    desk.claims.void("c1")
    assert (desk.payments.run(), desk.payments.balance("doc")) == ([], -2_500)
    desk.bill("VISIT", 10_000)
    assert desk.payments.run() == [Remittance(2, "doc", 5_000, (("c1", -2_500), ("c2", 7_500)))]


def test_repeated_reprocessing_pays_the_latest_amount(desk):
    desk.bill("VISIT", 20_000)
    for price in (12_000, 11_000):
        desk.admin.set_fee("VISIT", "office", price)
        desk.claims.reprocess("f")
    assert desk.payments.balance("doc") == 8_500


def test_opening_balances(desk):
    assert desk.standing() == Balances(2024, 0, 0, 50_000, 0, 0, 200_000)


def test_balances_with_family_spending(desk):
    desk.bill("SURG", 1_000_000, member="b")
    desk.bill("LAB", 5_000)
    desk.bill("VISIT", 10_000, "11-01")
    assert desk.standing() == Balances(2024, 5_000, 55_000, 25_000, 7_500, 207_500, 92_500)


def test_balances_name_the_benefit_year(desk):
    desk.join("m", year_start_month=10)
    assert [desk.standing("m", day).year for day in ("09-30", "10-01")] == [2023, 2024]


def test_balances_span_the_new_year(desk):
    desk.join("m", year_start_month=9)
    desk.bill("LAB", 3_000, "2023-11-05", member="m")
    assert desk.standing("m", "02-01").deductible_met == 3_000


def test_balances_include_spring_services(desk):
    desk.join("m", year_start_month=7)
    desk.bill("LAB", 1_200, "04-04", member="m")
    assert desk.standing("m", "04-04") == Balances(
        2023, 1_200, 1_200, 48_800, 1_200, 1_200, 198_800
    )


def test_balances_without_coverage(desk):
    with pytest.raises(NotFoundError, match=r"^a is not covered on 2022-05-05$"):
        desk.standing(on="2022-05-05")


def test_units_of_unknown_authorization(desk):
    with pytest.raises(NotFoundError, match=r"^unknown authorization x$"):
        desk.reports.units_left("x")


def test_explanation(desk):
    desk.grant("x", "PT", 2)
    desk.send(desk.line("PT", 28_000, units=7), desk.line("LAB", 5_000, "03-02"))
    assert desk.reports.explanation("c1") == [
        "Claim c1 v1: partial",
        "2024-03-01 PT x2: plan $64.00, member $16.00 (limit_reached, not_authorized)",
        "2024-03-02 LAB x1: plan $0.00, member $50.00",
        "Total: plan $64.00, member $66.00",
    ]


def test_explanation_of_a_void_claim(desk):
    desk.bill("LAB", 100)
    desk.claims.void("c1")
    assert desk.reports.explanation("c1") == [
        "Claim c1 v2: void",
        "Total: plan $0.00, member $0.00",
    ]


def test_explanation_keeps_the_billed_order(desk):
    desk.send(desk.line("SPA", 100, "03-08"), desk.line("VISIT", 3_000))
    assert desk.reports.explanation("c1")[1:3] == [
        "2024-03-08 SPA x0: plan $0.00, member $0.00 (not_covered)",
        "2024-03-01 VISIT x1: plan $5.00, member $25.00",
    ]
