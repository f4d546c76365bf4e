from claimdesk import Balances, Benefit, Coverage, LineResult


def shares(result):
    return (result.copay, result.deductible, result.coinsurance, result.plan_paid)


def split(result):
    return (result.plan_paid, result.member_owes)


def mixed_plan(desk, **terms):
    desk.join("m", benefits={"general": Benefit(copay=1_000, coinsurance=5_000)}, **terms)


def test_office_visit(desk):
    assert desk.bill("VISIT", 15_000) == LineResult((), 1, 10_000, 2_500, 0, 0, 7_500, 2_500)


def test_allowed_is_at_most_billed(desk):
    assert desk.bill("VISIT", 9_999).allowed == 9_999


def test_price_is_per_unit_and_copay_per_line(desk):
    assert split(desk.bill("VISIT", 90_000, units=3)) == (27_500, 2_500)


def test_copay_is_at_most_allowed(desk):
    assert shares(desk.bill("VISIT", 1_800)) == (1_800, 0, 0, 0)


def test_billed_is_prorated_half_up(desk):
    assert desk.bill("CHIRO", 1_001, units=8).allowed == 501


def test_billed_is_prorated_down_below_half(desk):
    assert desk.bill("CHIRO", 1_003, units=5).allowed == 802


def test_reduced_units_are_priced(desk):
    assert desk.bill("CHIRO", 60_000, units=6).allowed == 12_000


def test_latest_fee_applies(desk):
    desk.admin.set_fee("LAB", "general", 7_000, desk.day("06-01"))
    desk.admin.set_fee("LAB", "general", 6_000, desk.day("04-01"))
    assert [desk.bill("LAB", 9_000, day).allowed for day in ("03-31", "04-01", "06-01")] == [
        5_000,
        6_000,
        7_000,
    ]


def test_replaced_fee_applies_at_once(desk):
    desk.bill("LAB", 9_000)
    desk.admin.set_fee("LAB", "office", 4_000)
    assert shares(desk.bill("LAB", 9_000, member="b")) == (2_500, 0, 0, 1_500)


def test_deductible_takes_a_small_bill(desk):
    assert shares(desk.bill("LAB", 5_000)) == (0, 5_000, 0, 0)


def test_deductible_is_met_midway(desk):
    desk.bill("LAB", 5_000)
    assert shares(desk.bill("SURG", 100_000)) == (0, 45_000, 11_000, 44_000)


def test_copay_precedes_the_deductible(desk):
    mixed_plan(desk)
    assert shares(desk.bill("LAB", 5_000, member="m")) == (1_000, 4_000, 0, 0)


def test_all_three_shares(desk):
    mixed_plan(desk)
    assert shares(desk.bill("SURG", 61_001, member="m")) == (1_000, 50_000, 5_001, 5_000)


def test_coinsurance_rounds_to_nearest(desk):
    assert [
        desk.bill("CHIRO", n, member=m).coinsurance for m, n in (("a", 1_002), ("b", 1_003))
    ] == [200, 201]


def test_fractional_percentage(desk):
    desk.join("m", deductible=0, benefits={"general": Benefit(coinsurance=1_250)})
    assert desk.bill("SURG", 80_000, member="m").coinsurance == 10_000


def test_family_deductible_caps_the_members(desk):
    assert [desk.bill("SURG", 60_000, member=m).deductible for m in "abcz"] == [
        50_000,
        30_000,
        0,
        50_000,
    ]


def test_family_named_like_a_member(desk):
    desk.join("m", family="a")
    desk.bill("SURG", 60_000)
    assert desk.standing("m").family_deductible_met == 0


def test_deductible_restarts_in_january(desk):
    assert [
        desk.bill("SURG", 50_000, day).deductible for day in ("2023-12-31", "01-01", "12-31")
    ] == [50_000, 50_000, 0]


def test_deductible_restarts_with_the_benefit_year(desk):
    desk.join("m", year_start_month=7)
    days = ("2023-07-01", "06-30", "07-01")
    assert [desk.bill("SURG", 50_000, day, member="m").deductible for day in days] == [
        50_000,
        0,
        50_000,
    ]


def test_new_plan_starts_afresh(desk):
    desk.bill("SURG", 60_000)
    desk.admin.terminate("a", desk.day("03-31"))
    desk.admin.add_plan(desk.plan(plan_id="gold"))
    desk.admin.enroll(Coverage("a", "gold", desk.period("04-01")))
    assert desk.bill("SURG", 60_000, "04-01").deductible == 50_000


def test_lines_are_decided_by_date(desk):
    got = desk.send(desk.line("SURG", 40_000, "03-09"), desk.line("SURG", 30_000, "03-02"))
    assert [line.deductible for line in got.lines] == [20_000, 30_000]
    assert split(got) == (16_000, 54_000)


def test_lines_of_one_day_are_decided_by_position(desk):
    got = desk.send(desk.line("SURG", 48_000), desk.line("LAB", 5_000))
    assert [line.deductible for line in got.lines] == [48_000, 2_000]


def test_maximum_cuts_coinsurance(desk):
    assert shares(desk.bill("SURG", 1_000_000)) == (0, 50_000, 150_000, 800_000)


