import pytest
from pagewright import (
    Break,
    Geo,
    Head,
    Items,
    Para,
    Pre,
    RefError,
    Table,
    Toc,
    UnstableError,
    layout,
    plain,
    where,
)


def lines(*blocks, w=20, words=()):
    return [plain(ln) for p in layout(blocks, Geo(w), words).pages for ln in p.body]


def bodies(doc):
    return ["/".join(map(plain, p.body)) for p in doc.pages]


def notes(doc):
    return ["/".join(map(plain, p.notes)) for p in doc.pages]


def tall(letters, **options):
    return Para("\n".join(letters), **options)


def test_forward_and_backward_references():
    blocks = [Head("A", label="a"), Para("{ref:a} {ref:b}"), Head("B", 2, "b")]
    assert lines(*blocks)[3] == "1 1.1"


def test_reference_to_a_table():
    row = (("x",),)
    assert (
        lines(Para("T{ref:t}"), Table(row, caption="A"), Table(row, caption="B", label="t"))[0]
        == "T2"
    )


def test_number_and_page_of_one_label():
    assert lines(Para("{ref:a} p{page:a}"), Break(), Head("A", label="a"))[0] == "1 p2"


def test_page_of_the_first_line():
    doc = layout([Para("{page:p}"), Break(), tall("abcd", label="p")], Geo(9, 2))
    assert (bodies(doc)[0], where(doc, "p")) == ("2", 1)


def test_page_of_a_long_table():
    doc = layout([Table((("a",), ("b",), ("c",)), label="t"), Para("p{page:t}")], Geo(9, 2))
    assert bodies(doc)[-1] == "p1"


def test_where_a_long_listing_starts():
    assert where(layout([Pre("1\n2\n3\n4\n5\n6", "code")], Geo(9, 2)), "code") == 0


def test_page_reference_is_a_folio():
    doc = layout([Para("{page:p}"), Break(), Pre("x", "p")], Geo(first=3, roman=True))
    assert (bodies(doc)[0], where(doc, "p")) == ("iv", 1)


def test_references_in_notes():
    assert notes(layout([Para("a{note:see {page:b}}"), Break(), Para("b", label="b")])) == [
        "[1] see 2",
        "",
    ]


def test_references_in_lists_and_cells():
    assert lines(Items(("{ref:h}",)), Table((("{page:h}",),)), Head("H", 2, "h"))[:3] == [
        "- 0.1",
        "",
        "1",
    ]


def test_unknown_label():
    with pytest.raises(RefError, match=r"^unknown label x$"):
        lines(Para("{page:x}"))
    with pytest.raises(RefError, match=r"^unknown label y$"):
        where(layout([Para("a", label="x")]), "y")


def test_duplicate_label():
    with pytest.raises(RefError, match=r"^duplicate label x$"):
        lines(Para("a", label="x"), Head("b", label="x"))


def test_unnumbered_label():
    with pytest.raises(RefError, match=r"^unnumbered label t$"):
        lines(Para("{ref:t}"), Table((("a",),), label="t"))


def test_longer_folio_pushes_its_target():
    blocks = [Para("abc {page:t}"), Para("x", label="t")]
    assert bodies(layout(blocks, Geo(5, 1, first=9))) == ["abc", "11", "x"]


def test_folios_in_circles():
    blocks = [Para("ab {page:t}"), Para("x", label="t")]
    with pytest.raises(UnstableError):
        layout(blocks, Geo(5, 2, 0, first=8, roman=True))


def test_layout_starts_from_the_first_page():
    blocks = [Para("abc {page:t}"), Para("x", label="t")]
    assert bodies(layout(blocks, Geo(5, 2, 0, first=9))) == ["abc 9/x"]


def test_contents():
    blocks = [Toc(), Break(), Head("A"), Head("B", 2), Head("C", 3), Break(), Head("D")]
    assert lines(*blocks, w=12)[:4] == ["1 A........2", "  1.1 B....2", "2 D........3", "1 A"]


def test_contents_depth():
    heads = [Head("A"), Head("B", 2), Head("C", 3)]
    assert lines(Toc(1), *heads, w=14)[:2] == ["1 A..........1", ""]
    assert lines(Toc(3), *heads, w=14)[2] == "    1.1.1 C..1"


def test_contents_leave_room_for_the_longest_folio():
    doc = layout([Toc(), Head("aa bbb"), Break(), Head("aa bb")], Geo(10, first=9))
    assert bodies(doc)[0].split("/")[:3] == ["1 aa", "  bbb....9", "2 aa bb.10"]


def test_contents_drop_notes_and_fill_references():
    doc = layout([Toc(), Head("On {ref:a}{note:x}", label="a")], Geo(10))
    assert (bodies(doc)[0].split("/")[0], notes(doc)) == ("1 On 1...1", ["[1] x"])


def test_contents_push_the_headings():
    doc = layout([Toc(), Head("A"), Head("B")], Geo(8, 2))
    assert bodies(doc)[0] == "1 A....2/2 B....3"


def test_contents_entry_is_not_split():
    doc = layout([Para("x"), Toc(), Head("a\nb")], Geo(8, 3, 1, 1, 1))
    assert bodies(doc)[0] == "x"


def test_contents_with_wide_text_and_roman_folios():
    doc = layout([Toc(), Break(), Head("日本")], Geo(12, roman=True))
    assert bodies(doc)[0] == "1 日本....ii"


def test_contents_count_from_first():
    doc = layout([Head("A"), Break(), Toc()], Geo(8, first=41))
    assert bodies(doc)[1] == "1 A...41"


def test_contents_and_reference_agree():
    doc = layout(
        [Toc(), Para("{page:h}"), Break(), Head("H", label="h")], Geo(9, first=4, roman=True)
    )
    assert bodies(doc)[0] == "1 H.....v//v"


def test_reference_below_a_skipped_level():
    heads = [Head("A"), Head("B", 2), Head("C", 3), Head("D"), Head("E", 3, "e")]
    assert lines(Para("{ref:e}"), *heads)[0] == "2.0.1"


def test_contents_with_a_skipped_level():
    assert (
        lines(Toc(3), Head("A", 3), Head("B", 3), Head("C"), Head("D", 3), w=14)[3]
        == "    1.0.1 D..1"
    )
