import pytest
from pinwright import CachedSource, Catalog, CatalogError, Layered, Release, Requirement


def listed(source, name):
    return [str(r.version) + "*" * r.withdrawn for r in source.releases(name)]


class Counting:
    def __init__(self):
        self.revision = 0
        self.asked = []

    def releases(self, name):
        self.asked.append(name)
        return ()


def test_release_defaults():
    got = Release.of("Web_Kit", "1.2.0")
    assert (str(got), got.size, got.digest, got.withdrawn) == (
        "web-kit 1.2",
        0,
        "web-kit-1.2",
        False,
    )


def test_release_fields():
    got = Release.of("a", "1.0", ["b"], clashes=["c <2.0"], size=7, digest="abc")
    assert (got.needs, got.clashes) == ((Requirement.parse("b"),), (Requirement.parse("c <2.0"),))
    assert (got.size, got.digest) == (7, "abc")


def test_negative_size():
    with pytest.raises(CatalogError):
        Release.of("a", "1.0", size=-1)


def test_digest_is_one_word():
    with pytest.raises(CatalogError):
        Release.of("a", "1.0", digest="a b")
    with pytest.raises(CatalogError):
        Release.of("a", "1.0", digest="")


def test_releases_oldest_first(shelf):
    assert listed(shelf("a 1.10", "a 1.2", "b 1.0", "a 1.9"), "a") == ["1.2", "1.9", "1.10"]


def test_lookup_by_any_spelling(shelf):
    assert listed(shelf("web-kit 1.0"), "Web_Kit") == ["1.0"]


def test_unknown_package_has_no_releases():
    assert (Catalog().releases("a"), Catalog().revision) == ((), 0)


def test_publish_twice(shelf):
    with pytest.raises(CatalogError):
        shelf("a 1.0", "a 1.0.0")


def test_withdrawn_version_stays_taken(shelf):
    catalog = shelf("a 1.0")
    catalog.withdraw("a", "1.0")
    with pytest.raises(CatalogError):
        catalog.publish(Release.of("a", "1.0"))


def test_withdraw_and_reinstate(shelf):
    catalog = shelf("a 1.0", "a 1.1")
    catalog.withdraw("A", "1.1")
    assert listed(catalog, "a") == ["1.0", "1.1*"]
    catalog.reinstate("a", "1.1.0")
    assert listed(catalog, "a") == ["1.0", "1.1"]


def test_withdraw_unpublished(shelf):
    with pytest.raises(CatalogError):
        shelf("a 1.0").withdraw("a", "1.1")


def test_reinstate_unpublished():
    with pytest.raises(CatalogError):
        Catalog().reinstate("a", "1.0")


def test_publishing_counts_revisions(shelf):
    assert shelf("a 1.0", "a 1.1", "b 1.0").revision == 3


def test_withdrawing_counts_revisions(shelf):
    catalog = shelf("a 1.0")
    catalog.withdraw("a", "1.0")
    catalog.reinstate("a", "1.0")
    assert catalog.revision == 3


def test_first_layer_owns_a_package(shelf):
    source = Layered(shelf("a 1.0"), shelf("a 9.0", "b 2.0"))
    assert [listed(source, name) for name in "abc"] == [["1.0"], ["2.0"], []]


def test_withdrawn_release_still_shadows(shelf):
    private = shelf("a 1.0")
    private.withdraw("a", "1.0")
    assert listed(Layered(private, shelf("a 2.0")), "a") == ["1.0*"]


def test_layered_revision_grows_with_any_layer(shelf):
    small = Catalog()
    source = Layered(small, shelf("a 1.0", "a 2.0"))
    before = source.revision
    small.publish(Release.of("b", "1.0"))
    assert (source.revision > before) is True


def test_cache_asks_once_per_name():
    inner = Counting()
    cached = CachedSource(inner)
    assert [cached.releases(name) for name in "abab"] == [()] * 4
    assert inner.asked == ["a", "b"]


def test_cache_asks_once_per_revision():
    inner = Counting()
    cached = CachedSource(inner)
    cached.releases("a")
    inner.revision = 5
    cached.releases("a")
    cached.releases("a")
    assert (inner.asked, cached.revision) == (["a", "a"], 5)


def test_cache_sees_withdrawal(shelf):
    catalog = shelf("a 1.0")
    cached = CachedSource(catalog)
    assert listed(cached, "a") == ["1.0"]
    catalog.withdraw("a", "1.0")
    assert listed(cached, "a") == ["1.0*"]


def test_cache_sees_change_in_a_small_layer(shelf):
    small = shelf("p 1.0")
    cached = CachedSource(Layered(shelf("a 1.0", "b 1.0", "c 1.0"), small))
    assert listed(cached, "p") == ["1.0"]
    small.publish(Release.of("p", "1.1"))
    assert listed(cached, "p") == ["1.0", "1.1"]
