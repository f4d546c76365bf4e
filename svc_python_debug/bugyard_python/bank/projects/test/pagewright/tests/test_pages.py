import pytest
from pagewright import (
    Break,
    FitError,
    Geo,
    Head,
    Hit,
    Items,
    Para,
    Pre,
    Table,
    find,
    layout,
    plain,
    render,
    where,
)


def bodies(doc):
    return ["/".join(map(plain, p.body)) for p in doc.pages]


def notes(doc):
    return ["/".join(map(plain, p.notes)) for p in doc.pages]


def tall(letters, **options):
    return Para("\n".join(letters), **options)


def test_empty_document():
    doc = layout([])
    assert (doc.pages, doc.geo) == ((), Geo(60, 40, 1, 2, 2, 1, False, False))


def test_page_is_filled_exactly():
    assert bodies(layout([tall("ab"), tall("cd")], Geo(9, 5))) == ["a/b//c/d"]


def test_no_gap_at_the_top():
    assert bodies(layout([tall("ab"), tall("cde")], Geo(9, 3))) == ["a/b", "c/d/e"]


def test_wider_gap():
    assert bodies(layout([Para("a"), Para("b"), Para("c")], Geo(9, 6, gap=2))) == ["a///b", "c"]


def test_paragraph_splits_two_and_two():
    assert bodies(layout([Para("x"), tall("abcd")], Geo(9, 4))) == ["x//a/b", "c/d"]


def test_orphan_moves_on():
    assert bodies(layout([tall("xy"), tall("abcd")], Geo(9, 4))) == ["x/y", "a/b/c/d"]


def test_widow_gets_company():
    assert bodies(layout([tall("abcde")], Geo(9, 4))) == ["a/b/c", "d/e"]


def test_three_widows():
    assert bodies(layout([tall("abcde")], Geo(9, 4, orphans=1, widows=3))) == ["a/b", "c/d/e"]


def test_single_lines_allowed():
    assert bodies(layout([Para("x"), tall("ab")], Geo(9, 3, orphans=1, widows=1))) == ["x//a", "b"]


def test_rules_yield_when_nothing_is_allowed():
    assert bodies(layout([tall("abc")], Geo(9, 2))) == ["a/b", "c"]
    assert bodies(layout([tall("ab")], Geo(9, 1))) == ["a", "b"]


def test_heading_stays_with_its_text():
    assert bodies(layout([Para("x"), Head("H", 3), tall("ab")], Geo(9, 5))) == ["x", "0.0.1 H//a/b"]


def test_heading_is_not_split():
    assert bodies(layout([Para("x"), Head("a\nb\nc")], Geo(9, 4))) == ["x", "1 a/  b/  c/==="]


def test_keep_chains():
    assert bodies(
        layout([Para("x"), Para("a", keep=True), Para("b", keep=True), Para("c")], Geo(9, 3, 0))
    ) == ["x", "a/b/c"]


def test_heading_may_end_the_document():
    assert bodies(layout([Para("x"), Head("H")], Geo(9, 4))) == ["x//1 H/==="]


def test_breaks_make_no_empty_pages():
    assert bodies(layout([Break(), Para("a"), Break(), Break(), Para("b"), Break()])) == ["a", "b"]


def test_list_splits_between_items():
    assert bodies(layout([Items(("a", "b\nc", "d"))], Geo(9, 2))) == ["- a", "- b/  c", "- d"]


def test_pre_splits_like_a_paragraph():
    assert bodies(layout([Para("x"), Pre("a\nb\nc\nd")], Geo(9, 5))) == ["x//a/b", "c/d"]


def test_header_repeats():
    table = Table((("a",), ("b",), ("c",)), header=("H",))
    assert bodies(layout([table], Geo(9, 4))) == ["H/-/a/b", "H/-/c"]


def test_repeated_header_takes_room():
    table = Table(tuple((c,) for c in "abcde"), header=("H",), caption="T")
    assert bodies(layout([table], Geo(12, 4))) == ["Table 1: T/H/-/a", "H/-/b/c", "H/-/d/e"]


def test_text_after_a_continued_table():
    table = Table((("1",), ("2",), ("3",), ("4",)), header=("N",))
    assert bodies(layout([table, Para("z")], Geo(9, 5))) == ["N/-/1/2/3", "N/-/4//z"]
    assert bodies(layout([table, Para("z")], Geo(9, 4))) == ["N/-/1/2", "N/-/3/4", "z"]


def test_label_after_a_long_table():
    table = Table(tuple((c,) for c in "uvwxyz"), header=("K",))
    assert where(layout([table, Para("end", label="e")], Geo(9, 3)), "e") == 6


def test_row_is_not_split():
    assert bodies(layout([Table((("x",), ("a\nb\nc\nd",)))], Geo(9, 4))) == ["x", "a/b/c/d"]


def test_caption_and_header_stay_with_a_row():
    table = Table((("a",),), header=("H",), caption="T")
    assert bodies(layout([Para("x"), table], Geo(12, 5))) == ["x", "Table 1: T/H/-/a"]


def test_tall_caption_and_header_are_not_split():
    geo = Geo(12, 5, 0, 1, 1)
    assert bodies(layout([tall("xyzw"), Table((("a",),), caption="T\nU")], geo))[0] == "x/y/z/w"
    assert bodies(layout([tall("xyzw"), Table((("a",),), header=("H",))], geo))[0] == "x/y/z/w"


