import pytest
from gridcalc import (
    AddressError,
    FormulaError,
    GridError,
    Sheet,
    render,
)


def make(**entries):
    sheet = Sheet()
    sheet.update(entries)
    return sheet


def test_empty_cell():
    sheet = Sheet()
    assert sheet.value("C3") is None
    assert sheet.entry("C3") == ""
    assert sheet.extent() is None


def test_number_entries():
    sheet = make(A1="12", B1="-1.5", C1=" 7 ", D1="0")
    assert sheet.values("A1:D1") == [[12, -1.5, 7, 0]]
    assert sheet.entry("C1") == " 7 "


def test_boolean_entries():
    sheet = make(A1="true", A2="False")
    assert sheet.value("A1") is True
    assert sheet.value("A2") is False
    assert sheet.entry("A1") == "true"


def test_text_entries():
    sheet = make(A1="pear", B1="1e3", C1="1.2.3")
    assert sheet.values("A1:C1") == [["pear", "1e3", "1.2.3"]]


def test_apostrophe_forces_text():
    sheet = make(A1="'12", B1="'=A1", C1="''x")
    assert sheet.values("A1:C1") == [["12", "=A1", "'x"]]
    assert sheet.entry("A1") == "'12"


def test_empty_entry_empties():
    sheet = make(B2="4")
    assert sheet.set("B2", "") == ["B2"]
    assert sheet.extent() is None


def test_addresses_ignore_case():
    sheet = Sheet()
    assert sheet.set("ab12", "1") == ["AB12"]
    assert sheet.value("AB12") == 1


def test_wide_columns_sort_by_position():
    sheet = Sheet()
    assert sheet.update({"AAA1": "1", "A2": "1", "Z1": "1", "AA1": "1", "ZZ1": "1"}) == [
        "Z1",
        "AA1",
        "ZZ1",
        "AAA1",
        "A2",
    ]


def test_malformed_addresses():
    with pytest.raises(AddressError):
        Sheet().value("A0")
    with pytest.raises(AddressError):
        Sheet().set("1A", "1")


def test_malformed_ranges():
    with pytest.raises(AddressError):
        Sheet().values("A1:")
    with pytest.raises(GridError):
        Sheet().clear("A1:B2:C3")


def test_range_corners_in_any_order():
    sheet = make(B2="1", C2="2", B3="3")
    assert sheet.values("C2:B3") == [[1, 2], [3, None]]
    assert sheet.values("C3:B2") == [[1, 2], [3, None]]


def test_extent_spans_filled_cells():
    sheet = make(B7="1", E3="x")
    assert sheet.extent() == "B3:E7"


def test_extent_of_one_cell():
    assert make(C4="1").extent() == "C4"


def test_clear_keeps_neighbours():
    sheet = make(B1="1", A2="2", B2="3", C3="4", D3="5", C4="6")
    assert sheet.clear("B2:C3") == ["B2", "C3"]
    assert sheet.values("A2:D3") == [[2, None, None, None], [None, None, None, 5]]


def test_update_is_atomic():
    sheet = make(A1="1")
    with pytest.raises(FormulaError):
        sheet.update({"A1": "2", "A2": "=+"})
    assert sheet.value("A1") == 1


def test_update_with_bad_address_leaves_no_step():
    sheet = Sheet()
    with pytest.raises(AddressError):
        sheet.update({"B1": "2", "?": "3"})
    assert (sheet.extent(), sheet.undo_depth) == (None, 0)


def test_update_with_bad_formula_keeps_totals():
    sheet = make(C1="4", C2="=C1*2")
    with pytest.raises(FormulaError):
        sheet.update({"C1": "", "D1": "9", "D2": "=(D1"})
    assert sheet.values("C1:D2") == [[4, None], [8, None]]


def test_sheets_are_independent():
    first, second = make(A1="1"), make(A1="2", B1="=A1")
    assert first.set("A1", "5") == ["A1"]
    assert second.value("B1") == 2


def test_render_empty():
    assert render(Sheet()) == ""


def test_render_aligns():
    sheet = make(A1="item", B1="cost", A2="tea", B2="2.5")
    assert render(sheet) == "  | A    | B\n1 | item | cost\n2 | tea  |  2.5"


def test_render_given_range():
    sheet = make(C9="TRUE", C10="=1/0", D10="3", A1="out")
    assert render(sheet, "C9:D10") == "   | C       | D\n 9 | TRUE    |\n10 | #DIV/0! | 3"


def test_render_errors():
    sheet = make(A1="=nope", A2="=A2", A3="=-B1:B2", A4="=LOOKUP(1,B1,1)")
    assert render(sheet) == "  | A\n1 | #NAME?\n2 | #CYCLE!\n3 | #VALUE!\n4 | #N/A"
