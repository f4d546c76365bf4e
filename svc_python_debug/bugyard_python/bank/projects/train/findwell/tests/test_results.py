import pytest
from findwell import Hit, Page, SchemaError


def order(page):
    return "".join(hit.key for hit in page)


def test_page_contents(view):
    assert view(a="tea").search("tea") == Page([Hit("a", 1.0, {"body": "tea"})], 1, None)


def test_default_limits(make):
    searcher = make({f"k{n}": {"body": f"w{n}", "tags": f"t{n}"} for n in range(11)}).searcher()
    page = searcher.search("*")
    assert (len(page.hits), page.total, page.next_offset) == (10, 11, 10)
    assert (len(searcher.facets("*", "tags")), len(searcher.complete("body", "w"))) == (10, 10)


def test_paging(library):
    page = library.searcher().search("*", limit=2, offset=1)
    assert (order(page), page.total, page.next_offset) == ("bc", 4, 3)


def test_last_page(library):
    page = library.searcher().search("*", limit=1, offset=3)
    assert (order(page), page.next_offset) == ("d", None)


def test_page_past_the_end(library):
    assert library.searcher().search("fox", offset=7) == Page([], 3, None)


def test_paging_validation(library):
    with pytest.raises(ValueError):
        library.searcher().search("*", limit=0)
    with pytest.raises(ValueError):
        library.searcher().search("*", offset=-1)


def test_sort_up(library):
    assert order(library.searcher().search("*", sort="year")) == "bacd"


def test_sort_down(library):
    assert order(library.searcher().search("*", sort="-year")) == "cabd"


def test_sort_ties_keep_rank_order(view):
    searcher = view(
        a={"body": "x", "year": 0}, b={"body": "x x", "year": 0}, c={"body": "x", "year": -1}
    )
    assert (
        order(searcher.search("x", sort="year")),
        order(searcher.search("x", sort="-year")),
    ) == ("cba", "bac")


def test_sorting_does_not_affect_the_next_search(library):
    library.searcher().search("fox", sort="-year")
    assert order(library.searcher().search("fox")) == "adc"


def test_sorting_does_not_affect_iteration(library):
    library.searcher().search("*", sort="year")
    assert list(library.searcher()) == ["a", "b", "c", "d"]


def test_sorting_does_not_affect_collapsing(view):
    searcher = view(a={"tags": "t", "year": 2}, b={"tags": "t", "year": 1})
    assert order(searcher.search("tags:t", sort="year", collapse="tags")) == "b"
    assert order(searcher.search("tags:t", collapse="tags")) == "a"


def test_collapse(library):
    page = library.searcher().search("*", collapse="tags")
    assert (order(page), page.total) == ("ad", 2)


def test_skipped_hits_do_not_claim_labels(view):
    searcher = view(a={"tags": "p"}, b={"tags": ["p", "q"]}, c={"tags": "q"}, d={}, e={})
    assert order(searcher.search("*", collapse="tags")) == "acde"


def test_operations_check_the_kind_of_field(library):
    searcher = library.searcher()
    with pytest.raises(SchemaError):
        searcher.search("*", sort="title")
    with pytest.raises(SchemaError):
        searcher.search("*", collapse="year")
    with pytest.raises(SchemaError):
        searcher.facets("*", "body")
    with pytest.raises(SchemaError):
        searcher.histogram("*", "tags", 1)
    with pytest.raises(SchemaError):
        searcher.complete("tags", "w")
    with pytest.raises(SchemaError):
        searcher.highlight("fox", "a", "year")


def test_get_hands_out_a_copy(view):
    searcher = view(a="tea")
    searcher.get("a").clear()
    assert searcher.get("a") == {"body": "tea"}


def test_hits_hand_out_copies(view):
    searcher = view(a="tea")
    searcher.search("tea").hits[0].fields["body"] = "changed"
    assert searcher.get("a") == {"body": "tea"}


def test_changing_a_hit_does_not_affect_facets(library):
    for hit in library.searcher().search("hen"):
        del hit.fields["tags"]
    assert library.searcher().facets("title:hen", "tags") == [("farm", 1)]


def test_changing_a_hit_does_not_affect_ranges(library, find):
    library.searcher().search("wolf").hits[0].fields["year"] = 1
    assert find("year:2010") == "c"


def test_facets_cover_the_matches(library):
    assert library.searcher().facets("fox", "tags") == [("wild", 2), ("farm", 1), ("sci fi", 1)]


def test_facet_limit(library):
    assert library.searcher().facets("*", "tags", limit=1) == [("farm", 2)]
    with pytest.raises(ValueError):
        library.searcher().facets("*", "tags", limit=0)


def test_histogram(library):
    assert library.searcher().histogram("*", "year", 10) == [(1990, 1), (2000, 1), (2010, 1)]


def test_histogram_rounds_down(view):
    searcher = view(a={"year": 4}, b={"year": -1}, c={"year": 0}, d={"year": 5})
    assert searcher.histogram("*", "year", 5) == [(-5, 1), (0, 2), (5, 1)]


def test_histogram_width(library):
    assert library.searcher().histogram("hen", "year", 1) == [(1995, 1), (2001, 1)]
    with pytest.raises(ValueError):
        library.searcher().histogram("*", "year", 0)


def test_complete(library):
    assert library.searcher().complete("body", "FO") == [("fox", 3), ("forest", 1)]


def test_complete_limit_and_ties(view):
    assert view(a="pear peach plum").complete("body", "p", limit=2) == [("peach", 1), ("pear", 1)]


def test_complete_skips_deleted_documents(library):
    library.delete("d")
    library.commit()
    assert library.searcher().complete("body", "f") == [("fox", 2)]
