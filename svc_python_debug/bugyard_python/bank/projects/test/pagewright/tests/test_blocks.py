import pytest
from pagewright import (
    Col,
    FitError,
    Geo,
    Head,
    Items,
    Para,
    Pre,
    Run,
    Table,
    Toc,
    layout,
    plain,
)


def lines(*blocks, w=20, words=()):
    return [plain(ln) for p in layout(blocks, Geo(w), words).pages for ln in p.body]


def test_three_heading_levels():
    assert lines(Head("A"), Head("Bb", 2), Head("C", 3)) == [
        "1 A",
        "===",
        "",
        "1.1 Bb",
        "------",
        "",
        "1.1.1 C",
    ]


def test_numbers_restart_below_a_heading():
    heads = [Head("x", level) for level in (1, 2, 3, 2, 3, 1, 2)]
    assert [ln for ln in lines(*heads) if "x" in ln][3:] == ["1.2 x", "1.2.1 x", "2 x", "2.1 x"]


def test_skipped_levels_are_zero():
    heads = [Head("y", level) for level in (3, 2, 3, 1, 3)]
    assert [ln for ln in lines(*heads) if "y" in ln] == [
        "0.0.1 y",
        "0.1 y",
        "0.1.1 y",
        "1 y",
        "1.0.1 y",
    ]


def test_heading_hangs_without_the_dictionary():
    assert lines(Head("A window"), w=8, words=["win-dow"]) == ["1 A", "  window", "========"]


def test_wide_heading_is_underlined_in_columns():
    assert lines(Head("日本")) == ["1 日本", "======"]


def test_bullets_hang():
    assert lines(Items(("aa window", "c")), w=9, words=["win-dow"]) == ["- aa win-", "  dow", "- c"]


def test_numbered_items():
    assert lines(Items(("a b", "c"), 9), w=6) == [" 9. a", "    b", "10. c"]
    assert lines(Items(("a", "b"), 0)) == ["0. a", "1. b"]


def test_empty_blocks_leave_no_gap():
    assert lines(Para("a"), Items(()), Toc(), Para("b")) == ["a", "", "b"]


def test_pre_is_literal_and_clipped():
    assert lines(Pre(" *a*  {b\n\n123456789"), w=8) == [" *a*  {b", "", "12345678"]


def test_pre_tabs_and_style():
    assert layout([Pre("a\tb  ")]).pages[0].body == ((Run("a   b", "c"),),)


def test_pre_clips_wide_characters():
    assert lines(Pre("a日本"), w=4) == ["a日"]


def test_plain_table():
    assert lines(Table((("a", "bb"), ("ccc", "d")))) == ["a   | bb", "ccc | d"]


def test_header_counts_for_width():
    assert lines(Table((("a",),), header=("Id", "Name"))) == ["Id | Name", "---+-----", "a  |"]


def test_column_alignment():
    assert (
        lines(Table((("a", "b", "c"), ("123", "123", "123")), (Col("right"), Col("center"))))[0]
        == "  a |  b  | c"
    )


def test_empty_column_is_one_wide():
    assert lines(Table((("", "a"),), (Col(), Col(), Col()))) == ["  | a |"]


def test_fixed_column_wraps():
    assert lines(Table((("aa bb", "c"),), (Col(width=3),))) == ["aa  | c", "bb  |"]


def test_table_fits_exactly():
    assert lines(Table((("a b", "c d"),)), w=9) == ["a b | c d"]


def test_rightmost_shrinks_on_a_tie():
    assert lines(Table((("a b", "c d"),)), w=8) == ["a b | c", "    | d"]


def test_widest_shrinks_first():
    assert lines(Table((("aa bb cc", "d e"),)), w=11) == ["aa bb | d e", "cc    |"]


def test_fixed_column_never_shrinks():
    assert lines(Table((("a", "bc"),), (Col(width=5),)), w=9) == ["a     | b", "      | c"]


def test_table_too_wide():
    with pytest.raises(FitError, match=r"^table too wide$"):
        lines(Table((("aa", "bb"),)), w=4)
    with pytest.raises(FitError, match=r"^table too wide$"):
        lines(Table((("a",),), (Col(width=6),)), w=5)


def test_column_of_width_one():
    assert lines(Table((("ab",),), (Col(width=1),))) == ["a", "b"]


def test_width_is_that_of_the_widest_line():
    assert lines(Table((("a   b\ncc", "x"),))) == ["a b | x", "cc  |"]


def test_wide_cells_line_up():
    assert lines(Table((("日本", "x"), ("abc", "y")))) == ["日本 | x", "abc  | y"]


def test_accented_cells_line_up():
    assert lines(Table((("e\u0301", "x"), ("ab", "y")))) == ["e\u0301  | x", "ab | y"]


def test_cells_use_the_dictionary():
    assert lines(
        Table((("window",),), (Col(width=5),), ("carpet",)), words=["win-dow", "car-pet"]
    ) == ["car-", "pet", "-----", "win-", "dow"]


def test_only_captioned_tables_are_numbered():
    row = (("x",),)
    assert lines(Table(row, caption="A"), Table(row), Table(row, caption="B c"), w=11) == [
        "Table 1: A",
        "x",
        "",
        "x",
        "",
        "Table 2: B",
        "         c",
        "x",
    ]


def test_block_checks():
    with pytest.raises(ValueError, match=r"^bad align$"):
        lines(Para("a", "middle"))
    with pytest.raises(ValueError, match=r"^bad margin$"):
        lines(Para("a", indent=1, margin=-1))
    with pytest.raises(ValueError, match=r"^bad indent$"):
        lines(Para("a", indent=-3, margin=2))
    with pytest.raises(ValueError, match=r"^bad level$"):
        lines(Head("a", 0))
    with pytest.raises(ValueError, match=r"^bad level$"):
        lines(Head("a", 4))
    with pytest.raises(ValueError, match=r"^bad depth$"):
        lines(Toc(0))
    with pytest.raises(ValueError, match=r"^bad depth$"):
        lines(Toc(4))
    with pytest.raises(ValueError, match=r"^bad rows$"):
        lines(Table(((),), header=("a",)))
    with pytest.raises(ValueError, match=r"^bad align$"):
        lines(Table((("a",),), (Col("top"),)))
    with pytest.raises(ValueError, match=r"^bad width$"):
        lines(Table((("a",),), (Col(width=0),)))


def test_geometry_checks():
    with pytest.raises(ValueError, match=r"^bad width$"):
        layout([], Geo(width=0))
    with pytest.raises(ValueError, match=r"^bad height$"):
        layout([], Geo(height=0))
    with pytest.raises(ValueError, match=r"^bad gap$"):
        layout([], Geo(gap=-1))
    with pytest.raises(ValueError, match=r"^bad orphans$"):
        layout([], Geo(orphans=0))
    with pytest.raises(ValueError, match=r"^bad widows$"):
        layout([], Geo(widows=0))
    with pytest.raises(ValueError, match=r"^bad first$"):
        layout([], Geo(first=0))
