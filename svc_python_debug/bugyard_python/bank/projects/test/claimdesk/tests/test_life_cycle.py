import pytest
from claimdesk import Adjudication, ConflictError, NotFoundError, ValidationError


def summary(decisions):
    return [(each.claim_id, each.version, each.plan_paid) for each in decisions]


def test_first_version(desk):
    got = desk.send(desk.line("VISIT", 10_000))
    assert (got.claim_id, got.version, got.status) == ("c1", 1, "approved")


def test_denied_status(desk):
    assert desk.send(desk.line("SPA", 100), desk.line("XYZ", 100)).status == "denied"


def test_partial_status_from_a_denied_line(desk):
    assert desk.send(desk.line("SPA", 100), desk.line("LAB", 100)).status == "partial"


def test_partial_status_from_reduced_units(desk):
    assert desk.send(desk.line("CHIRO", 500, units=5)).status == "partial"


def test_approved_although_nothing_is_paid(desk):
    assert desk.send(desk.line("LAB", 100)).status == "approved"


def test_resubmission_changes_nothing(desk):
    claim = desk.claim(desk.line("VISIT", 10_000))
    first = desk.claims.submit(claim)
    assert desk.claims.submit(claim) == first
    assert (desk.claims.history("c1"), desk.payments.balance("doc")) == ([first], 7_500)


def test_resubmission_returns_the_current_version(desk):
    claim = desk.claim(desk.line("LAB", 100))
    desk.claims.submit(claim)
    desk.claims.void("c1")
    assert desk.claims.submit(claim).status == "void"


def test_same_id_for_another_claim(desk):
    desk.bill("LAB", 100)
    with pytest.raises(ConflictError, match=r"^claim c1 already exists$"):
        desk.bill("VISIT", 200, name="c1")
    assert desk.standing().out_of_pocket == 100


def test_claim_of_unknown_member_is_not_stored(desk):
    with pytest.raises(NotFoundError, match=r"^unknown member q$"):
        desk.bill("LAB", 100, member="q")
    with pytest.raises(NotFoundError, match=r"^unknown claim c1$"):
        desk.claims.history("c1")


def test_estimate_matches_submission(desk):
    desk.bill("LAB", 5_000)
    claim = desk.claim(desk.line("SURG", 30_000), desk.line("SURG", 30_000, "03-02"))
    assert desk.claims.estimate(claim) == Adjudication("c2", 0, desk.claims.submit(claim).lines)


def test_estimate_uses_up_nothing(desk):
    desk.grant("x", "MRI", 2)
    desk.claims.estimate(desk.claim(desk.line("MRI", 1_000)))
    assert (desk.reports.units_left("x"), desk.standing().out_of_pocket) == (2, 0)
    assert desk.payments.balance("doc") == 0


def test_estimate_under_a_stored_id_keeps_its_deductible(desk):
    desk.bill("LAB", 4_200)
    desk.claims.estimate(desk.claim(desk.line("VISIT", 100), name="c1"))
    assert desk.standing().deductible_met == 4_200


def test_estimate_of_a_submitted_claim_keeps_it_standing(desk):
    claim = desk.claim(desk.line("VISIT", 10_000))
    desk.claims.submit(claim)
    assert desk.claims.estimate(claim).status == "denied"
    assert desk.bill("VISIT", 10_000).reasons == ("duplicate",)


def test_estimate_under_a_stored_id_keeps_its_units(desk):
    desk.grant("x", "CT", 5)
    desk.bill("CT", 2_000, units=2, name="scan")
    desk.claims.estimate(desk.claim(desk.line("CT", 1_000, "04-01"), name="scan"))
    assert desk.reports.units_left("x") == 3


def test_adjustment_replaces_the_effects(desk):
    desk.bill("LAB", 5_000)
    got = desk.claims.adjust("c1", [desk.line("LAB", 3_000)])
    assert (got.version, got.status, desk.standing().deductible_met) == (2, "approved", 3_000)


def test_two_adjustments(desk):
    desk.bill("LAB", 1_000)
    desk.claims.adjust("c1", [desk.line("LAB", 2_000)])
    desk.claims.adjust("c1", [desk.line("LAB", 4_000)])
    assert desk.standing().deductible_met == 4_000


def test_adjustment_leaves_other_claims(desk):
    desk.bill("SURG", 50_000)
    desk.bill("LAB", 5_000)
    desk.claims.adjust("c1", [desk.line("SURG", 100)])
    assert summary(desk.claims.history("c2")) == [("c2", 1, 4_000)]


def test_empty_adjustment_changes_nothing(desk):
    desk.bill("LAB", 5_000)
    with pytest.raises(ValidationError):
        desk.claims.adjust("c1", [])
    assert desk.standing().deductible_met == 5_000


def test_misdated_adjustment_keeps_the_service(desk):
    desk.bill("VISIT", 10_000)
    with pytest.raises(ValidationError):
        desk.claims.adjust("c1", [desk.line("VISIT", 10_000, "09-01")])
    assert desk.bill("VISIT", 10_000).reasons == ("duplicate",)


def test_rejected_adjustment_keeps_the_units(desk):
    desk.grant("x", "MRI", 3)
    desk.bill("MRI", 200, units=2)
    with pytest.raises(ValidationError):
        desk.claims.adjust("c1", [desk.line("MRI", 100, "03-02")])
    assert desk.reports.units_left("x") == 1


