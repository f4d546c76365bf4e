from quorumkv import Reading, Vector, Version, reconcile


class TestVector:
    def test_absent_writer_counts_zero(self):
        assert (Vector.of(a=2)["a"], Vector.of(a=2)["b"]) == (2, 0)

    def test_zero_counts_and_order_are_ignored(self):
        assert Vector.of(b=1, c=0, a=2) == Vector.of(a=2, b=1)

    def test_bump_leaves_the_original(self):
        vector = Vector.of(b=2)
        assert (vector.bump("b"), vector.bump("a"), vector) == (
            Vector.of(b=3),
            Vector.of(a=1, b=2),
            Vector.of(b=2),
        )

    def test_merge_takes_each_maximum(self):
        assert Vector.of(a=3, b=1).merge(Vector.of(a=1, b=2, c=1)) == Vector.of(a=3, b=2, c=1)

    def test_covers_itself_and_its_past(self):
        assert [
            Vector.of(a=2, b=1).covers(v) for v in (Vector(), Vector.of(a=1), Vector.of(a=2, b=1))
        ] == [True] * 3

    def test_does_not_cover_news(self):
        assert [Vector.of(a=2).covers(v) for v in (Vector.of(a=3), Vector.of(a=1, b=1))] == [
            False,
            False,
        ]

    def test_concurrency(self):
        assert [
            Vector.of(a=2).concurrent(v) for v in (Vector.of(b=1), Vector.of(a=1), Vector.of(a=3))
        ] == [True, False, False]


class TestReconcile:
    def test_newer_version_wins_in_any_order(self):
        old, new = Version("x", Vector.of(a=1)), Version("y", Vector.of(a=2))
        assert reconcile([old, new]) == reconcile([new, old]) == (new,)

    def test_repeats_collapse(self):
        version = Version("x", Vector.of(a=1))
        assert reconcile([version, version]) == (version,)

    def test_siblings_are_ordered_by_vector(self):
        first, second = Version("z", Vector.of(a=1)), Version("x", Vector.of(b=1))
        assert reconcile([second, first]) == (first, second)

    def test_version_replaces_only_what_it_covers(self):
        a, b, c = (
            Version("a", Vector.of(a=1)),
            Version("b", Vector.of(b=1)),
            Version("c", Vector.of(a=1, c=1)),
        )
        assert reconcile([a, b, c]) == (c, b)


class TestReading:
    def test_empty_reading(self):
        reading = Reading(())
        assert (reading.values, reading.conflicted, reading.context) == ([], False, Vector())

    def test_values_are_sorted_and_distinct(self):
        versions = (
            Version("z", Vector.of(a=1)),
            Version("", Vector.of(b=1)),
            Version("z", Vector.of(c=1)),
        )
        assert Reading(versions).values == ["", "z"]

    def test_one_version_is_no_conflict(self):
        assert Reading((Version("x", Vector.of(a=1)),)).conflicted is False

    def test_tombstone_counts_for_conflict_and_context(self):
        reading = Reading((Version(None, Vector.of(a=2)), Version("x", Vector.of(b=1))))
        assert (reading.values, reading.conflicted, reading.context) == (
            ["x"],
            True,
            Vector.of(a=2, b=1),
        )
