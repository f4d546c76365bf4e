import pytest
from pagewright import (
    Geo,
    Head,
    MarkupError,
    Para,
    Run,
    layout,
    measure,
    plain,
)


def lines(*blocks, w=20, words=()):
    return [plain(ln) for p in layout(blocks, Geo(w), words).pages for ln in p.body]


def styled(text, w=40):
    return [list(ln) for ln in layout([Para(text)], Geo(w)).pages[0].body]


def test_measure():
    assert [measure(s) for s in ("", "abc", "日本", "Ａb")] == [0, 3, 4, 3]
    assert [measure(s) for s in ("e\u0301", "a\u00adb")] == [1, 2]


def test_bold_and_italic():
    assert styled("a *b* _c_") == [[Run("a "), Run("b", "b"), Run(" "), Run("c", "i")]]


def test_styles_overlap():
    assert styled("_a*b_c*") == [[Run("a", "i"), Run("b", "bi"), Run("c", "b")]]


def test_style_spans_spaces_and_lines():
    assert styled("*aa bb cc*", 5) == [[Run("aa bb", "b")], [Run("cc", "b")]]


def test_code_is_literal():
    assert styled("_`*a  {b~`_") == [[Run("*a  {b~", "ci")]]


def test_code_does_not_break_at_spaces():
    assert lines(Para("go `a b c`"), w=6) == ["go", "a b c"]


def test_tie_does_not_break():
    assert lines(Para("see fig~12"), w=8) == ["see", "fig 12"]


def test_escapes():
    assert styled(r"\*a\{ *\_*") == [[Run("*a{ "), Run("_", "b")]]
    assert lines(Para("a} b\\")) == ["a} b\\"]


def test_first_space_gives_the_style():
    assert styled("*a * b") == [[Run("a ", "b"), Run("b")]]


def test_open_style():
    with pytest.raises(MarkupError, match=r"^open style bi$"):
        lines(Para("_a *b"))
    with pytest.raises(MarkupError, match=r"^open style b$"):
        lines(Para("a{note:*b} c*"))


def test_unclosed_markup():
    with pytest.raises(MarkupError, match=r"^missing `$"):
        lines(Para("a `b"))
    with pytest.raises(MarkupError, match=r"^missing }$"):
        lines(Para("{ref:x"))
    with pytest.raises(MarkupError, match=r"^missing }$"):
        lines(Para("a{note:b"))


def test_unknown_command():
    with pytest.raises(MarkupError, match=r"^unknown command cite$"):
        lines(Para("{cite:x}"))


def test_nested_note():
    with pytest.raises(MarkupError, match=r"^note in note$"):
        lines(Para("a{note:b{note:c}}"))


def test_reference_takes_the_style():
    doc = layout([Head("A", label="a"), Para("*{ref:a}*")])
    assert doc.pages[0].body[-1] == (Run("1", "b"),)


def test_note_and_mark_start_unstyled():
    page = layout([Para("*a{note:b _c_}d*")]).pages[0]
    assert page.body == ((Run("a", "b"), Run("[1]"), Run("d", "b")),)
    assert page.notes == ((Run("[1] b "), Run("c", "i")),)


def test_added_hyphen_takes_the_style_before_it():
    assert styled("a*b*\u00adcde", 4) == [[Run("a"), Run("b-", "b")], [Run("cde")]]
