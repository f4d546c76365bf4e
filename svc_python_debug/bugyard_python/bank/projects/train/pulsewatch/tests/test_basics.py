import pytest
from pulsewatch import (
    ConfigError,
    format_duration,
    matches,
    parse_duration,
    parse_filter,
    series_name,
)


def passes(text, **labels):
    return matches(parse_filter(text), labels)


def test_duration_units():
    assert [parse_duration(text) for text in ("1s", "1m", "1h", "1d")] == [1, 60, 3600, 86400]


def test_duration_parts_add_up():
    assert parse_duration("2d3h10m5s") == 184205
    assert parse_duration("1h90s") == 3690


def test_duration_as_seconds():
    assert [parse_duration(value) for value in (0, 1, 75, "0s")] == [0, 1, 75, 0]


def test_duration_bad_text():
    for text in ("", "5", "5s1m", "1.5h", "3w"):
        with pytest.raises(ConfigError):
            parse_duration(text)


def test_duration_bad_values():
    for value in (-1, True, 2.5, None):
        with pytest.raises(ConfigError):
            parse_duration(value)


def test_format_uses_largest_units():
    assert format_duration(93784) == "1d2h3m4s"
    assert format_duration(60) == "1m"


def test_format_skips_zero_parts():
    assert format_duration(3601) == "1h1s"
    assert format_duration(0) == "0s"


def test_series_name_sorts_labels():
    assert series_name("cpu", {"host": "a", "dc": "eu"}) == "cpu,dc=eu,host=a"
    assert series_name("cpu", {}) == "cpu"


def test_blank_filter_passes_all():
    assert [passes(""), passes("  ", job="x")] == [True, True]


def test_filter_matches_whole_value():
    assert [passes("job=api", job=job) for job in ("api", "api2", "xapi")] == [True, False, False]


def test_filter_negation():
    assert [passes("env!=dev", env=env) for env in ("dev", "prod")] == [False, True]


def test_filter_star_and_alternatives():
    got = [passes("code=5*|404", code=code) for code in ("5", "503", "404", "4045", "250")]
    assert got == [True, True, True, False, False]


def test_filter_dot_is_literal():
    assert [passes("ip=1.2", ip=ip) for ip in ("1.2", "1x2")] == [True, False]


def test_filter_missing_label_is_empty():
    assert [passes("dc="), passes("dc!="), passes("dc=eu"), passes("dc=", dc="eu")] == [
        True,
        False,
        False,
        False,
    ]


def test_filter_needs_every_term():
    text = " a = 1 , b != 2 "
    assert [passes(text, a="1", b="3"), passes(text, a="1", b="2"), passes(text)] == [
        True,
        False,
        False,
    ]


def test_filter_bad_terms():
    for text in ("job", "a=1,", "A=1", "a=(x)", "a==1"):
        with pytest.raises(ConfigError):
            parse_filter(text)
