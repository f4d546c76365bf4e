import pytest
from findwell import QueryError, SchemaError


def test_word_in_any_text_field(find):
    assert (find("red"), find("HENS"), find("farm")) == ("abc", "ab", "")


def test_word_in_one_field(find):
    assert (find("title:red"), find("body:red")) == ("a", "bc")


def test_field_applies_to_one_clause(find):
    assert find("title:red hunt") == "a"


def test_field_applies_to_a_group(find):
    assert find("title:(fox OR hen)") == "ab"


def test_inner_field_overrides(find):
    assert find("title:(hen OR body:wolf)") == "bc"


def test_and_is_implied(find):
    assert (find("red fox"), find("red AND fox"), find("red fox grey")) == ("ac", "ac", "c")


def test_or_chain(find):
    assert find("grey OR brown OR forest") == "bcd"


def test_or_binds_loosest(find):
    assert (find("forest OR red hen"), find("(forest OR red) hen")) == ("abd", "ab")


def test_lower_case_operators_are_words(find):
    assert find("grey or brown") == ""


def test_negation(find):
    assert (find("fox NOT red"), find("NOT fox"), find("NOT NOT fox")) == ("d", "b", "acd")


def test_not_binds_tightest(find):
    assert (find("NOT hen red"), find("NOT (hen red)")) == ("c", "cd")


def test_deleted_documents_match_nothing(library, find):
    library.delete("b")
    library.add("e", {})
    library.commit()
    assert (find("NOT fox"), find("bro*"), find("year:1995")) == ("e", "", "")


def test_everything(find):
    assert (find("*"), find(" * ")) == ("abcd", "abcd")


def test_empty_queries_match_nothing(find):
    assert [find(query) for query in ("", "  ", "the", '""', "NOT the", "the OR of")] == [""] * 6


def test_empty_parts_are_ignored(find):
    assert [find(query) for query in ("the wolf", "wolf NOT the", "wolf OR the", "the^2 wolf")] == [
        "c"
    ] * 4


def test_phrase_needs_order(find):
    assert (find('"red fox"'), find('"fox red"')) == ("ac", "")


def test_phrase_needs_adjacency(find):
    assert (find('"grey met"'), find('"grey wolf met"')) == ("", "c")


def test_phrase_counts_stop_words_in_documents(find):
    assert (find('"hunts hen"'), find('"hunts a hen"')) == ("", "a")


def test_phrase_counts_stop_words_in_queries(view):
    searcher = view(a="cup of tea", b="cup tea", c="cup with tea")
    assert list(searcher.keys('"cup of tea"')) == ["a", "c"]


def test_phrase_with_leading_stop_word(find):
    assert (find('"the grey wolf"'), find('"the wolf"')) == ("c", "c")


def test_slop_boundary(view):
    searcher = view(a="p q", b="p x q", c="p x x q", d="q p")
    assert [list(searcher.keys(f'"p q"~{n}')) for n in range(3)] == [
        ["a"],
        ["a", "b"],
        ["a", "b", "c"],
    ]


def test_slop_is_shared_by_all_gaps(view):
    searcher = view(a="p x q x r")
    assert (list(searcher.keys('"p q r"~1')), list(searcher.keys('"p q r"~2'))) == ([], ["a"])


def test_phrase_with_repeated_word(view):
    assert list(view(a="bye now", b="bye bye").keys('"bye bye"')) == ["b"]


def test_phrase_tries_later_starts(view):
    assert list(view(a="p x x p q x q").keys('"p q"')) == ["a"]


def test_hyphenated_word_is_a_phrase(view):
    assert list(view(a="ice cream", b="cream ice", c="ice cold cream").keys("ice-cream")) == ["a"]


def test_prefix(find):
    assert (find("fo*"), find("FORE*"), find("title:w*")) == ("acd", "d", "c")


def test_prefix_is_not_made_singular(view):
    assert list(view(a="newsletter", b="newt").keys("news*")) == ["a"]


def test_prefix_combines_with_words(view):
    searcher = view(a="x pear", b="x peach", c="x pear", d="x plum")
    assert list(searcher.keys("pea* x")) == ["a", "b", "c"]


def test_keywords_are_exact(find):
    assert (find("tags:wild"), find("tags:Wild"), find("tags:sci"), find('tags:"sci fi"')) == (
        "ac",
        "",
        "",
        "c",
    )


def test_keyword_prefix(find):
    assert (find("tags:sc*"), find("tags:SC*")) == ("c", "")


def test_exact_number(view):
    searcher = view(a={"year": -5}, b={"year": 0}, c={"year": 5})
    assert [list(searcher.keys(f"year:{n}")) for n in (-5, 0, 4)] == [["a"], ["b"], []]


def test_inclusive_range(find):
    assert (find("year:[1995 TO 2001]"), find("year:[1996 TO 2000]")) == ("ab", "")


def test_exclusive_lower_end(find):
    assert (find("year:{1995 TO 2010]"), find("year:{1994 TO 2010]")) == ("ac", "abc")


def test_exclusive_upper_end(find):
    assert (find("year:[1995 TO 2010}"), find("year:[1995 TO 2011}")) == ("ab", "abc")


def test_open_ranges(find):
    assert (find("year:[* TO 2001]"), find("year:[2001 TO *]"), find("year:{* TO *}")) == (
        "ab",
        "ac",
        "abc",
    )


def test_negative_range(view):
    assert list(view(a={"year": -9}, b={"year": -2}).keys("year:[* TO -3]")) == ["a"]


def test_range_needs_a_number_field(find):
    with pytest.raises(SchemaError):
        find("tags:[1 TO 2]")
    with pytest.raises(SchemaError):
        find("[1 TO 2]")


def test_unknown_field_in_query(find):
    with pytest.raises(SchemaError):
        find("colour:red")


def test_bad_numbers(find):
    with pytest.raises(QueryError, match=r"^not a number: 12x$"):
        find("year:12x")
    with pytest.raises(QueryError, match=r"^not a number: 19\*$"):
        find("year:19*")


def test_empty_prefix(find):
    with pytest.raises(QueryError, match=r"^a prefix must not be empty$"):
        find("fox *")


def test_query_ends_early(find):
    for query in ("(fox", "fox OR", "fox AND", "NOT", "title:"):
        with pytest.raises(QueryError, match=r"^unexpected end of query$"):
            find(query)


def test_unexpected_bracket(find):
    with pytest.raises(QueryError, match=r"^unexpected \) at 4$"):
        find("fox ) hen")


def test_unexpected_operator(find):
    with pytest.raises(QueryError, match=r"^unexpected OR at 8$"):
        find("fox AND OR hen")


def test_unexpected_character(find):
    with pytest.raises(QueryError, match=r"^unexpected ~ at 3$"):
        find("fox~")
