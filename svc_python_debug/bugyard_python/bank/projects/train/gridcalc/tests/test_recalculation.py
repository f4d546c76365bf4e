import pytest
from gridcalc import (
    AddressError,
    CellError,
    NamingError,
    Sheet,
)


def make(**entries):
    sheet = Sheet()
    sheet.update(entries)
    return sheet


def test_chain_recalculates():
    sheet = make(A1="1", A2="=A1+1", A3="=A2*10")
    assert sheet.set("A1", "4") == ["A1", "A2", "A3"]
    assert sheet.value("A3") == 50


def test_changes_come_in_reading_order():
    sheet = make(C3="1", B2="=C3", A1="=B2")
    assert sheet.set("C3", "2") == ["A1", "B2", "C3"]


def test_diamond_evaluates_once():
    sheet = make(D1="1", C1="=D1+1", B1="=C1+D1", A1="=B1+C1+D1")
    assert sheet.evaluations == 3
    sheet.set("D1", "2")
    assert (sheet.value("A1"), sheet.evaluations) == (10, 6)


def test_unrelated_formulas_rest():
    sheet = make(A1="1", A2="=A1", B1="2", B2="=B1")
    sheet.set("B1", "3")
    assert sheet.evaluations == 3


def test_unchanged_value_stops_the_wave():
    sheet = make(A1="3", A2="=ABS(A1)", A3="=A2+1")
    assert sheet.set("A1", "-3") == ["A1"]
    assert sheet.evaluations == 3


def test_same_formula_is_not_evaluated_again():
    sheet = make(A1="=1+B1")
    assert sheet.set("A1", "= 1 + b1") == []
    assert sheet.evaluations == 1


def test_one_to_true_is_a_change():
    sheet = make(A1="1", B1='=A1&""')
    assert sheet.set("A1", "TRUE") == ["A1", "B1"]
    assert sheet.value("B1") == "TRUE"


def test_false_to_zero_is_counted():
    sheet = make(A1="FALSE", A2="3", A3="=COUNT(A1:A2)")
    sheet.set("A1", "0")
    assert sheet.value("A3") == 2


def test_formula_changing_type_reaches_sum():
    sheet = make(A1="5", B1="=IF(A1>3,1,TRUE)", C1="=SUM(B1)")
    sheet.set("A1", "2")
    assert sheet.value("C1") == 0


def test_filling_a_gap_in_a_range():
    sheet = make(A1="1", B1="=SUM(A1:A5)")
    assert sheet.set("A5", "6") == ["B1", "A5"]
    assert sheet.set("A6", "6") == ["A6"]


def test_clearing_reaches_readers():
    sheet = make(A1="8", B1="=-A1")
    assert sheet.clear("A1") == ["A1", "B1"]
    assert sheet.value("B1") == 0


def test_formula_added_later_follows():
    sheet = make(A1="1")
    sheet.set("B1", "=A1*3")
    sheet.set("A1", "2")
    assert sheet.value("B1") == 6


def test_repointed_formula():
    sheet = make(A1="1", A2="2", B1="=A1")
    sheet.set("B1", "=A2")
    assert sheet.set("A1", "9") == ["A1"]
    assert sheet.set("A2", "7") == ["B1", "A2"]


def test_overwritten_formula_is_no_dependent():
    sheet = make(A1="1", B1="=A1")
    sheet.set("B1", "5")
    assert sheet.dependents("A1") == []


def test_cleared_formula_is_no_dependent():
    sheet = make(A1="1", A2="=A1", A3="=A2", B1="=A1")
    sheet.clear("A2")
    assert sheet.dependents("A1", transitive=True) == ["B1"]


def test_precedents_once_each():
    sheet = make(A1="=C3+SUM($B$1:B4,-D1)*C3+2")
    assert sheet.precedents("A1") == ["C3", "B1:B4", "D1"]
    assert sheet.precedents("C3") == []


def test_dependents_direct_and_transitive():
    sheet = make(A3="=A1", B1="=SUM(A1:A2)", C2="=B1")
    assert sheet.dependents("A1") == ["B1", "A3"]
    assert sheet.dependents("A1", transitive=True) == ["B1", "C2", "A3"]


