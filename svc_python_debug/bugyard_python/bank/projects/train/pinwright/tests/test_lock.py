import zlib

import pytest
from pinwright import Lock, LockError, Pin, Release, Version, resolve


def sealed(*lines):
    body = "\n".join(["pinwright-lock 1", *lines])
    return f"{body}\nseal {zlib.crc32(body.encode()):08x}\n"


@pytest.fixture
def lock(shelf):
    web = Release.of(
        "web", "1.2", ["zip"], features={"tls": ["ssl", "web(h2)"], "h2": []}, size=1500
    )
    return resolve(shelf(web, "zip 0.3", "ssl 2.0"), ["zip", "web(tls) @1.0"]).lock


def test_pin_fields(lock):
    assert lock.get("web") == Pin(
        "web", Version.parse("1.2"), "web-1.2", 1500, ("h2", "tls"), ("ssl", "zip")
    )


def test_unknown_pin(lock):
    assert lock.get("nope") is None


def test_dump_text(lock):
    assert lock.dump() == sealed(
        "want web(tls) @1.0",
        "want zip any",
        "pin ssl 2.0 ssl-2.0 0 - -",
        "pin web 1.2 web-1.2 1500 h2,tls ssl,zip",
        "pin zip 0.3 zip-0.3 0 - -",
    )


def test_round_trip(lock):
    assert Lock.parse(lock.dump()) == lock


def test_empty_lock_round_trip():
    assert Lock().dump() == sealed()
    assert Lock.parse(sealed()) == Lock()


def test_parse_reads_sizes_in_bytes():
    assert Lock.parse(sealed("pin a 1.0 d 77 - -")).pins == (
        Pin("a", Version.parse("1.0"), "d", 77, (), ()),
    )


def test_comments_and_line_endings_are_ignored(lock):
    assert Lock.parse("# generated\n\n" + lock.dump().replace("\n", " \r\n  ")) == lock


def test_empty_text_has_no_header():
    with pytest.raises(LockError, match=r"^missing header$"):
        Lock.parse("")


def test_other_format_has_no_header():
    with pytest.raises(LockError, match=r"^missing header$"):
        Lock.parse("pinwright-lock 2\nseal 0")


def test_edit_breaks_the_seal(lock):
    with pytest.raises(LockError, match=r"^broken seal$"):
        Lock.parse(lock.dump().replace("0.3", "0.4"))


def test_missing_seal():
    with pytest.raises(LockError, match=r"^broken seal$"):
        Lock.parse("pinwright-lock 1\n")


def test_unknown_keyword():
    with pytest.raises(LockError, match=r"^bad line: hold a$"):
        Lock.parse(sealed("hold a"))


def test_short_pin_line():
    with pytest.raises(LockError, match=r"^bad line: pin a 1\.0$"):
        Lock.parse(sealed("pin a 1.0"))


def test_malformed_want_line():
    with pytest.raises(LockError, match=r"^bad line: want a 1$"):
        Lock.parse(sealed("want a 1"))


def test_pinned_twice():
    with pytest.raises(LockError, match=r"^a is pinned twice$"):
        Lock.parse(sealed("pin a 1.0 d 0 - -", "pin a 2.0 e 0 - -"))


def test_want_without_pin():
    with pytest.raises(LockError, match=r"^a is not pinned$"):
        Lock.parse(sealed("want a any"))


def test_need_without_pin():
    with pytest.raises(LockError, match=r"^b is not pinned$"):
        Lock.parse(sealed("pin a 1.0 d 0 - b"))


def test_path_to_a_want(lock):
    assert (lock.path_to("zip"), lock.path_to("ssl")) == (("zip",), ("web", "ssl"))


def test_path_is_shortest_then_alphabetical(shelf):
    catalog = shelf("a 1.0: m", "m 1.0: z", "b 1.0: z", "c 1.0: z", "z 1.0")
    assert resolve(catalog, ["c", "b", "a"]).lock.path_to("z") == ("b", "z")


def test_no_path_in_a_cycle(shelf):
    assert resolve(shelf("a 1.0: b", "b 1.0: a"), ["a"]).lock.path_to("c") == ()
