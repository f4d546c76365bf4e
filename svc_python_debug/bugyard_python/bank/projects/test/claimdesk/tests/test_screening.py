from claimdesk import Benefit, Coverage, LineResult, Reason


def outcome(result):
    return (result.units, *result.reasons)


def we_pay_first(desk, member):
    return desk.bill("VISIT", 10_000, member=member).reasons == ()


def test_denied_line_is_all_zeros(desk):
    assert desk.bill("LAB", 100, "2022-12-31") == LineResult(
        (Reason.NOT_ELIGIBLE,), 0, 0, 0, 0, 0, 0, 0
    )


def test_coverage_boundaries(desk):
    desk.join("m", days=("03-02", "03-03"))
    assert [desk.bill("LAB", 100, f"03-0{n}", member="m").units for n in (1, 2, 3, 4)] == [
        0,
        1,
        1,
        0,
    ]


def test_termination_keeps_the_last_day(desk):
    desk.admin.terminate("a", desk.day("04-30"))
    assert outcome(desk.bill("LAB", 100, "04-30")) == (1,)
    assert outcome(desk.bill("LAB", 100, "05-01")) == (0, "not_eligible")


def test_reenrollment_keeps_accumulators(desk):
    desk.bill("LAB", 4_000)
    desk.admin.terminate("a", desk.day("03-31"))
    desk.admin.enroll(Coverage("a", "base", desk.period("04-01")))
    assert desk.standing(on="04-01").deductible_met == 4_000


def test_ninety_days_to_file(desk):
    assert outcome(desk.bill("LAB", 100, delay=91)) == (0, "filed_late")
    assert outcome(desk.bill("LAB", 100, delay=90)) == (1,)


def test_filing_limit_is_per_line(desk):
    desk.join("m", filing_days=5)
    got = desk.send(
        desk.line("LAB", 100, "03-01"), desk.line("LAB", 100, "03-02"), member="m", delay=5
    )
    assert [outcome(line) for line in got.lines] == [(0, "filed_late"), (1,)]


def test_unknown_code(desk):
    assert outcome(desk.bill("XYZ", 100)) == (0, "not_covered")


def test_category_without_benefit(desk):
    assert outcome(desk.bill("SPA", 100)) == (0, "not_covered")


def test_earliest_check_gives_the_reason(desk):
    assert desk.bill("XYZ", 100, "2022-01-01", delay=200).reasons == (Reason.NOT_ELIGIBLE,)
    assert desk.bill("XYZ", 100, delay=200).reasons == (Reason.FILED_LATE,)


def test_fee_not_yet_effective(desk):
    desk.admin.set_fee("NEW", "general", 700, desk.day("03-02"))
    assert [desk.bill("NEW", 900, day).allowed for day in ("03-01", "03-02")] == [0, 700]


def test_duplicate_across_claims(desk):
    desk.bill("LAB", 100)
    assert outcome(desk.bill("LAB", 200)) == (0, "duplicate")


def test_duplicate_within_a_claim(desk):
    got = desk.send(desk.line("LAB", 300), desk.line("LAB", 200))
    assert [outcome(line) for line in got.lines] == [(1,), (0, "duplicate")]


def test_any_difference_is_no_duplicate(desk):
    desk.bill("LAB", 100)
    others = [
        desk.bill("LAB", 100, member="b"),
        desk.bill("LAB", 100, provider="x"),
        desk.bill("LAB", 100, "03-02"),
        desk.bill("VISIT", 100),
    ]
    assert [line.units for line in others] == [1, 1, 1, 1]


def test_rebilling_after_authorization(desk):
    assert outcome(desk.bill("MRI", 100)) == (0, "not_authorized")
    desk.grant("x", "MRI", 1)
    assert outcome(desk.bill("MRI", 100)) == (1,)


def test_rebilling_after_the_other_payer(desk):
    desk.other()
    assert outcome(desk.bill("LAB", 100)) == (0, "other_payer_first")
    assert outcome(desk.bill("LAB", 100, other_paid=0)) == (1,)


def test_line_over_the_limit_is_never_a_duplicate(desk):
    desk.bill("CHIRO", 400, units=4)
    assert [outcome(desk.bill("CHIRO", 100, "04-01")) for _ in range(2)] == [
        (0, "limit_reached")
    ] * 2


def test_own_policy_before_their_dependent_cover(desk):
    desk.other(born="1970-01-01")
    assert we_pay_first(desk, "a") is True


def test_their_own_policy_before_our_dependent_cover(desk):
    desk.join("m", born="1970-01-01")
    desk.other("m", days=("02-01",))
    assert we_pay_first(desk, "m") is False


def test_older_of_two_own_policies(desk):
    desk.other("a", days=("2022-12-31",))
    desk.other("b", days=("2023-01-01",))
    desk.other("c", days=("2023-01-02",))
    assert [we_pay_first(desk, member) for member in "abc"] == [False, True, True]


