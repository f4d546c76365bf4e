import pytest
from findwell import Index, SegmentInfo, SmallestFirst


def batches(*sizes):
    return [{f"{n}.{i}": "x" for i in range(size)} for n, size in enumerate(sizes)]


def remove(index, *keys):
    for key in keys:
        index.delete(key)
    index.commit()


def test_each_commit_makes_a_segment(library):
    assert library.segments() == [SegmentInfo(number=1, live=2, deleted=0), SegmentInfo(2, 2, 0)]


def test_deletes_accumulate(make):
    index = make(*batches(3))
    remove(index, "0.0")
    remove(index, "0.2")
    assert index.segments() == [(1, 1, 2)]


def test_empty_segments_are_dropped(library):
    remove(library, "c", "d")
    library.add("e", {})
    library.commit()
    assert library.segments() == [(1, 2, 0), (3, 1, 0)]


def test_default_policy_allows_four_segments(schema):
    index = Index(schema)
    counts = []
    for key in "abcde":
        index.add(key, {})
        index.commit()
        counts.append(len(index.segments()))
    assert counts == [1, 2, 3, 4, 4]
    assert index.segments() == [(3, 1, 0), (4, 1, 0), (5, 1, 0), (6, 2, 0)]


def test_smallest_two_are_merged(make):
    assert make(*batches(1, 3, 2), policy=SmallestFirst(2)).segments() == [(2, 3, 0), (4, 3, 0)]


def test_one_segment_policy(make):
    assert make(*batches(1, 1, 1), policy=SmallestFirst(1)).segments() == [(5, 3, 0)]


def test_policy_looks_at_live_documents():
    infos = [SegmentInfo(1, 3, 0), SegmentInfo(2, 2, 9), SegmentInfo(3, 1, 0)]
    assert sorted(SmallestFirst(2).choose(infos)) == [2, 3]


def test_half_wasted_is_tolerated(make):
    index = make(*batches(4), policy=SmallestFirst())
    remove(index, "0.0", "0.1")
    assert index.segments() == [(1, 2, 2)]
    remove(index, "0.2")
    assert index.segments() == [(2, 1, 0)]


def test_policy_is_asked_until_it_is_done(make):
    index = make(*batches(3, 4), policy=SmallestFirst(max_waste=0))
    remove(index, "0.0", "1.0")
    assert index.segments() == [(3, 2, 0), (4, 3, 0)]


def test_full_waste_allowed():
    assert SmallestFirst(max_waste=1).choose([SegmentInfo(1, 1, 99)]) == []


def test_policy_validation():
    with pytest.raises(ValueError):
        SmallestFirst(0)
    with pytest.raises(ValueError):
        SmallestFirst(max_waste=-0.1)
    with pytest.raises(ValueError):
        SmallestFirst(max_waste=1.1)


def test_compact_joins_segments(library):
    library.compact()
    assert (library.segments(), library.generation) == ([(3, 4, 0)], 2)


def test_compact_purges_a_single_segment(make):
    index = make(*batches(2))
    remove(index, "0.0")
    index.compact()
    assert index.segments() == [(2, 1, 0)]


def test_compact_leaves_tidy_indexes(make):
    empty, tidy = make(), make(*batches(2))
    empty.compact()
    tidy.compact()
    assert (empty.segments(), tidy.segments()) == ([], [(1, 2, 0)])


def test_terms_follow_their_documents_in_a_merge(make):
    index = make({"a": "ant", "b": "bee", "c": "cow"}, {"d": "dog", "e": "eel"})
    remove(index, "a")
    index.compact()
    assert [list(index.searcher().keys(word)) for word in ("ant", "bee", "cow", "dog")] == [
        [],
        ["b"],
        ["c"],
        ["d"],
    ]


def test_phrases_survive_a_merge(library, find):
    remove(library, "a")
    library.compact()
    assert (find('"brown hen"'), find('"red fox"')) == ("b", "c")


def test_updates_survive_automatic_merges(make):
    index = make({"a": "ant", "b": "bee"}, policy=SmallestFirst(1))
    index.update("a", {"body": "asp"})
    index.commit()
    assert (list(index.searcher().keys("bee")), list(index.searcher().keys("asp"))) == (
        ["b"],
        ["a"],
    )


def test_writing_order_survives_merges(make):
    index = make({"z": "x"}, {"m": "x", "n": "x"}, {"a": "x"}, policy=SmallestFirst(2))
    assert list(index.searcher()) == ["z", "m", "n", "a"]
