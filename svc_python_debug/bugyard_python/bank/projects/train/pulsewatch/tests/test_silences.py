import pytest
from pulsewatch import ConfigError, NotFound, Silences


def one(**options):
    silences = Silences(**options)
    silences.add("h=a", 100, 50)
    return silences


def test_silence_states():
    silences = one()
    got = [silences.listing(now)[0]["state"] for now in (99, 100, 149, 150)]
    assert got == ["scheduled", "active", "active", "expired"]


def test_muting_boundaries():
    silences = one()
    assert [silences.muting({"h": "a"}, now) for now in (99, 100, 149, 150)] == [[], [1], [1], []]


def test_muting_lists_all_matches():
    silences = one()
    assert [silences.add("h=b", 0, "1h"), silences.add("h=a|b", 0, "1h")] == [2, 3]
    assert silences.muting({"h": "a", "x": "y"}, 120) == [1, 3]


def test_listing_fields():
    silences = one()
    silences.add("dc=eu", 5, "1m", "move")
    assert silences.listing(70) == [
        {"id": 1, "state": "scheduled", "where": "h=a", "start": 100, "end": 150, "comment": ""},
        {"id": 2, "state": "expired", "where": "dc=eu", "start": 5, "end": 65, "comment": "move"},
    ]


def test_refused_silences_use_no_id():
    silences = Silences()
    for where, duration in (("", 5), ("env!=dev", 5), ("h=*", 5), ("h=a", 0)):
        with pytest.raises(ConfigError):
            silences.add(where, 0, duration)
    assert silences.add("h!=", 0, 1) == 1


def test_extend_adds_to_the_end():
    silences = one()
    silences.extend(1, "1m", 120)
    assert silences.listing(120)[0]["end"] == 210


def test_extend_by_nothing():
    with pytest.raises(ConfigError):
        one().extend(1, 0, 120)


def test_cancel_ends_now():
    silences = one()
    silences.cancel(1, 120)
    assert [silences.muting({"h": "a"}, now) for now in (119, 120)] == [[1], []]


def test_cancel_before_start():
    silences = one()
    silences.cancel(1, 40)
    assert [silences.listing(now)[0]["state"] for now in (40, 110)] == ["expired"] * 2


def test_expired_silence_is_frozen():
    with pytest.raises(ConfigError):
        one().extend(1, 5, 150)
    with pytest.raises(ConfigError):
        one().cancel(1, 160)


def test_unknown_silence():
    with pytest.raises(NotFound):
        one().cancel(2, 120)
    with pytest.raises(NotFound):
        one().extend(0, 5, 120)


def test_purge_default_keep():
    silences = one()
    assert [silences.purge(86549), silences.purge(86550)] == [0, 1]
    assert silences.listing(86550) == []


def test_ids_are_not_reused():
    silences = one(keep=0)
    silences.purge(150)
    assert silences.add("h=b", 150, 5) == 2


def test_purge_leaves_other_silences_working():
    silences = one(keep="10s")
    silences.add("h=b", 100, "1h")
    silences.purge(160)
    silences.add("h=c", 160, "1h")
    assert [silences.muting({"h": host}, 170) for host in "bc"] == [[2], [3]]


def test_cancelled_silence_is_purged_sooner():
    silences = one(keep=5)
    silences.cancel(1, 110)
    assert [silences.purge(114), silences.purge(115)] == [0, 1]