def test_birthday_rule_ignores_the_year(desk):
    desk.join("m", born="1970-06-15")
    desk.other("m", born="1990-05-20")
    assert we_pay_first(desk, "m") is False


def test_birthday_rule_by_day(desk):
    for member, born in (("m", "1980-06-14"), ("n", "1960-06-15"), ("o", "1980-06-16")):
        desk.join(member, born="1980-06-15")
        desk.other(member, born=born)
    assert [we_pay_first(desk, member) for member in "mno"] == [False, True, True]


def test_ended_policy_does_not_pay_first(desk):
    desk.other(days=("2020-01-01", "02-29"))
    assert we_pay_first(desk, "a") is True


def test_unit_limit_reduces_then_denies(desk):
    got = [desk.bill("CHIRO", 9_000, f"03-0{n}", units=3) for n in (1, 2, 3)]
    assert [outcome(line) for line in got] == [(3,), (1, "limit_reached"), (0, "limit_reached")]


def test_unit_limit_may_be_used_exactly(desk):
    assert outcome(desk.bill("CHIRO", 400, units=4)) == (4,)


def test_unit_limit_is_per_member_and_year(desk):
    desk.bill("CHIRO", 400, units=4)
    assert desk.bill("CHIRO", 400, units=4, member="b").units == 4
    assert desk.bill("CHIRO", 400, "2025-01-01", units=4).units == 4


def test_unit_limit_is_per_category(desk):
    desk.grant("x", "PT", 9)
    desk.bill("CHIRO", 400, units=4)
    assert outcome(desk.bill("PT", 500, units=5)) == (5,)


def test_unit_limit_is_shared_by_codes(desk):
    desk.admin.set_fee("ADJ", "spine", 1_000)
    desk.bill("CHIRO", 300, units=3)
    assert outcome(desk.bill("ADJ", 300, units=3)) == (1, "limit_reached")


def test_unit_limit_follows_the_benefit_year(desk):
    desk.join("m", year_start_month=4, benefits={"spine": Benefit(unit_limit=1)})
    assert [
        desk.bill("CHIRO", 100, day, member="m").units for day in ("2023-12-01", "03-31", "04-01")
    ] == [1, 0, 1]


def test_authorization_must_match_member_and_code(desk):
    desk.grant("x", "MRI", 1, member="b")
    desk.grant("y", "CT", 1)
    assert outcome(desk.bill("MRI", 100)) == (0, "not_authorized")


def test_authorization_period_boundaries(desk):
    desk.grant("x", "MRI", 9, ("03-02", "03-03"))
    assert [desk.bill("MRI", 100, f"03-0{n}").units for n in (1, 2, 3, 4)] == [0, 1, 1, 0]


def test_authorization_reduces_units(desk):
    desk.grant("x", "MRI", 2)
    assert outcome(desk.bill("MRI", 300, units=3)) == (2, "not_authorized")
    assert desk.reports.units_left("x") == 0


def test_authorization_ending_first_is_drawn_first(desk):
    desk.grant("x", "MRI", 5, ("01-01", "12-31"))
    desk.grant("y", "MRI", 2, ("02-01", "06-30"))
    desk.bill("MRI", 300, units=3)
    assert [desk.reports.units_left(name) for name in "xy"] == [4, 0]


def test_authorizations_tie_by_id(desk):
    desk.grant("y", "CT", 2)
    desk.grant("x", "CT", 2)
    desk.bill("CT", 100)
    assert [desk.reports.units_left(name) for name in "xy"] == [1, 2]


def test_authorizations_add_up(desk):
    desk.grant("x", "CT", 2)
    desk.grant("y", "CT", 2)
    assert outcome(desk.bill("CT", 400, units=4)) == (4,)


def test_both_reductions_are_listed(desk):
    desk.grant("x", "PT", 2)
    assert outcome(desk.bill("PT", 700, units=7)) == (2, "limit_reached", "not_authorized")


def test_only_covered_units_count_against_the_limit(desk):
    desk.grant("x", "PT", 1)
    desk.bill("PT", 400, units=4)
    desk.grant("y", "PT", 9)
    assert outcome(desk.bill("PT", 400, "03-08", units=4)) == (4,)


def test_limit_left_after_a_double_reduction(desk):
    desk.grant("x", "PT", 3, ("03-01", "03-31"))
    desk.grant("y", "PT", 8, ("04-01",))
    desk.bill("PT", 600, units=6)
    assert outcome(desk.bill("PT", 600, "04-02", units=6)) == (2, "limit_reached")


def test_only_covered_units_count_against_the_authorization(desk):
    desk.grant("x", "PT", 9)
    desk.bill("PT", 700, units=7)
    assert desk.reports.units_left("x") == 4
