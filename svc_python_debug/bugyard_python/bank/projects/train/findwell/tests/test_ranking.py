import pytest
from findwell import BM25, Frequency, Index, Schema, Scorer, TermStats, TextField


class Recorder(Scorer):
    def __init__(self):
        self.seen = set()

    def score(self, frequency, length, stats):
        self.seen.add((frequency, length, stats))
        return 1.0


def test_frequency_and_field_boost(library, scores):
    assert scores(library, "fox") == [("a", 3), ("d", 3), ("c", 1)]


def test_fields_add_up(library, scores):
    assert scores(library, "hen") == [("b", 4), ("a", 1)]


def test_fractional_field_boost(scores):
    index = Index(Schema(note=TextField(boost=0.5)), Frequency())
    index.add("a", {"note": "x x x"})
    index.commit()
    assert scores(index, "x") == [("a", 1.5)]


def test_and_and_or_add_up(library, scores):
    assert scores(library, "red fox") == [("a", 5), ("c", 2)]
    assert scores(library, "brown OR body:hen") == [("b", 3), ("a", 1)]


def test_query_boost(library, scores):
    assert scores(library, "forest OR wolf^2.5") == [("c", 2.5), ("d", 1)]


def test_group_boost(library, scores):
    assert scores(library, "(grey wolf)^3") == [("c", 6)]


def test_phrase_score_counts_occurrences(make, scores):
    assert scores(make({"a": "p q p", "b": "p q x p q"}), '"p q"') == [("b", 4), ("a", 2)]


def test_phrase_score_has_the_field_boost(library, scores):
    assert scores(library, '"red fox"') == [("a", 4), ("c", 2)]


def test_phrase_and_words_weigh_the_same(make, scores):
    index = make({"a": {"title": "one two three"}})
    assert scores(index, '"one two three"') == scores(index, "one two three") == [("a", 6)]


def test_title_phrase_against_repeated_body_phrase(make):
    index = make({"t": {"title": "hot tea"}, "b": "hot tea hot tea hot tea"})
    assert list(index.searcher().keys('"hot tea"')) == ["b", "t"]


def test_title_phrase_outranks_body_phrase(make):
    index = make({"b": "old oak", "t": {"title": "old oak"}})
    assert list(index.searcher().keys('"old oak"')) == ["t", "b"]


def test_prefix_scores_the_boost_once(library, scores):
    assert scores(library, "fo*") == [("a", 3), ("c", 1), ("d", 1)]


def test_filters_score_nothing(library, scores):
    for query in ("tags:farm", "tags:fa*", "year:[* TO 2001]", "NOT (wolf OR forest)"):
        assert scores(library, query) == [("a", 0), ("b", 0)]


def test_everything_scores_nothing(make, scores):
    assert scores(make({"b": "x", "a": "y"}), "*") == [("b", 0), ("a", 0)]


def test_ties_are_judged_after_rounding(make, scores):
    assert scores(make({"a": "p", "b": "q"}), "p^1.23451 OR q^1.23454") == [
        ("a", 1.2345),
        ("b", 1.2345),
    ]


def test_bm25_formula():
    assert round(BM25().score(2, 6, TermStats(9, 2, 4.0)), 4) == 1.6711


def test_bm25_parameters():
    assert round(BM25(2, 1).score(1, 8, TermStats(9, 2, 4.0)), 4) == 0.8318
    assert round(BM25(0, 0).score(5, 8, TermStats(9, 2, 4.0)), 4) == 1.3863


def test_bm25_validation():
    for k1, b in ((-0.1, 0.5), (1, -0.1), (1, 1.1)):
        with pytest.raises(ValueError):
            BM25(k1, b)


def test_bm25_is_the_default(schema, scores):
    index = Index(schema)
    index.add_all([("a", {"body": "tea milk sugar"}), ("b", {"body": "tea"})])
    index.commit()
    assert scores(index, "tea") == [("b", 0.2292), ("a", 0.1514)]


def test_statistics_span_segments(make):
    recorder = Recorder()
    index = make({"a": "tea the tea pot"}, {"b": "cup", "c": "the", "d": {}}, scorer=recorder)
    index.searcher().search("tea")
    assert recorder.seen == {(2, 3, TermStats(documents=4, containing=1, average_length=2.0))}


def test_statistics_leave_out_old_versions(make):
    recorder = Recorder()
    index = make({"a": "tea x x x x", "b": "tea"}, scorer=recorder)
    index.update("a", {"body": "p q r"})
    index.commit()
    index.searcher().search("tea")
    assert recorder.seen == {(1, 1, (2, 1, 2.0))}


def test_deleted_documents_do_not_affect_scores(make, scores):
    index = make({"a": "tea", "b": "tea pot lid", "c": "cup"}, scorer=BM25())
    index.delete("b")
    index.commit()
    assert scores(index, "tea") == [("a", 0.6931)]


def test_scores_do_not_depend_on_history(make, scores):
    index = make({"a": "owl", "b": "elk"}, {"c": "owl elk", "d": "yak"}, scorer=BM25())
    index.update("d", {"body": "owl owl"})
    index.commit()
    fresh = make({"a": "owl", "b": "elk", "c": "owl elk", "d": "owl owl"}, scorer=BM25())
    assert scores(index, "owl OR elk") == scores(fresh, "owl OR elk")


def test_statistics_are_per_field(make):
    recorder = Recorder()
    index = make({"a": {"title": "tea", "body": "tea pot"}, "b": "tea cup"}, scorer=recorder)
    index.searcher().search("tea")
    assert recorder.seen == {(1, 1, (2, 1, 1.0)), (1, 2, (2, 2, 2.0))}


def test_earlier_queries_do_not_affect_scores(make, scores):
    index = make({"a": {"title": "owl", "body": "owl"}, "b": "owl"}, scorer=BM25())
    scores(index, "body:owl")
    assert scores(index, "title:owl") == [("a", 1.3863)]


def test_labels_do_not_affect_text_scores(make, scores):
    index = make(
        {"a": {"tags": "jam", "body": "jam"}, "b": {"tags": "jam"}, "c": {"tags": "jam"}},
        scorer=BM25(),
    )
    assert scores(index, "tags:jam jam") == [("a", 0.9808)]
