import pytest
from findwell import (
    BM25,
    Frequency,
    Index,
    KeywordField,
    NeverMerge,
    NumberField,
    Schema,
    SmallestFirst,
    StorageError,
    TextField,
)


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.fixture
def reload(schema, tmp_path):
    def through_folder(index):
        index.save(tmp_path)
        return Index.load(tmp_path, schema, Frequency(), NeverMerge())

    return through_folder


def test_save_creates_the_folder(library, tmp_path):
    folder = tmp_path / "deep" / "down"
    assert library.save(str(folder)) == ["segment-1.json", "segment-2.json"]
    assert names(folder) == ["manifest.json", "segment-1.json", "segment-2.json"]


def test_results_survive(library, reload):
    loaded = reload(library)
    for query in ("*", '"red fox"', "tags:wild", "fo*", "hen year:[* TO 2005]"):
        assert loaded.searcher().search(query) == library.searcher().search(query)


def test_default_scorer_after_load(make, schema, tmp_path, scores):
    index = make({"a": "tea pot", "b": "tea"}, scorer=BM25())
    index.save(tmp_path)
    assert scores(Index.load(str(tmp_path), schema), "tea") == scores(index, "tea")


def test_policy_after_load(library, schema, tmp_path):
    library.save(tmp_path)
    loaded = Index.load(tmp_path, schema, policy=SmallestFirst(1))
    loaded.delete("a")
    assert (loaded.commit(), loaded.segments()) == (3, [(3, 3, 0)])


def test_empty_index_survives(make, reload):
    loaded = reload(make())
    assert (loaded.generation, loaded.segments(), len(loaded.searcher())) == (0, [], 0)


def test_pending_changes_are_not_saved(library, reload):
    library.delete("a")
    assert (len(reload(library).searcher()), library.pending) == (4, 1)


def test_deletions_survive(library, reload):
    library.delete("b")
    library.commit()
    assert reload(library).segments() == [(1, 1, 1), (2, 2, 0)]


def test_segment_numbers_carry_on(library, reload):
    library.delete_matching("wolf OR forest")
    library.commit()
    loaded = reload(library)
    loaded.add("e", {})
    loaded.commit()
    assert loaded.segments() == [(1, 2, 0), (3, 1, 0)]


def test_writing_order_carries_on(make, reload):
    index = make({"a": "x", "b": "x", "c": "x", "d": "x"})
    index.delete("a")
    index.delete("b")
    index.commit()
    index.compact()
    loaded = reload(index)
    loaded.add("e", {})
    loaded.commit()
    assert list(loaded.searcher()) == ["c", "d", "e"]


def test_ties_after_updates_and_loading(make, reload):
    index = make({"p": "tea"})
    for year in range(3):
        index.update("p", {"year": year})
        index.commit()
    loaded = reload(index)
    loaded.add("q", {"body": "tea"})
    loaded.commit()
    assert list(loaded.searcher().keys("tea")) == ["p", "q"]


def test_update_after_loading_moves_to_the_end(library, reload):
    library.delete_matching("hen")
    library.commit()
    loaded = reload(library)
    loaded.update("c", {})
    loaded.commit()
    assert list(loaded.searcher()) == ["d", "c"]


def test_second_save_writes_only_new_segments(library, tmp_path):
    library.save(tmp_path)
    library.update("a", {"year": 1})
    library.commit()
    assert library.save(tmp_path) == ["segment-3.json"]


def test_loaded_index_has_nothing_to_write(library, reload, tmp_path):
    assert reload(library).save(tmp_path) == []


def test_unneeded_segment_files_go(library, tmp_path):
    library.save(tmp_path)
    (tmp_path / "notes.json").write_text("{}")
    library.compact()
    library.save(tmp_path)
    assert names(tmp_path) == ["manifest.json", "notes.json", "segment-3.json"]


def test_saving_over_another_index(make, reload):
    reload(make({"a": "tea"}))
    assert list(reload(make({"b": "jam"})).searcher()) == ["b"]


def test_saving_repairs_a_changed_file(library, tmp_path):
    library.save(tmp_path)
    path = tmp_path / "segment-2.json"
    path.write_bytes(path.read_bytes()[::-1])
    assert library.save(tmp_path) == ["segment-2.json"]


def test_saving_a_rebuilt_index(make, reload):
    reload(make({"a": {"year": 1990}}))
    assert reload(make({"a": {"year": 1991}})).searcher().get("a") == {"year": 1991}


def test_missing_manifest(schema, tmp_path):
    with pytest.raises(StorageError, match=r"^missing manifest\.json$"):
        Index.load(tmp_path, schema)


def test_damaged_manifest(schema, tmp_path):
    (tmp_path / "manifest.json").write_text("{")
    with pytest.raises(StorageError, match=r"^damaged manifest\.json$"):
        Index.load(tmp_path, schema)


def test_missing_segment(library, schema, tmp_path):
    library.save(tmp_path)
    (tmp_path / "segment-2.json").unlink()
    with pytest.raises(StorageError, match=r"^missing segment-2\.json$"):
        Index.load(tmp_path, schema)


def test_damaged_segment(library, schema, tmp_path):
    library.save(tmp_path)
    path = tmp_path / "segment-1.json"
    path.write_bytes(path.read_bytes() + b" ")
    with pytest.raises(StorageError, match=r"^damaged segment-1\.json$"):
        Index.load(tmp_path, schema)


def test_other_schema(tmp_path):
    Index(Schema(x=TextField())).save(tmp_path)
    for other in (Schema(y=TextField()), Schema(x=KeywordField()), Schema(x=NumberField())):
        with pytest.raises(StorageError, match=r"^the schema does not match$"):
            Index.load(tmp_path, other)
