import pytest
from gridcalc import (
    AddressError,
    CellError,
    FormulaError,
    HistoryError,
    NamingError,
    Sheet,
)


def make(**entries):
    sheet = Sheet()
    sheet.update(entries)
    return sheet


def test_undo_and_redo():
    sheet = make(A1="1", B1="=A1*2")
    sheet.set("A1", "5")
    assert sheet.undo() == ["A1", "B1"]
    assert (sheet.value("B1"), sheet.undo_depth, sheet.redo_depth) == (2, 1, 1)
    assert sheet.redo() == ["A1", "B1"]
    assert (sheet.value("B1"), sheet.undo_depth, sheet.redo_depth) == (10, 2, 0)


def test_ends_of_history():
    with pytest.raises(HistoryError, match="nothing to undo"):
        Sheet().undo()
    with pytest.raises(HistoryError, match="nothing to redo"):
        Sheet().redo()


def test_redo_several_steps():
    sheet = make(A1="a")
    sheet.set("A1", "b")
    sheet.undo()
    sheet.undo()
    sheet.redo()
    assert sheet.value("A1") == "a"
    sheet.redo()
    assert sheet.value("A1") == "b"


def test_redo_keeps_remaining_steps():
    sheet = make(A1="1")
    sheet.insert_rows(1)
    sheet.clear("A2")
    for _ in range(3):
        sheet.undo()
    sheet.redo()
    assert sheet.redo_depth == 2


def test_redo_name_then_formula():
    sheet = make(A1="6")
    sheet.define("six", "A1")
    sheet.set("B1", "=six")
    sheet.undo()
    sheet.undo()
    sheet.redo()
    assert sheet.redo() == ["B1"]


def test_undo_after_redo():
    sheet = make(A1="x")
    sheet.undo()
    sheet.redo()
    sheet.undo()
    assert sheet.extent() is None


def test_new_step_discards_redo():
    sheet = make(A1="1")
    sheet.undo()
    sheet.set("B1", "2")
    assert sheet.redo_depth == 0


def test_idle_edit_keeps_redo():
    sheet = make(A1="1")
    sheet.set("A1", "2")
    sheet.undo()
    sheet.set("A1", "1")
    assert (sheet.undo_depth, sheet.redo_depth) == (1, 1)


def test_respelled_entry_is_a_step():
    sheet = make(A1="1")
    assert sheet.set("A1", "1.0") == []
    assert sheet.undo_depth == 2


def test_default_limit():
    sheet = Sheet()
    for number in range(22):
        sheet.set("A1", str(number))
    assert sheet.undo_depth == 20


def test_limit_keeps_latest():
    sheet = Sheet(undo_limit=1)
    sheet.set("A1", "1")
    sheet.set("A1", "2")
    sheet.undo()
    assert (sheet.value("A1"), sheet.undo_depth) == (1, 0)


def test_limit_must_be_positive():
    with pytest.raises(HistoryError):
        Sheet(undo_limit=0)


def test_undo_delete_restores_references():
    sheet = make(A2="7", B1="=A2")
    sheet.define("seven", "A2")
    sheet.delete_rows(2)
    sheet.undo()
    assert (sheet.entry("B1"), sheet.value("B1"), sheet.names()) == ("=A2", 7, {"SEVEN": "A2"})


def test_undo_copy_is_one_step():
    sheet = make(A1="1")
    sheet.copy("A1", "B1:C1")
    assert sheet.undo() == ["B1", "C1"]


def test_undo_define():
    sheet = make(A1="=top")
    sheet.define("top", "B1")
    sheet.undo()
    assert (sheet.names(), sheet.value("A1")) == ({}, CellError.NAME)


def test_transaction_is_one_step():
    sheet = Sheet()
    with sheet.transaction():
        sheet.set("A1", "2")
        sheet.set("A2", "=A1")
        assert sheet.value("A2") == 2
    assert sheet.undo_depth == 1
    assert sheet.undo() == ["A1", "A2"]


def test_empty_transaction_is_no_step():
    sheet = Sheet()
    with sheet.transaction():
        sheet.clear("A1")
    assert sheet.undo_depth == 0


def test_transaction_editing_a_cell_twice():
    sheet = make(A1="1")
    with sheet.transaction():
        sheet.set("A1", "2")
        sheet.set("A1", "3")
    sheet.undo()
    assert sheet.value("A1") == 1
    sheet.redo()
    assert sheet.value("A1") == 3


def test_transaction_repointing_a_name_twice():
    sheet = Sheet()
    sheet.define("spot", "A1")
    with sheet.transaction():
        sheet.define("spot", "A2")
        sheet.define("spot", "A3")
    sheet.undo()
    assert sheet.names() == {"SPOT": "A1"}


def test_transaction_with_two_inserts():
    sheet = make(A1="5")
    sheet.define("five", "A1")
    with sheet.transaction():
        sheet.insert_rows(1)
        sheet.insert_columns("A")
    sheet.undo()
    assert (sheet.extent(), sheet.names()) == ("A1", {"FIVE": "A1"})


def test_failed_transaction_forgets_new_name():
    sheet = make(A1="=fresh")
    with pytest.raises(NamingError), sheet.transaction():
        sheet.define("fresh", "B1")
        sheet.delete_rows(1)
        sheet.undefine("ghost")
    assert (sheet.names(), sheet.value("A1")) == ({}, CellError.NAME)


def test_failed_transaction_rolls_back():
    sheet = make(A1="1", B1="=A1")
    with pytest.raises(KeyError), sheet.transaction():
        sheet.set("A1", "2")
        raise KeyError
    assert (sheet.value("B1"), sheet.undo_depth) == (1, 1)


def test_failed_transaction_keeps_redo():
    sheet = make(A1="1")
    sheet.undo()
    with pytest.raises(FormulaError), sheet.transaction():
        sheet.set("B1", "2")
        sheet.set("B2", "=)")
    assert sheet.redo() == ["A1"]


def test_undo_after_failed_transaction_takes_the_earlier_step():
    sheet = make(C2="kept")
    with pytest.raises(AddressError), sheet.transaction():
        sheet.copy("C2", "D2")
        sheet.insert_rows(0)
    assert sheet.undo() == ["C2"]


def test_inner_failure_keeps_outer_edits():
    sheet = Sheet()
    with sheet.transaction():
        sheet.set("A1", "1")
        with pytest.raises(KeyError), sheet.transaction():
            sheet.set("A2", "2")
            raise KeyError
    assert sheet.extent() == "A1"
    assert sheet.undo() == ["A1"]


def test_nested_transactions_merge():
    sheet = Sheet()
    with sheet.transaction():
        sheet.set("A1", "1")
        with sheet.transaction():
            sheet.set("A2", "2")
    assert sheet.undo() == ["A1", "A2"]


def test_no_undo_inside_transaction():
    sheet = make(A1="1")
    with sheet.transaction():
        with pytest.raises(HistoryError, match="cannot undo inside a transaction"):
            sheet.undo()
        with pytest.raises(HistoryError, match="cannot redo inside a transaction"):
            sheet.redo()
