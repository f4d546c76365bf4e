import pytest
from findwell import (
    DuplicateKeyError,
    FindwellError,
    MissingKeyError,
    QueryError,
    Schema,
    SchemaError,
    StorageError,
    TextField,
)


def test_schema_needs_a_field():
    with pytest.raises(SchemaError):
        Schema()


def test_boost_must_be_positive():
    with pytest.raises(ValueError):
        TextField(boost=0)
    with pytest.raises(ValueError):
        TextField(boost=-1)


def test_unknown_field_in_document(make):
    with pytest.raises(SchemaError):
        make().add("a", {"colour": "red"})


def test_text_must_be_a_string(make):
    with pytest.raises(SchemaError):
        make().add("a", {"body": 3})


def test_number_must_be_an_int(make):
    for value in ("3", 3.0, True):
        with pytest.raises(SchemaError):
            make().add("a", {"year": value})


def test_labels_must_be_non_empty_strings(make):
    for value in ("", 3, ["ok", ""], ["ok", 3]):
        with pytest.raises(SchemaError):
            make().add("a", {"tags": value})


def test_labels_are_stored_as_tuples(view):
    searcher = view(a={"tags": ["z", "b", "z"]}, b={"tags": "one"}, c={"tags": ("p", "q")})
    assert [searcher.get(key)["tags"] for key in "abc"] == [("z", "b"), ("one",), ("p", "q")]


def test_empty_values_are_stored(view):
    assert view(a={"body": "", "tags": [], "year": 0}).get("a") == {
        "body": "",
        "tags": (),
        "year": 0,
    }


def test_errors_share_a_base():
    for error in (SchemaError, DuplicateKeyError, MissingKeyError, QueryError, StorageError):
        assert issubclass(error, FindwellError) is True


def test_changes_wait_for_commit(make):
    index = make()
    index.add("a", {"body": "x"})
    assert (index.pending, len(index.searcher()), index.generation) == (1, 0, 0)
    assert index.commit() == 1
    assert (index.pending, len(index.searcher()), index.generation) == (0, 1, 1)


def test_empty_commit_changes_nothing(library):
    searcher = library.searcher()
    assert library.commit() == 2
    assert library.searcher() is searcher


def test_duplicate_of_committed_key(library):
    with pytest.raises(DuplicateKeyError):
        library.add("a", {})


def test_duplicate_of_pending_key(make):
    index = make()
    index.add("a", {})
    with pytest.raises(DuplicateKeyError):
        index.add("a", {"body": "x"})


def test_batch_with_repeated_key_adds_nothing(make):
    index = make()
    with pytest.raises(DuplicateKeyError):
        index.add_all([("a", {}), ("b", {}), ("a", {})])
    assert index.pending == 0


def test_batch_with_bad_value_can_be_retried(make):
    index = make()
    with pytest.raises(SchemaError):
        index.add_all([("p", {"year": 1}), ("q", {"year": "2"})])
    index.add_all([("p", {"year": 1}), ("q", {"year": 2})])
    index.commit()
    assert list(index.searcher()) == ["p", "q"]


def test_failed_batch_is_not_committed(library):
    with pytest.raises(DuplicateKeyError):
        library.add_all([("e", {"body": "owl"}), ("c", {})])
    assert library.commit() == 2
    assert list(library.searcher().keys("owl")) == []


def test_update_keeps_other_fields(library):
    library.update("b", {"year": 0, "body": None})
    library.commit()
    assert library.searcher().get("b") == {"title": "Hens", "tags": ("farm",), "year": 0}


def test_update_replaces_terms(library, find):
    library.update("c", {"body": "an owl"})
    library.commit()
    assert (find("grey"), find("owl"), find("title:wolves")) == ("", "c", "c")


def test_updates_build_on_each_other(make):
    index = make({"a": "x"})
    index.update("a", {"year": 1})
    index.update("a", {"title": "t"})
    assert index.pending == 1
    index.commit()
    assert index.searcher().get("a") == {"body": "x", "year": 1, "title": "t"}