def test_self_reference():
    sheet = make(A1="=A1+1")
    assert (sheet.value("A1"), sheet.evaluations) == (CellError.CYCLE, 0)


def test_closing_a_cycle():
    sheet = make(A1="1", B1="=A1", C1="=B1")
    assert sheet.set("A1", "=B1") == ["A1", "B1", "C1"]
    assert sheet.values("A1:C1") == [[CellError.CYCLE] * 3]


def test_cycle_that_stays_is_no_change():
    sheet = make(A1="=B1+C1", B1="=A1")
    assert sheet.set("C1", "4") == ["C1"]


def test_cycle_broken_by_constant():
    sheet = make(A1="=B1", B1="=A1+1")
    sheet.set("A1", "3")
    assert sheet.value("B1") == 4


def test_cycle_broken_by_clearing():
    sheet = make(A1="=A2+5", A2="=A3", A3="=A1")
    sheet.clear("A3")
    assert sheet.values("A1:A2") == [[5], [0]]


def test_cycle_broken_by_formula():
    sheet = make(A1="=SUM(A1:A2)", A2="2", B1="=A1*2")
    sheet.set("A1", "=A2")
    assert sheet.value("B1") == 4


def test_iferror_does_not_hide_a_cycle():
    sheet = make(A1="=A1")
    sheet.set("B1", "=IFERROR(A1,0)")
    assert (sheet.value("B1"), sheet.evaluations) == (CellError.CYCLE, 0)


def test_unused_branch_does_not_hide_a_cycle():
    sheet = make(A1="=A2", A2="=A1", B1="0", C1="=IF(B1,1,A2)")
    assert sheet.set("B1", "1") == ["B1"]


def test_cycle_spreads_to_later_readers():
    sheet = make(A1="=A1")
    sheet.set("B1", "=A1")
    sheet.set("C1", "=IFERROR(B1,7)")
    assert sheet.value("C1") == CellError.CYCLE


def test_named_range():
    sheet = make(A1="1", A2="2")
    assert sheet.define("costs", "A2:A1") == []
    sheet.set("B1", "=SUM(Costs)")
    assert sheet.value("B1") == 3
    assert sheet.precedents("B1") == ["A1:A2"]


def test_name_defined_after_use():
    sheet = make(A1="4", B1="=rate*2")
    assert sheet.value("B1") == CellError.NAME
    assert sheet.define("rate", "A1") == ["B1"]
    assert sheet.value("B1") == 8


def test_late_name_follows_its_cell():
    sheet = make(B1="=tax_rate+1")
    sheet.define("TAX_RATE", "C5")
    sheet.set("C5", "2")
    assert sheet.value("B1") == 3


def test_repointed_name_follows_new_cell():
    sheet = make(A1="1", A2="2", B1="=pick", B2="=other")
    sheet.define("pick", "A1")
    assert sheet.define("pick", "A2") == ["B1"]
    assert sheet.evaluations == 4
    assert sheet.set("A2", "6") == ["B1", "A2"]


def test_undefine():
    sheet = make(A1="1", B1="=unit")
    sheet.define("unit", "A1")
    assert sheet.undefine("Unit") == ["B1"]
    assert (sheet.names(), sheet.dependents("A1")) == ({}, [])


def test_cycle_through_a_name():
    sheet = make(A2="=SUM(all)")
    sheet.define("all", "A1:A3")
    assert sheet.value("A2") == CellError.CYCLE


def test_names_are_sorted():
    sheet = Sheet()
    sheet.define("zed", "B2:B2")
    sheet.define("abe", "a1:c2")
    assert list(sheet.names().items()) == [("ABE", "A1:C2"), ("ZED", "B2")]


def test_bad_names():
    with pytest.raises(NamingError):
        Sheet().define("A1", "A1")
    with pytest.raises(NamingError):
        Sheet().define("true", "A1")
    with pytest.raises(NamingError):
        Sheet().define("FALSE", "A1")
    with pytest.raises(NamingError):
        Sheet().undefine("ghost")
    with pytest.raises(AddressError):
        Sheet().define("fine", "nowhere")
