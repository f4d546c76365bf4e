import pytest
from findwell import Html, MissingKeyError


def test_marks_every_occurrence(view):
    assert view(a="Tea, more tea!").highlight("tea", "a", "body") == "[Tea], more [tea]!"


def test_marks_cover_plurals(view):
    assert view(a="two ponies ran").highlight("pony", "a", "body") == "two [ponies] ran"


def test_marks_cover_folded_words(view):
    assert view(a="Die Straße, bitte").highlight("strasse", "a", "body") == "Die [Straße], bitte"


def test_marks_for_prefixes(view):
    assert view(a="tear a team hat").highlight("tea*", "a", "body") == "[tear] a [team] hat"


def test_marks_only_whole_phrases(view):
    assert (
        view(a="red, a red fox, a fox").highlight('"red fox"', "a", "body")
        == "red, a [red fox], a fox"
    )


def test_marks_for_sloppy_phrases(view):
    assert view(a="red old fox").highlight('"red fox"~1', "a", "body") == "[red] old [fox]"


def test_marks_respect_stop_word_gaps(view):
    assert (
        view(a="cup tea; cup of tea").highlight('"cup of tea"', "a", "body")
        == "cup tea; [cup] of [tea]"
    )


def test_neighbouring_marks_join(view):
    assert view(a="x p  q, r").highlight("r q p", "a", "body") == "x [p  q], [r]"


def test_word_matched_twice_is_marked_once(view):
    assert view(a="hot tea").highlight("tea te*", "a", "body") == "hot [tea]"


def test_negated_words_are_not_marked(view):
    assert view(a="tea or milk").highlight("tea^2 NOT milk", "a", "body") == "[tea] or milk"


def test_other_fields_are_not_marked(view):
    assert view(a="red fox").highlight('title:(red fo* "red fox")', "a", "body") == "red fox"


def test_highlight_of_absent_field(view):
    assert view(a="tea").highlight("tea", "a", "title") == ""
    with pytest.raises(MissingKeyError):
        view(a="tea").highlight("tea", "z", "body")


def test_html_escapes(view):
    assert (
        view(a="<o'clock> & x").highlight("o'clock", "a", "body", Html())
        == "&lt;<mark>o&#x27;clock</mark>&gt; &amp; x"
    )


def test_snippet_default_context(view):
    assert view(a="1 2 3 tea 4 5 6").snippets("tea", "a", "body") == ["2 3 [tea] 4 5"]


def test_snippets_at_the_edges(view):
    assert view(a="tea 1 2 3 4 5 tea").snippets("tea", "a", "body") == ["[tea] 1 2", "4 5 [tea]"]


def test_snippets_sharing_a_word_join(view):
    assert view(a="0 1 tea 2 tea 3 4").snippets("tea", "a", "body", 1) == ["1 [tea] 2 [tea] 3"]


def test_touching_snippets_stay_apart(view):
    assert view(a="tea 1 2 tea").snippets("tea", "a", "body", 1) == ["[tea] 1", "2 [tea]"]


def test_snippet_without_context(view):
    assert view(a="x (hot tea), y").snippets("hot tea", "a", "body", 0) == ["([hot tea]),"]


def test_snippet_with_formatter(view):
    assert view(a="my cat's toy").snippets("cat", "a", "body", 1, Html("b")) == [
        "my <b>cat&#x27;s</b> toy"
    ]


def test_no_snippets_without_marks(view):
    assert view(a="tea").snippets("milk", "a", "body") == []
    with pytest.raises(ValueError):
        view(a="tea").snippets("tea", "a", "body", -1)
