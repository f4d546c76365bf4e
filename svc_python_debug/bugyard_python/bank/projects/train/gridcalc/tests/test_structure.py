import pytest
from gridcalc import (
    AddressError,
    CellError,
    Sheet,
)


def make(**entries):
    sheet = Sheet()
    sheet.update(entries)
    return sheet


def test_copy_moves_relative_parts():
    sheet = make(C3="=A1+$A1+A$1+$A$1")
    assert sheet.copy("C3", "D5") == ["D5"]
    assert sheet.entry("D5") == "=B3+$A3+B$1+$A$1"


def test_copy_reaches_every_operand():
    sheet = make(B2="=-A2+SUM(A1:A2,rate,1)")
    sheet.copy("B2", "B3")
    assert sheet.entry("B3") == "=-A3+SUM(A2:A3,RATE,1)"


def test_copy_block_by_corner():
    sheet = make(A1="1", B1="2", B2="=A1+B1", C4="old")
    sheet.copy("A1:B2", "C3")
    assert sheet.values("C3:E5") == [[1, 2, None], [None, 3, None], [None, None, None]]


def test_copy_repeats_pattern():
    sheet = make(A1="a", B1="b", A2="c", B2="d")
    sheet.copy("A1:B2", "D2:F4")
    assert sheet.values("D2:F4") == [["a", "b", "a"], ["c", "d", "c"], ["a", "b", "a"]]


def test_copy_cuts_source():
    sheet = make(A1="1", A2="2", A3="3")
    assert sheet.copy("A1:A3", "B1:B2") == ["B1", "B2"]


def test_fill_down():
    sheet = make(A1="1", A2="=A1*2")
    sheet.copy("A2", "A3:A5")
    assert sheet.values("A3:A5") == [[4], [8], [16]]


def test_fill_across():
    sheet = make(A1="1", B1="2", C1="3", A2="=SUM($A1:A1)")
    sheet.copy("A2", "B2:C2")
    assert sheet.values("A2:C2") == [[1, 3, 6]]


def test_repeated_formulas_move_with_each_copy():
    sheet = make(B1="=A1", B2="=-A2")
    sheet.copy("B1:B2", "B3:B6")
    assert [sheet.entry("B5"), sheet.entry("B6")] == ["=A5", "=-A6"]


def test_overlapping_copy():
    sheet = make(A1="1", A2="2", A3="3")
    sheet.copy("A1:A3", "A2")
    assert sheet.values("A1:A4") == [[1], [1], [2], [3]]


def test_copy_to_the_edge():
    sheet = make(C3="=B2")
    sheet.copy("C3", "B2")
    assert sheet.entry("B2") == "=A1"


def test_copy_off_the_grid():
    sheet = make(C3="=SUM(A1:B2)")
    sheet.copy("C3", "C2")
    sheet.copy("C3", "B3")
    assert [sheet.entry("C2"), sheet.entry("B3")] == ["=SUM(#REF!)"] * 2


def test_copy_past_fixed_row():
    sheet = make(A3="1", A4="2", A5="4", B1="=SUM(A1:A$3)")
    sheet.copy("B1", "B5")
    assert sheet.value("B5") == 7


def test_copy_past_fixed_column():
    sheet = make(D2="=SUM($C1:D1)")
    sheet.copy("D2", "A2")
    assert sheet.entry("A2") == "=SUM(A1:$C1)"


def test_copied_past_anchor_keeps_following():
    sheet = make(C4="=MAX(A$3:A4)")
    sheet.copy("C4", "C1")
    assert sheet.set("A2", "9") == ["C1", "A2"]


def test_insert_row_moves_cells():
    sheet = make(A1="1", A2="2", A3="=A1+A2")
    assert sheet.insert_rows(2) == ["A2", "A3", "A4"]
    assert sheet.values("A1:A4") == [[1], [None], [2], [3]]
    assert sheet.entry("A4") == "=A1+A3"


def test_insert_inside_range():
    sheet = make(C1="=SUM(A2:A4)")
    sheet.insert_rows(4, 2)
    assert sheet.entry("C1") == "=SUM(A2:A6)"