def test_maximum_counts_the_copay(desk):
    mixed_plan(desk, out_of_pocket_max=52_000)
    assert shares(desk.bill("SURG", 90_000, member="m")) == (1_000, 50_000, 1_000, 38_000)


def test_maximum_cuts_the_deductible(desk):
    mixed_plan(desk, out_of_pocket_max=50_000)
    assert shares(desk.bill("SURG", 90_000, member="m")) == (1_000, 49_000, 0, 40_000)
    assert desk.standing("m").deductible_met == 49_000


def test_maximum_cuts_the_copay(desk):
    desk.bill("SURG", 795_000)
    assert shares(desk.bill("VISIT", 10_000)) == (1_000, 0, 0, 9_000)


def test_family_maximum(desk):
    assert [desk.bill("SURG", 900_000, member=m).member_owes for m in "abc"] == [
        200_000,
        100_000,
        0,
    ]


def test_waived_deductible_is_not_met(desk):
    desk.join("m", deductible=3_000, out_of_pocket_max=3_000)
    desk.bill("VISIT", 10_000, member="m")
    desk.bill("LAB", 5_000, member="m")
    assert desk.standing("m").deductible_met == 500


def test_family_maximum_waives_a_deductible(desk):
    desk.join("m", family_deductible=150_000, family_out_of_pocket_max=200_000)
    desk.join("n", days=("2022-01-01", "2022-06-30"))
    desk.admin.enroll(Coverage("n", "m", desk.period("01-01")))
    desk.bill("SURG", 900_000, member="m")
    assert split(desk.bill("LAB", 5_000, member="n")) == (5_000, 0)
    assert desk.standing("n").family_deductible_met == 50_000


def test_outside_the_network(desk):
    assert desk.bill("CHIRO", 5_000, provider="x") == LineResult(
        (), 1, 3_000, 0, 0, 1_200, 1_800, 3_200
    )


def test_penalty_stops_at_the_full_rate(desk):
    desk.join("m", network_penalty=9_000)
    assert shares(desk.bill("CHIRO", 3_000, member="m", provider="x")) == (0, 0, 3_000, 0)


def test_balance_bill_does_not_accumulate(desk):
    desk.bill("LAB", 8_000, provider="x")
    assert desk.standing().out_of_pocket == 5_000


def test_balance_bill_does_not_reach_the_maximum(desk):
    desk.bill("VISIT", 400_000, provider="x")
    assert desk.bill("VISIT", 10_000, "03-05").copay == 2_500


def test_balance_bill_spares_the_family_total(desk):
    desk.bill("CHIRO", 7_000, member="b", provider="x")
    assert desk.standing().family_out_of_pocket == 1_200


def test_contract_periods(desk):
    desk.admin.add_contract("x", desk.period("01-01", "03-01"))
    desk.admin.add_contract("x", desk.period("03-03"))
    assert [desk.bill("CHIRO", 1_000, f"03-0{n}", provider="x").coinsurance for n in (1, 2, 3)] == [
        200,
        400,
        200,
    ]


def test_secondary_pays_what_is_unpaid(desk):
    desk.other()
    assert desk.bill("VISIT", 12_000, other_paid=6_000) == LineResult(
        (), 1, 10_000, 2_500, 0, 0, 4_000, 0
    )


def test_secondary_pays_at_most_its_normal_benefit(desk):
    desk.other()
    assert split(desk.bill("VISIT", 10_000, other_paid=1_000)) == (7_500, 1_500)


def test_first_payer_paid_more_than_allowed(desk):
    desk.other()
    assert split(desk.bill("VISIT", 15_000, other_paid=11_000)) == (0, 0)


def test_secondary_credits_the_deductible_in_full(desk):
    desk.other()
    desk.bill("LAB", 5_000, other_paid=4_000)
    assert desk.standing() == Balances(2024, 5_000, 5_000, 45_000, 1_000, 1_000, 199_000)


def test_secondary_outside_the_network(desk):
    desk.other()
    assert split(desk.bill("CHIRO", 5_000, other_paid=500, provider="x")) == (1_800, 2_700)


def test_other_payment_without_other_policy(desk):
    assert split(desk.bill("VISIT", 10_000, other_paid=9_000)) == (7_500, 2_500)


def test_other_payment_when_we_are_first(desk):
    desk.other(days=("01-01",))
    assert split(desk.bill("CHIRO", 3_000, other_paid=2_000)) == (2_400, 600)


def test_other_payment_of_a_second_payer_outside_the_network(desk):
    desk.other(born="1965-02-02")
    assert split(desk.bill("CHIRO", 4_000, other_paid=700, provider="x")) == (1_800, 2_200)


def test_fractional_network_penalty(desk):
    desk.join("m", network_penalty=750)
    assert desk.bill("CHIRO", 2_000, member="m", provider="x").coinsurance == 550


def test_rate_of_a_third(desk):
    desk.join("m", benefits={"general": Benefit(coinsurance=3_333)})
    assert split(desk.bill("SURG", 80_000, member="m")) == (20_001, 59_999)
