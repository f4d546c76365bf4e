import pytest
from pagewright import (
    Break,
    Geo,
    Head,
    Hist,
    Items,
    Para,
    Pre,
    RefError,
    Toc,
    commit,
    delete,
    insert,
    layout,
    learn,
    move,
    plain,
    redo,
    replace,
    reshape,
    undo,
    where,
)


def bodies(doc):
    return ["/".join(map(plain, p.body)) for p in doc.pages]


def notes(doc):
    return ["/".join(map(plain, p.notes)) for p in doc.pages]


def paras(letters, height=40):
    return layout(map(Para, letters), Geo(12, height, 0))


def text(doc):
    return "".join(b.text for b in doc.blocks)


def test_layout_marks_everything():
    doc = paras("abc", 2)
    assert (doc.reflowed, doc.dirty, doc.blocks) == (
        (0, 1, 2),
        (0, 1),
        (Para("a"), Para("b"), Para("c")),
    )


def test_insert_reflows_only_the_new():
    doc = insert(paras("ab"), 1, Para("x"), Para("y"))
    assert (bodies(doc), doc.reflowed) == (["a/x/y/b"], (1, 2))


def test_insert_at_both_ends():
    assert text(insert(insert(paras("m"), 1, Para("z")), 0, Para("a"))) == "amz"


def test_delete_one_or_several():
    assert [text(delete(paras("abc"), *args)) for args in [(1,), (1, 2), (0, 3), (2, 0)]] == [
        "ac",
        "a",
        "",
        "abc",
    ]


def test_replace_dirties_one_page():
    doc = replace(paras("abcde", 2), 2, Para("x"))
    assert (text(doc), doc.dirty, doc.reflowed) == ("abxde", (1,), (2,))


def test_move_both_ways():
    assert (text(move(paras("abc"), 0, 2)), text(move(paras("abc"), 2, 0))) == ("bca", "cab")


def test_move_reuses_lines():
    doc = move(paras("abcd", 2), 2, 3)
    assert (doc.reflowed, doc.dirty) == ((), (1,))


def test_arguments_out_of_range():
    doc = paras("ab")
    with pytest.raises(IndexError):
        insert(doc, 3, Para("x"))
    with pytest.raises(IndexError):
        insert(doc, -1, Para("x"))
    with pytest.raises(IndexError):
        replace(doc, 2, Para("x"))
    with pytest.raises(IndexError):
        delete(paras("abc"), 2, 2)
    with pytest.raises(IndexError):
        delete(paras("abc"), 1, -1)
    with pytest.raises(IndexError):
        move(paras("ab"), 0, 2)
    with pytest.raises(IndexError):
        move(paras("ab"), -1, 0)


def test_edits_are_checked():
    with pytest.raises(ValueError):
        insert(paras("a"), 0, Head("x", 7))
    with pytest.raises(ValueError):
        reshape(paras("a"), Geo(height=-2))


def test_pages_gained_and_lost():
    assert insert(paras("ab", 2), 2, Para("c")).dirty == (1,)
    assert delete(paras("abc", 2), 2).dirty == ()


def test_copy_of_a_block_is_reused():
    assert insert(paras("ab"), 0, Para("b")).reflowed == ()


def test_deleted_block_is_forgotten():
    assert insert(delete(paras("ab"), 1), 1, Para("b")).reflowed == (1,)


def test_same_edit_twice_from_one_document():
    doc = paras("ab")
    assert [replace(doc, 0, Para("x")).reflowed for _ in range(2)] == [(0,), (0,)]


def test_new_heading_renumbers():
    doc = insert(
        layout([Head("B", label="b"), Para("x"), Para("{ref:b}")], Geo(gap=0)), 0, Head("A")
    )
    assert (bodies(doc), doc.reflowed) == (["1 A/===/2 B/===/x/2"], (0, 1, 3))


def test_new_note_renumbers():
    doc = insert(layout([Para("x"), Para("b{note:q}")]), 0, Para("a{note:p}"))
    assert (notes(doc), doc.reflowed) == (["[1] p/[2] q"], (0, 2))


def test_deleted_note_renumbers():
    doc = delete(layout([Para("a{note:p}"), Items(("b{note:q}",)), Head("H")]), 0)
    assert (notes(doc), doc.reflowed) == (["[1] q"], (0,))