def test_insert_at_range_edges():
    sheet = make(C1="=SUM(A2:A4)")
    sheet.insert_rows(5)
    sheet.insert_rows(2)
    assert sheet.entry("C1") == "=SUM(A3:A5)"


def test_insert_keeps_dollars():
    sheet = make(A1="=$B$2+SUM(B$2:$C3)")
    sheet.insert_rows(1)
    assert sheet.entry("A2") == "=$B$3+SUM(B$3:$C4)"


def test_anchor_survives_insert_then_copy():
    sheet = make(A2="10", B2="=A$2")
    sheet.insert_rows(1)
    sheet.copy("B3", "B4")
    assert sheet.value("B4") == 10


def test_anchor_survives_column_delete():
    sheet = make(D1="=$C1")
    sheet.delete_columns("A")
    assert sheet.entry("C1") == "=$B1"


def test_insert_column():
    sheet = make(A1="1", B1="2", C1="=SUM(A1:B1)")
    sheet.insert_columns("b")
    assert sheet.values("A1:D1") == [[1, None, 2, 3]]
    assert sheet.entry("D1") == "=SUM(A1:C1)"


def test_insert_columns_past_z():
    sheet = make(Y2="5", A1="=Y2")
    sheet.insert_columns("C", 3)
    assert (sheet.entry("A1"), sheet.value("AB2")) == ("=AB2", 5)


def test_delete_row():
    sheet = make(A1="1", A2="2", A3="4", A4="=SUM(A1:A3)")
    sheet.delete_rows(2)
    assert sheet.values("A1:A4") == [[1], [4], [5], [None]]


def test_deleted_cell_breaks_reference():
    sheet = make(A1="=A3+A4")
    sheet.delete_rows(2, 2)
    assert (sheet.entry("A1"), sheet.value("A1")) == ("=#REF!+A2", CellError.REF)


def test_delete_top_of_range():
    sheet = make(C1="=SUM(A3:A7)")
    sheet.delete_rows(2, 3)
    assert sheet.entry("C1") == "=SUM(A2:A4)"


def test_delete_bottom_of_range():
    sheet = make(C1="=SUM(A2:A5)")
    sheet.delete_rows(4, 5)
    assert sheet.entry("C1") == "=SUM(A2:A3)"


def test_delete_last_row_above_total():
    sheet = make(A1="1", A2="2", A3="=SUM(A1:A2)")
    sheet.delete_rows(2)
    assert sheet.value("A2") == 1


def test_delete_last_columns_of_range():
    sheet = make(A1="1", B1="2", C1="3", D1="50", A2="=SUM(A1:C1)")
    sheet.delete_columns("B", 2)
    assert sheet.value("A2") == 1


def test_delete_whole_range():
    sheet = make(A1="=SUM(B2:C3)")
    sheet.delete_columns("B", 2)
    assert sheet.entry("A1") == "=SUM(#REF!)"


def test_name_follows_insert():
    sheet = make(A2="3", B1="=base")
    sheet.define("base", "A2")
    sheet.insert_rows(2)
    assert (sheet.names(), sheet.value("B1")) == ({"BASE": "A3"}, 3)


def test_name_loses_its_cells():
    sheet = make(A1="=gone")
    sheet.define("gone", "B1")
    sheet.delete_columns("B")
    assert (sheet.names(), sheet.value("A1")) == ({"GONE": "#REF!"}, CellError.REF)


def test_grown_name_sees_new_row():
    sheet = make(A1="1", A2="2", B1="=SUM(data)")
    sheet.define("data", "A1:A2")
    sheet.insert_rows(2)
    sheet.set("A3", "10")
    assert sheet.value("B1") == 11


def test_insert_below_everything_is_free():
    sheet = make(A1="1", A2="=A1")
    assert sheet.insert_rows(3) == []
    assert (sheet.evaluations, sheet.undo_depth) == (1, 1)


def test_bad_spans():
    with pytest.raises(AddressError):
        Sheet().insert_rows(0)
    with pytest.raises(AddressError):
        Sheet().delete_rows(1, 0)
    with pytest.raises(AddressError):
        Sheet().insert_columns("A1")
