import pytest
from pinwright import ParseError, Range, Requirement, Version

V = Version.parse


def admitted(text, versions):
    return " ".join(v for v in versions.split() if V(v) in Range.parse(text))


def test_missing_fix_is_zero():
    assert V("1.2") == V(" 1.2.0 ")


def test_version_text_omits_zero_fix():
    assert [str(V(t)) for t in ("1.2.0", "1.0.3", "0.0")] == ["1.2", "1.0.3", "0.0"]


def test_preview_text():
    assert [str(V(t)) for t in ("1.2.0~draft1", "3.1.4~trial12")] == ["1.2~draft1", "3.1.4~trial12"]


def test_versions_order_numerically():
    assert sorted(["1.10", "2.0", "1.9.1", "1.9"], key=V) == ["1.9", "1.9.1", "1.10", "2.0"]


def test_stages_order_before_final():
    texts = ["1.9", "2.0~draft2", "2.0~draft10", "2.0~trial1", "2.0", "2.0.1~draft1"]
    backwards = texts[::-1]
    assert sorted(backwards, key=V) == texts


def test_is_preview():
    assert [V(t).is_preview for t in ("1.0", "1.0~draft1", "1.0~trial1")] == [False, True, True]


def test_family_is_the_line():
    assert [V(t).family for t in ("1.0", "3.4.5")] == [(1,), (3,)]


def test_family_on_line_zero():
    assert [V(t).family for t in ("0.4.2", "0.0.1")] == [(0, 4), (0, 0)]


def test_version_needs_two_or_three_numbers():
    with pytest.raises(ParseError):
        V("1")
    with pytest.raises(ParseError):
        V("1.2.3.4")


def test_bad_preview_labels():
    with pytest.raises(ParseError):
        V("1.0~beta1")
    with pytest.raises(ParseError):
        V("1.0~draft0")


def test_any_admits_everything():
    assert admitted("any", "0.1 9.0~draft1") == "0.1 9.0~draft1"


def test_exact_term():
    assert admitted("=1.2", "1.1 1.2~trial1 1.2 1.2.1") == "1.2"


def test_except_term():
    assert admitted("!1.2", "1.1 1.2 1.2.1") == "1.1 1.2.1"


def test_at_least_term():
    assert admitted("1.2+", "1.1.9 1.2~trial1 1.2 4.0") == "1.2 4.0"


def test_below_final_excludes_its_previews():
    assert admitted("<2.0", "1.9~draft1 1.9 2.0~draft1 2.0 2.1") == "1.9~draft1 1.9"


def test_below_a_preview():
    assert admitted("<2.0~trial2", "2.0~trial1 2.0~trial2 2.0") == "2.0~trial1"


def test_below_a_draft():
    assert admitted("<1.1~draft3", "1.0 1.1~draft2 1.1~draft3 1.1~trial1") == "1.0 1.1~draft2"


def test_compatible_term():
    assert admitted("@1.2", "1.1 1.2 1.9.9 2.0~draft1 2.0") == "1.2 1.9.9"


def test_compatible_on_line_zero():
    assert admitted("@0.3.1", "0.3 0.3.1 0.3.7 0.4 1.3") == "0.3.1 0.3.7"


def test_span_is_half_open():
    assert admitted("1.2..1.5", "1.1 1.2 1.4.9 1.5~trial1 1.5") == "1.2 1.4.9"


def test_span_with_equal_ends():
    with pytest.raises(ParseError):
        Range.parse("1.0..1.0")


def test_span_backwards_or_with_three_ends():
    with pytest.raises(ParseError):
        Range.parse("2.0..1.0")
    with pytest.raises(ParseError):
        Range.parse("1.0..2.0..3.0")


def test_and_binds_tighter_than_or():
    assert admitted("@1.0 & !1.1 | =3.0", "1.0 1.1 1.2 2.0 3.0") == "1.0 1.2 3.0"


def test_range_text():
    assert str(Range.parse("@1.0.0&!1.1|=3.0|any")) == "@1.0 & !1.1 | =3.0 | any"


def test_span_text():
    assert str(Range.parse("1.2..2.0")) == "1.2+ & <2.0"


def test_bare_version_is_no_range():
    with pytest.raises(ParseError):
        Range.parse("1.0")


def test_empty_alternative():
    with pytest.raises(ParseError):
        Range.parse("@1.0 |")


def test_requirement_fields():
    got = Requirement.parse(" Web_Kit(TLS, gzip, tls) @1.2 ")
    assert (got.name, got.features, got.range) == ("web-kit", ("gzip", "tls"), Range.parse("@1.2"))


def test_requirement_defaults_to_any():
    assert str(Requirement.parse("log4")) == "log4 any"


def test_requirement_text():
    assert str(Requirement.parse("web(tls,gzip)  1.0+")) == "web(gzip,tls) 1.0+"


def test_malformed_requirement():
    with pytest.raises(ParseError):
        Requirement.parse("web(tls")
    with pytest.raises(ParseError):
        Requirement.parse("web@1.0")


def test_malformed_names():
    with pytest.raises(ParseError):
        Requirement.parse("9lives")
    with pytest.raises(ParseError):
        Requirement.parse("web(a--b)")


def test_syntax_values_are_hashable():
    texts = ["a =1.0 | !2.0 | 3.0..4.0 | @5.0", "A =1.0.0|!2.0|3.0+&<4.0|@5.0"]
    assert len({Requirement.parse(text) for text in texts}) == 1