def test_notes_are_numbered_through():
    doc = layout([Para("a{note:x} b{note:y}"), Head("H"), Items(("c{note:z}",))])
    assert (bodies(doc), notes(doc)) == (["a[1] b[2]//1 H/===//- c[3]"], ["[1] x/[2] y/[3] z"])


def test_notes_restart_in_chapters():
    blocks = [Para("a{note:x}"), Head("H{note:y}"), Head("S", 2), Para("b{note:z}")]
    assert notes(layout(blocks, Geo(restart=True))) == ["[1] x/[1] y/[2] z"]


def test_note_and_rule_take_room():
    blocks = [Para("a{note:x}"), Para("b")]
    assert bodies(layout(blocks, Geo(9, 5))) == ["a[1]//b"]
    assert bodies(layout(blocks, Geo(9, 4))) == ["a[1]", "b"]


def test_two_notes_share_a_rule():
    assert len(layout([Para("a{note:x}\nb{note:y}")], Geo(9, 5)).pages) == 1


def test_note_follows_its_line():
    doc = layout([Para("a\nb\nc{note:x}\nd")], Geo(9, 4))
    assert (bodies(doc), notes(doc)) == (["a/b", "c[1]/d"], ["", "[1] x"])


def test_note_wraps_with_the_dictionary():
    assert notes(layout([Para("a{note:my window}", margin=3)], Geo(11), ["win-dow"])) == [
        "[1] my win-/    dow"
    ]


def test_note_too_tall():
    with pytest.raises(FitError, match=r"^page too short$"):
        layout([Para("a{note:x\ny}")], Geo(9, 3))


def test_table_notes_go_by_source_order():
    table = Table((("a{note:r}",),), header=("H{note:h}",), caption="T{note:c}")
    assert notes(layout([table, Para("p{note:p}")])) == ["[1] c/[2] h/[3] r/[4] p"]


def test_table_notes_are_listed_by_line():
    assert notes(layout([Table((("a\nb{note:x}", "c{note:y}"),))])) == ["[2] y/[1] x"]


def test_repeated_header_has_no_notes():
    doc = layout([Table((("a",), ("b",)), header=("H{note:x}",))], Geo(9, 5))
    assert (bodies(doc)[1], notes(doc)) == ("H[1]/----/b", ["[1] x", ""])


def test_note_on_a_word_with_a_soft_hyphen():
    assert notes(layout([Para("tea\u00adpot{note:x}")])) == ["[1] x"]


def test_note_on_a_split_word_goes_with_its_mark():
    doc = layout([Para("aaaa bb\u00adcc{note:y}")], Geo(8, 3))
    assert (bodies(doc), notes(doc)) == (["aaaa bb-", "cc[1]"], ["", "[1] y"])


def test_notes_on_hyphenated_cells():
    table = Table((("a\u00adb{note:p}", "c-d{note:q}", "window{note:r}"),))
    assert notes(layout([table], words=["win-dow"])) == ["[1] p/[2] q/[3] r"]


def test_folios_start_at_first():
    assert [p.folio for p in layout([tall("abc")], Geo(9, 1, first=9)).pages] == ["9", "10", "11"]


def test_roman_folios():
    firsts = (1, 4, 8, 9, 49, 94, 444, 1666, 3999)
    folios = [layout([Para("a")], Geo(first=n, roman=True)).pages[0].folio for n in firsts]
    assert " ".join(folios) == "i iv viii ix xlix xciv cdxliv mdclxvi mmmcmxcix"
    firsts = (5, 10, 40, 50, 90, 100, 400, 500, 900, 1000)
    folios = [layout([Para("a")], Geo(first=n, roman=True)).pages[0].folio for n in firsts]
    assert " ".join(folios) == "v x xl l xc c cd d cm m"


def test_titles_carry_on():
    blocks = [Para("x"), Break(), Head("A"), Head("B"), Break(), Head("C", 2)]
    assert [p.title for p in layout(blocks).pages] == ["", "B", "B"]


def test_title_is_plain_text():
    assert (
        layout([Head("*Tea\u00adpot*\n no~{ref:a}{note:x}", label="a")]).pages[0].title
        == "Teapot no 1"
    )


def test_render_pads_the_page():
    assert render(layout([Head("Tea")], Geo(8, 4)), 0) == ["1 Tea", "=====", "", "", "Tea    1"]


def test_render_puts_notes_at_the_foot():
    assert render(layout([Para("a{note:x}")], Geo(12, 4)), 0) == [
        "a[1]",
        "",
        "----------",
        "[1] x",
        "           1",
    ]


def test_render_on_a_narrow_page():
    doc = layout([Head("abc def"), Break(), Para("{note:x}")], Geo(7, 3, first=9))
    assert render(doc, 1) == ["[1]", "-------", "[1] x", "abc  10"]
    assert render(doc, 0)[-1] == "abc d 9"


def test_footer_with_a_wide_title():
    assert render(layout([Head("日本")], Geo(9, 2)), 0)[-1] == "日本    1"


def test_find_across_pages():
    doc = layout([Head("ab"), Break(), Para("x ab ab{note:ab}")], Geo(12, 5))
    assert list(find(doc, "ab")) == [Hit(0, 0, 2), Hit(1, 0, 2), Hit(1, 0, 5), Hit(1, 4, 4)]


def test_find_counts_columns_without_overlaps():
    assert list(find(layout([Para("日aaaaa")]), "aa")) == [Hit(0, 0, 2), Hit(0, 0, 4)]


def test_find_needs_text():
    with pytest.raises(ValueError, match=r"^bad text$"):
        list(find(layout([]), ""))
