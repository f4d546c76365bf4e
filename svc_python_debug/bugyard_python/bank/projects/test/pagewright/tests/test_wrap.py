import pytest
from pagewright import (
    FitError,
    Geo,
    Items,
    Para,
    layout,
    plain,
)


def lines(*blocks, w=20, words=()):
    return [plain(ln) for p in layout(blocks, Geo(w), words).pages for ln in p.body]


def test_exact_fit():
    assert lines(Para("one two three four"), w=7) == ["one two", "three", "four"]


def test_one_column_short():
    assert lines(Para("one two a b c d"), w=6) == ["one", "two a", "b c d"]


def test_spaces_collapse_and_empty_text():
    assert lines(Para("  a   b  ")) == ["a b"]
    assert lines(Para("")) == [""]


def test_forced_breaks():
    assert lines(Para("a\n\nb c\n")) == ["a", "", "b c", ""]


def test_long_word_is_chopped():
    assert lines(Para("a bcdefghij k"), w=4) == ["a", "bcde", "fghi", "j k"]


def test_wide_characters_are_chopped_whole():
    assert lines(Para("日本語です"), w=5) == ["日本", "語で", "す"]


def test_accent_stays_with_its_letter():
    assert lines(Para("abe\u0301cd"), w=3) == ["abe\u0301", "cd"]


def test_wide_words_wrap_by_columns():
    assert lines(Para("日本 語 a"), w=6) == ["日本", "語 a"]


def test_single_column():
    assert lines(Para("ab c"), w=1) == ["a", "b", "c"]


def test_no_room_for_a_character():
    with pytest.raises(FitError, match=r"^line too narrow$"):
        lines(Para("日"), w=1)
    with pytest.raises(FitError, match=r"^line too narrow$"):
        lines(Para("", margin=4), w=4)


def test_right_aligned():
    assert lines(Para("ab cd 日", "right"), w=6) == [" ab cd", "    日"]


def test_centered():
    assert lines(Para("abc\nab", "center"), w=8) == ["  abc", "   ab"]


def test_justified_from_the_left():
    assert lines(Para("a b c d eeeeee f", "justify"), w=12) == ["a   b   c  d", "eeeeee f"]


def test_justify_leaves_ties_and_lone_words():
    assert lines(Para("a~b c dddddd eeeeee", "justify"), w=8) == ["a b    c", "dddddd", "eeeeee"]


def test_justify_stops_at_a_forced_break():
    assert lines(Para("a b\nc d eeeee", "justify"), w=6) == ["a b", "c    d", "eeeee"]


def test_indent_and_margin():
    assert lines(Para("aa bb cc dd\nee", indent=2, margin=1), w=7) == [
        "   aa",
        " bb cc",
        " dd",
        " ee",
    ]


def test_hanging_indent():
    assert lines(Para("aa bb cc", indent=-2, margin=2), w=5) == ["aa bb", "  cc"]


def test_centered_within_the_margin():
    assert lines(Para("ab", "center", margin=4), w=10) == ["      ab"]


def test_break_after_a_dash():
    assert lines(Para("a well-known fact"), w=7) == ["a well-", "known", "fact"]
    assert lines(Para("pp 1-2"), w=5) == ["pp 1-", "2"]


def test_outer_dashes_do_not_break():
    assert lines(Para("aa -bcd"), w=5) == ["aa", "-bcd"]
    assert lines(Para("a b--cd"), w=5) == ["a", "b--cd"]


def test_dash_in_code_does_not_break():
    assert lines(Para("a `b-cd`"), w=5) == ["a", "b-cd"]


def test_soft_hyphen_is_invisible():
    assert lines(Para("tea\u00adpot\u00ad")) == ["teapot"]
    assert lines(Para("a \u00ad b")) == ["a b"]


def test_last_soft_hyphen_that_fits():
    assert lines(Para("a b\u00adcd\u00adefg"), w=6) == ["a bcd-", "efg"]


def test_added_hyphen_needs_a_column():
    assert lines(Para("a b\u00adcd\u00adefg"), w=5) == ["a b-", "cdefg"]


def test_dictionary_ignores_case_and_punctuation():
    assert lines(Para("a (Window),"), w=7, words=["wIn-dow"]) == ["a (Win-", "dow),"]


def test_word_is_split_twice():
    assert lines(Para("hyphenation"), w=5, words=["hy-phen-ation"]) == ["hy-", "phen-", "ation"]


def test_letters_around_a_point():
    assert lines(Para("xx about"), w=6, words=["a-bout"]) == ["xx", "about"]
    assert lines(Para("xx under"), w=6, words=["un-der"]) == ["xx un-", "der"]
    assert lines(Para("x hardly"), w=7, words=["hard-ly"]) == ["x", "hardly"]


def test_soft_hyphen_overrides_the_dictionary():
    assert lines(Para("x re\u00adcording"), w=9, words=["record-ing"]) == ["x re-", "cording"]


def test_dictionary_applies_to_parts_of_a_compound():
    assert lines(Para("sea-monster"), w=8, words=["mon-ster"]) == ["sea-mon-", "ster"]


def test_dictionary_skips_code():
    assert lines(Para("a `window`"), w=6, words=["win-dow"]) == ["a", "window"]


def test_later_spelling_wins():
    assert lines(Para("a present"), w=8, words=["pres-ent", "pre-sent"]) == ["a pre-", "sent"]


def test_malformed_words():
    with pytest.raises(ValueError, match=r"^bad word$"):
        layout([], words=["a--b"])
    with pytest.raises(ValueError, match=r"^bad word$"):
        layout([], words=["r2-d2"])


def test_third_hyphen_is_avoided():
    assert lines(Para("aaa window window window window"), w=8, words=["win-dow"]) == [
        "aaa win-",
        "dow win-",
        "dow",
        "window",
        "window",
    ]


def test_hyphens_resume_after_a_plain_line():
    assert lines(Para("aaa carpet carpet carpet b carpet"), w=8, words=["car-pet"]) == [
        "aaa car-",
        "pet car-",
        "pet",
        "carpet b",
        "carpet",
    ]
    assert lines(Para("aaa carpet bbbb ccc carpet carpet"), w=8, words=["car-pet"]) == [
        "aaa car-",
        "pet bbbb",
        "ccc car-",
        "pet car-",
        "pet",
    ]


def test_third_hyphen_when_the_word_starts_the_line():
    assert lines(Para("aabbccddd"), w=3, words=["aa-bb-cc-ddd"]) == ["aa-", "bb-", "cc-", "ddd"]


def test_dash_breaks_after_two_hyphens():
    assert lines(Para("aaa carpet carpet no-good"), w=8, words=["car-pet"]) == [
        "aaa car-",
        "pet car-",
        "pet no-",
        "good",
    ]


def test_dashes_do_not_count_as_added_hyphens():
    assert lines(Para("aaa bb-cc ddd-ee window"), w=7, words=["win-dow"]) == [
        "aaa bb-",
        "cc ddd-",
        "ee win-",
        "dow",
    ]


def test_two_dashed_words_then_a_soft_hyphen():
    assert lines(Para("one-two-six tea\u00adpot"), w=4) == ["one-", "two-", "six", "tea-", "pot"]
    assert lines(Para("north-south-up tea\u00adpot"), w=7) == ["north-", "south-", "up tea-", "pot"]


def test_dashed_list_item_then_a_dictionary_word():
    assert lines(Items(("aaaa-bbbbb-cc pencil",)), w=9, words=["pen-cil"]) == [
        "- aaaa-",
        "  bbbbb-",
        "  cc pen-",
        "  cil",
    ]