def test_moved_target_updates_a_note():
    doc = insert(layout([Para("a{note:p{page:t}}"), Para("t", label="t")]), 1, Break())
    assert (notes(doc)[0], doc.reflowed, where(doc, "t")) == ("[1] p2", (0, 1), 1)


def test_settled_page_reference_is_reused():
    doc = layout([Para("{page:t}"), Break(), Para("t", label="t")])
    assert insert(doc, 3, Para("u")).reflowed == (3,)


def test_contents_follow_a_renamed_heading():
    doc = replace(layout([Toc(), Break(), Head("A")], Geo(8)), 2, Head("Z"))
    assert (bodies(doc)[0], doc.reflowed) == ("1 Z....2", (0, 2))


def test_contents_ignore_references_in_notes():
    doc = layout([Toc(), Head("A{note:{page:t}}"), Para("t", label="t")])
    assert insert(doc, 2, Break()).reflowed == (1, 2)


def test_cited_block_cannot_be_deleted():
    with pytest.raises(RefError):
        delete(layout([Para("{page:t}"), Para("t", label="t")]), 1)


def test_changed_note_dirties_its_page():
    doc = layout([Para("x"), Break(), Para("a{note:old}")])
    assert replace(doc, 2, Para("a{note:new}")).dirty == (1,)


def test_renamed_chapter_dirties_its_pages():
    doc = layout([Head("A"), Break(), Para("x"), Break(), Head("B")])
    assert replace(doc, 0, Head("Z")).dirty == (0, 1)


def test_new_folios_dirty_every_page():
    doc = reshape(paras("abc", 2), Geo(12, 2, 0, first=5))
    assert (doc.dirty, doc.reflowed) == ((0, 1), ())


def test_only_a_new_width_reflows():
    doc = reshape(layout([Para("aa bb"), Para("c")]), Geo(3))
    assert (bodies(doc), doc.reflowed, doc.geo) == (["aa/bb//c"], (0, 1), Geo(3))
    doc = reshape(paras("abc"), Geo(12, 1))
    assert (bodies(doc), doc.reflowed) == (["a", "b", "c"], ())


def test_new_widow_rule_applies_to_reused_lines():
    doc = reshape(layout([Para("a\nb\nc\nd")], Geo(5, 3)), Geo(5, 3, widows=1))
    assert (bodies(doc), doc.reflowed) == (["a/b/c", "d"], ())


def test_restart_renumbers_on_reshape():
    doc = reshape(layout([Para("a{note:x}"), Head("H"), Para("b{note:y}")]), Geo(restart=True))
    assert (notes(doc), doc.reflowed) == (["[1] x/[1] y"], (2,))


def test_learn_rebreaks():
    doc = learn(layout([Para("a window"), Para("b")], Geo(6)), "win-dow")
    assert (bodies(doc), doc.reflowed, doc.dirty) == (["a win-/dow//b"], (0, 1), (0,))


def test_learn_nothing_new():
    doc = learn(layout([Para("a window")], Geo(6), ["win-dow"]), "Win-do-w")
    assert (doc.reflowed, doc.dirty) == ((), ())


def test_learn_keeps_earlier_words():
    doc = learn(layout([Para("a window\na carpet")], Geo(6), ["win-dow"]), "car-pet")
    assert bodies(doc) == ["a win-/dow/a car-/pet"]


def test_learn_corrects_a_word():
    doc = learn(layout([Para("a record")], Geo(7), ["rec-ord"]), "re-cord")
    assert bodies(doc) == ["a re-/cord"]


def test_learn_forbids_a_split():
    doc = learn(layout([Para("a table")], Geo(5), ["ta-ble"]), "table")
    assert bodies(doc) == ["a/table"]


def test_corrected_word_reaches_notes():
    doc = learn(layout([Para("x{note:a project}")], Geo(11), ["proj-ect"]), "pro-ject")
    assert notes(doc) == ["[1] a pro-/    ject"]


def test_learn_leaves_the_original_alone():
    doc = layout([], Geo(6))
    learn(doc, "win-dow")
    assert bodies(insert(doc, 0, Para("a window"))) == ["a/window"]


def test_same_lesson_twice_from_one_document():
    doc = layout([Para("a carpet")], Geo(6))
    assert [bodies(learn(doc, "car-pet")) for _ in range(2)] == [["a car-/pet"]] * 2