def test_adjust_unknown_claim(desk):
    with pytest.raises(NotFoundError):
        desk.claims.adjust("c9", [desk.line("LAB", 100)])


def test_void_gives_everything_back(desk):
    desk.grant("x", "PT", 5)
    desk.send(desk.line("PT", 500, units=5), desk.line("LAB", 900))
    assert desk.claims.void("c1") == Adjudication("c1", 2, ())
    assert (desk.reports.units_left("x"), desk.standing().family_out_of_pocket) == (5, 0)
    assert desk.bill("PT", 500, units=5).units == 5


def test_void_of_several_lines_on_one_account(desk):
    desk.send(desk.line("LAB", 700), desk.line("LAB", 800, "03-02"))
    desk.claims.void("c1")
    assert desk.standing().deductible_met == 0


def test_void_after_an_adjustment(desk):
    desk.grant("x", "CT", 6)
    desk.bill("CT", 200, units=2)
    desk.claims.adjust("c1", [desk.line("CT", 300, units=3)])
    desk.claims.void("c1")
    assert desk.reports.units_left("x") == 6


def test_void_of_a_denied_claim(desk):
    desk.bill("SPA", 100)
    assert desk.claims.void("c1").status == "void"


def test_void_is_final(desk):
    desk.bill("LAB", 100)
    desk.claims.void("c1")
    with pytest.raises(ConflictError, match=r"^claim c1 is void$"):
        desk.claims.void("c1")
    with pytest.raises(ConflictError):
        desk.claims.adjust("c1", [desk.line("LAB", 100)])


def test_history_is_a_copy(desk):
    desk.bill("VISIT", 10_000)
    desk.claims.void("c1")
    desk.claims.history("c1").clear()
    assert summary(desk.claims.history("c1")) == [("c1", 1, 7_500), ("c1", 2, 0)]


def test_reprocess_without_changes(desk):
    desk.bill("SURG", 60_000)
    assert (desk.claims.reprocess("f"), desk.claims.reprocess("f")) == ([], [])
    assert desk.standing().out_of_pocket == 52_000


def test_reprocess_moves_the_deductible_to_the_earlier_service(desk):
    desk.bill("SURG", 50_000, "05-01")
    desk.bill("LAB", 5_000, "02-01")
    assert summary(desk.claims.reprocess("f")) == [("c2", 2, 0), ("c1", 2, 4_000)]


def test_reprocess_spans_the_family(desk):
    desk.bill("SURG", 50_000, "05-01", member="b")
    desk.bill("SURG", 50_000, "04-01")
    assert summary(desk.claims.reprocess("f")) == [("c2", 2, 0), ("c1", 2, 16_000)]


def test_reprocess_orders_by_the_earliest_line(desk):
    desk.bill("CHIRO", 4_000, "03-05", units=4)
    desk.send(desk.line("CHIRO", 1_000, "03-09"), desk.line("CHIRO", 1_000, "03-01"))
    assert summary(desk.claims.reprocess("f")) == [("c2", 2, 1_600), ("c1", 2, 1_600)]


def test_reprocess_ties_go_by_submission(desk):
    desk.bill("SURG", 50_000, name="y")
    desk.bill("LAB", 5_000, name="x")
    assert desk.claims.reprocess("f") == []


def test_reprocess_skips_void_claims(desk):
    desk.bill("SURG", 50_000)
    desk.bill("LAB", 5_000, "04-01")
    desk.claims.void("c1")
    assert summary(desk.claims.reprocess("f")) == [("c2", 2, 0)]


def test_reprocess_leaves_other_families(desk):
    desk.bill("VISIT", 10_000)
    desk.bill("VISIT", 10_000, member="z")
    desk.admin.set_fee("VISIT", "office", 8_000, desk.day("02-01"))
    assert summary(desk.claims.reprocess("g")) == [("c2", 2, 5_500)]


def test_reprocess_after_a_fee_correction(desk):
    desk.bill("CHIRO", 5_000)
    desk.admin.set_fee("CHIRO", "spine", 4_500)
    assert summary(desk.claims.reprocess("f")) == [("c1", 2, 3_600)]


def test_reprocess_after_a_late_authorization(desk):
    desk.bill("MRI", 40_000)
    desk.grant("x", "MRI", 1)
    assert summary(desk.claims.reprocess("f")) == [("c1", 2, 32_000)]


def test_reprocess_after_retroactive_termination(desk):
    desk.bill("VISIT", 10_000)
    desk.admin.terminate("a", desk.day("01-31"))
    assert [each.status for each in desk.claims.reprocess("f")] == ["denied"]
    assert desk.standing(on="01-15").out_of_pocket == 0


def test_reprocess_uses_adjusted_lines(desk):
    desk.bill("LAB", 5_000)
    desk.claims.adjust("c1", [desk.line("VISIT", 9_000)])
    assert desk.claims.reprocess("f") == []


def test_reprocess_keeps_reduced_lines(desk):
    desk.grant("x", "PT", 2)
    desk.bill("PT", 5_000, units=5)
    desk.grant("y", "PT", 1, ("06-01",))
    assert desk.bill("PT", 1_000, "06-02").units == 1
    assert desk.claims.reprocess("f") == []
