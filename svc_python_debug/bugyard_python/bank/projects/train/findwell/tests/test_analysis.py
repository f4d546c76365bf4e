from findwell import (
    Analyser,
    Fold,
    Index,
    PatternTokenizer,
    Schema,
    Singular,
    StopWords,
    Synonyms,
    TextField,
    Token,
    english,
)


def terms(analyser, text):
    return [token.text for token in analyser.tokens(text)]


def test_tokens_have_positions_and_offsets():
    assert list(Analyser().tokens("Hi, you 2")) == [
        Token("Hi", 0, 0, 2),
        Token("you", 1, 4, 7),
        Token("2", 2, 8, 9),
    ]


def test_only_inner_apostrophes_stay():
    assert terms(Analyser(), "'tis o'clock snake_case") == ["tis", "o'clock", "snake", "case"]


def test_custom_pattern():
    assert terms(Analyser(tokenizer=PatternTokenizer(r"[^,]+")), "a b,c") == ["a b", "c"]


def test_fold_removes_case_and_accents():
    assert terms(Analyser(Fold()), "Café NAÏVE") == ["cafe", "naive"]


def test_fold_keeps_offsets():
    assert list(Analyser(Fold()).tokens("Maß x")) == [Token("mass", 0, 0, 3), Token("x", 1, 4, 5)]


def test_default_stop_words():
    assert terms(Analyser(StopWords()), "a an and in of on the to it") == ["it"]


def test_stop_words_leave_gaps():
    assert [t.position for t in english().tokens("The lord of the rings")] == [1, 4]


def test_custom_stop_words():
    assert list(Analyser(StopWords(["um"])).tokens("um the")) == [Token("the", 1, 3, 6)]


def test_singular_plain_endings():
    assert terms(Analyser(Singular()), "cats ponies horses tree") == [
        "cat",
        "pony",
        "horse",
        "tree",
    ]


def test_singular_es_endings():
    assert terms(Analyser(Singular()), "classes boxes arches dishes") == [
        "class",
        "box",
        "arch",
        "dish",
    ]


def test_singular_exceptions():
    assert terms(Analyser(Singular()), "gas glass virus") == ["gas", "glass", "virus"]


def test_singular_possessives():
    assert terms(Analyser(Singular()), "dog's boss's gas's") == ["dog", "boss", "gas"]


def test_synonyms_replace_once():
    assert terms(Analyser(Synonyms({"auto": "car", "car": "van"})), "auto car bus") == [
        "car",
        "van",
        "bus",
    ]


def test_synonyms_copy_their_mapping():
    mapping = {"tv": "television"}
    analyser = Analyser(Synonyms(mapping))
    mapping.clear()
    assert terms(analyser, "tv") == ["television"]


def test_filters_run_in_order():
    assert terms(Analyser(StopWords(), Fold()), "The the") == ["the"]
    assert terms(english(), "The CATS") == ["cat"]


def test_normalise_only_folds():
    assert english().normalise("CAFÉS") == "cafes"
    assert Analyser(Singular()).normalise("Cats") == "Cats"


def test_field_uses_its_analyser_for_documents_and_queries():
    index = Index(Schema(body=TextField(Analyser(Fold(), Synonyms({"auto": "car"})))))
    index.add_all([("a", {"body": "Auto"}), ("b", {"body": "car"}), ("c", {"body": "cars"})])
    index.commit()
    assert list(index.searcher().keys("AUTO")) == ["a", "b"]