def test_edits_keep_the_dictionary():
    doc = insert(layout([], Geo(7), ["gar-den"]), 0, Para("my garden"))
    assert bodies(doc) == ["my gar-/den"]
    assert bodies(reshape(layout([Para("my garden")], words=["gar-den"]), Geo(7))) == [
        "my gar-/den"
    ]


def test_edited_document_equals_a_fresh_one():
    blocks = [Para("abc {page:t}"), Para("x", label="t")]
    doc = delete(layout([blocks[0], Break(), blocks[1]], Geo(5, 2, 0, first=9)), 1)
    assert bodies(doc) == ["abc 9/x"]


def test_shortened_text_pulls_its_target_back():
    doc = layout([Para("go on to {page:x}"), Para("y", label="x")], Geo(5, 2, 0, first=99))
    doc = replace(doc, 0, Para("go {page:x}"))
    assert (bodies(doc), where(doc, "x")) == (["go 99/y"], 0)


def test_moved_break_pulls_its_target_back():
    doc = layout([Para("p {page:k}"), Break(), Pre("k", "k")], Geo(3, 2, 0, roman=True))
    assert bodies(move(doc, 1, 2)) == ["p i/k"]


def test_wider_page_joins_lines():
    assert bodies(reshape(layout([Para("aa bb")], Geo(3)), Geo(5))) == ["aa bb"]


def test_wider_page_moves_aligned_text():
    assert bodies(reshape(layout([Para("a", "right")], Geo(2)), Geo(4))) == ["   a"]


def test_wider_page_shows_more_of_a_listing():
    doc = reshape(layout([Pre("abcdef")], Geo(4)), Geo(9))
    assert (bodies(doc), doc.reflowed) == (["abcdef"], (0,))


def test_undo_and_redo_walk_the_history():
    h = commit(commit(Hist(paras("a")), paras("b")), paras("c"))
    seen = ""
    for step in (undo, undo, redo, redo, undo):
        h = step(h)
        seen += text(h.doc)
    assert seen == "babcb"


def test_nothing_to_undo_or_redo():
    with pytest.raises(IndexError):
        undo(Hist(paras("a")))
    with pytest.raises(IndexError):
        redo(Hist(paras("a")))


def test_commit_drops_the_future():
    h = commit(undo(commit(Hist(paras("a")), paras("b"))), paras("c"))
    with pytest.raises(IndexError):
        redo(h)
    assert text(undo(h).doc) == "a"


def test_history_limit():
    h = commit(commit(Hist(paras("a"), 1), paras("b")), paras("c"))
    assert text(undo(h).doc) == "b"
    with pytest.raises(IndexError):
        undo(undo(h))


def test_limit_defaults_and_bounds():
    assert Hist(paras("a")).limit == 20
    with pytest.raises(ValueError, match=r"^bad limit$"):
        commit(Hist(paras("a"), 0), paras("b"))


def test_undo_dirties_what_differs():
    doc = paras("abc", 1)
    assert undo(commit(Hist(doc), replace(doc, 1, Para("x")))).doc.dirty == (1,)


def test_undo_of_a_deletion_dirties_the_returning_page():
    doc = paras("abc", 2)
    h = undo(commit(Hist(doc), delete(doc, 2)))
    assert (h.doc.dirty, redo(h).doc.dirty) == ((1,), ())


def test_commit_of_two_edits_dirties_both():
    doc = paras("abc", 1)
    h = commit(Hist(doc), replace(replace(doc, 0, Para("x")), 2, Para("y")))
    assert (h.doc.dirty, redo(undo(h)).doc.dirty) == ((0, 2), (0, 2))


def test_dirty_pages_through_two_undos_and_a_redo():
    h = commit(commit(Hist(paras("pqr", 1)), paras("xqr", 1)), paras("xqy", 1))
    assert (undo(h).doc.dirty, redo(undo(undo(h))).doc.dirty) == ((2,), (0,))


def test_undo_forgets_a_lesson():
    doc = layout([Para("x")], Geo(6))
    h = undo(commit(Hist(doc), learn(doc, "pen-cil")))
    assert bodies(replace(h.doc, 0, Para("a pencil"))) == ["a/pencil"]