def test_bad_update_changes_nothing(library):
    with pytest.raises(SchemaError):
        library.update("a", {"year": "soon"})
    assert library.pending == 0


def test_missing_keys(library):
    with pytest.raises(MissingKeyError):
        library.update("z", {})
    with pytest.raises(MissingKeyError):
        library.delete("z")
    with pytest.raises(MissingKeyError):
        library.searcher().get("z")


def test_deleting_twice(library):
    library.delete("a")
    with pytest.raises(MissingKeyError):
        library.delete("a")


def test_delete_shows_after_commit(library, find):
    library.delete("a")
    assert find("fox") == "acd"
    library.commit()
    assert find("fox") == "cd"


def test_delete_changes_length_and_membership(make):
    index = make({"p": "x", "q": "y"})
    index.delete("q")
    index.commit()
    searcher = index.searcher()
    assert (len(searcher), "p" in searcher, "q" in searcher) == (1, True, False)


def test_deleting_an_uncommitted_document(make):
    index = make()
    index.add("a", {})
    index.delete("a")
    assert (index.pending, index.commit()) == (0, 0)


def test_key_is_free_after_pending_delete(make):
    index = make({"a": "old"})
    index.delete("a")
    index.add("a", {"year": 4})
    index.commit()
    assert index.searcher().get("a") == {"year": 4}


def test_key_is_free_after_committed_delete(make):
    index = make({"a": "old", "b": "other"})
    index.delete("a")
    index.commit()
    index.add("a", {"body": "new"})
    index.commit()
    assert list(index.searcher()) == ["b", "a"]


def test_delete_matching(library, find):
    assert library.delete_matching("tags:wild") == 2
    library.commit()
    assert find("*") == "bd"


def test_delete_matching_spares_pending_changes(library, find):
    library.update("a", {"year": 1})
    library.delete("c")
    library.add("e", {"body": "fox"})
    assert library.delete_matching("fox") == 1
    library.commit()
    assert find("*") == "abe"


def test_rollback(library):
    library.delete("a")
    library.add("e", {})
    library.rollback()
    assert (library.pending, library.commit(), len(library.searcher())) == (0, 2, 4)


def test_update_moves_to_the_end(library):
    library.update("a", {})
    library.commit()
    assert list(library.searcher()) == ["b", "c", "d", "a"]


def test_update_moves_within_a_commit(make):
    index = make()
    index.add_all([("a", {}), ("b", {})])
    index.update("a", {"year": 1})
    index.commit()
    assert list(index.searcher()) == ["b", "a"]


def test_latest_update_breaks_ties(make):
    index = make({"x": "tea", "y": "tea", "z": "tea"})
    for key in "xyx":
        index.update(key, {"year": 7})
    index.commit()
    assert list(index.searcher().keys("tea")) == ["z", "y", "x"]


def test_added_again_counts_from_the_add(library):
    library.delete("b")
    library.add("e", {})
    library.add("b", {})
    library.commit()
    assert list(library.searcher()) == ["a", "c", "d", "e", "b"]


def test_old_searcher_keeps_deleted_documents(library):
    old = library.searcher()
    library.delete("c")
    library.commit()
    assert list(old.keys("wolf")) == ["c"]


def test_old_searcher_keeps_old_versions(make):
    index = make({"a": "tea", "b": "milk"})
    old = index.searcher()
    index.update("a", {"body": "coffee"})
    index.commit()
    assert (list(old.keys("tea")), list(old.keys("coffee"))) == (["a"], [])


def test_old_searcher_keeps_its_facets(library):
    old = library.searcher()
    library.delete_matching("year:1995")
    library.commit()
    library.compact()
    assert old.facets("*", "tags") == [("farm", 2), ("wild", 2), ("sci fi", 1)]
