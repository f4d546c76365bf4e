import pytest
from bracketeer import InvalidError, Tournament, audit, crosstable


def field(names, **rules):
    """A tournament of one-letter players, rated 2000, 1900 and so on."""
    t = Tournament(**rules)
    for index, name in enumerate(names):
        t.register(name, 2000 - 100 * index)
    return t


def play(t, *rounds):
    """Pair a round for each string of results, and report them board by board."""
    for results in rounds:
        for game, result in zip(t.pair_round()["games"], results.split(), strict=True):
            t.report(game["id"], result)
    return t


def boards(published):
    return " ".join(game["first"] + game["second"] for game in published["games"])


def scores(t):
    return {row["player"]: row["points"] for row in t.standings()}


def ranks(t):
    return " ".join(f"{row['rank']}{row['player']}" for row in t.standings())


def cup(names, *results):
    """A straight knockout, with results given to the open games in schedule order."""
    t = field(names, rounds=0)
    t.start_knockout(len(names))
    for result in results:
        t.report(t.pending()[0]["id"], result)
    return t


def stages(t):
    return [" ".join((m["first"] or "?") + (m["second"] or "?") for m in s) for s in t.bracket()]


def kinds(t, after):
    return [event["type"] for event in t.events(after)]


def test_registration_events():
    t = field("A")
    assert (t.version, t.events(1)) == (
        3,
        [
            {"type": "registered", "player": "A", "rating": 2000},
            {"type": "admitted", "player": "A"},
        ],
    )


def test_round_events():
    t = field("ABC")
    t.pair_round()
    t.unpair_round()
    assert t.events(7) == [
        {"type": "paired", "pairs": [["A", "B"]], "bye": "C", "excused": []},
        {"type": "unpaired"},
    ]


def test_forfeit_comes_before_admission():
    t = field("ABC", capacity=2)
    t.pair_round()
    t.withdraw("A")
    t.reinstate("A")
    assert kinds(t, 7) == ["withdrawn", "reported", "admitted", "reinstated"]


def test_voiding_comes_before_the_correction():
    t = cup("ABC", "1-0", "1-0")
    t.correct("K1.2", "0-1", "swapped")
    assert t.events(7)[0] == {"type": "knockout", "seeds": ["A", "B", "C"]}
    assert t.events(10) == [
        {"type": "voided", "game": "K2.1"},
        {"type": "corrected", "game": "K1.2", "result": "0-1", "reason": "swapped"},
    ]


def test_nothing_after_the_latest_version():
    assert field("A").events(3) == []


def test_events_of_an_impossible_version():
    for after in (-1, 4):
        with pytest.raises(InvalidError):
            field("A").events(after)


def test_editing_pairs_in_the_events_changes_nothing():
    t = field("AB")
    t.pair_round()
    t.events()[-1]["pairs"][0].reverse()
    assert t.game("R1.1")["first"] == "A"


def test_editing_rules_in_the_events_changes_nothing():
    t = play(field("AB"), "1-0")
    t.events()[0]["rules"]["win"] = 50
    assert scores(t)["A"] == 2


def test_editing_seeds_in_the_events_changes_nothing():
    t = cup("ABCD")
    t.events(9)[0]["seeds"].pop()
    assert stages(t)[0] == "AD BC"


def test_listeners_get_later_events_with_versions():
    t = field("A")
    seen = []
    t.subscribe(lambda version, event: seen.append((version, event["type"])))
    t.register("B")
    assert seen == [(4, "registered"), (5, "admitted")]


def test_listeners_see_current_queries():
    t = field("AB")
    t.pair_round()
    t.standings()
    seen = []
    t.subscribe(lambda version, event: seen.append(scores(t)))
    t.report("R1.1", "draw")
    assert seen == [{"A": 1, "B": 1}]


def test_listener_sees_a_voided_game_unrated():
    t = cup("ABC", "1-0", "1-0")
    t.rating("A")
    seen = []
    t.subscribe(lambda version, event: seen.append(t.rating("A")))
    t.correct("K1.2", "0-1", "swapped")
    assert seen == [2000, 2000]


def test_listeners_get_copies():
    t = field("AB")
    t.subscribe(lambda version, event: event["pairs"].clear())
    assert boards(t.pair_round()) == "AB"


def test_replay_rebuilds_everything():
    t = play(field("ABCDE", win=3, k=10, tiebreaks=["cut"]), "1-0 draw")
    t.withdraw("B")
    twin = Tournament.replay(t.events())
    assert (twin.events(), twin.standings(), twin.rating("A")) == (t.events(), t.standings(), 2002)
    assert twin.pair_round() == t.pair_round()


def test_replay_copies_its_input():
    events = cup("AB").events()
    twin = Tournament.replay(events)
    events[-1]["seeds"].reverse()
    assert stages(twin) == ["AB"]


def test_replay_needs_a_created_event():
    for events in ([], field("A").events(1)):
        with pytest.raises(InvalidError):
            Tournament.replay(events)


def test_text_round_trip():
    t = cup("ABC", "0-1")
    text = t.dumps()
    assert len(text.splitlines()) == 9
    assert Tournament.loads(f"\n{text} \n").bracket() == t.bracket()


def test_broken_text():
    with pytest.raises(InvalidError, match="line 3 is not JSON"):
        Tournament.loads(Tournament().dumps().strip() + "\n\n{oops")


def test_earlier_version():
    t = play(field("AB"), "1-0")
    t.correct("R1.1", "0-1", "swapped")
    assert [t.at(version).game("R1.1")["result"] for version in (6, 7, 8)] == [None, "1-0", "0-1"]


def test_earlier_version_is_independent():
    t = field("AB")
    past = t.at(1)
    past.register("Z")
    assert (ranks(past), ranks(t)) == ("1Z", "1A 1B")


def test_version_out_of_range():
    for version in (-1, 0, 4):
        with pytest.raises(InvalidError):
            field("A").at(version)


def test_crosstable_of_played_games():
    assert crosstable(play(field("ABCD"), "draw 0-1")) == [
        "1 D W4 2",
        "2 A D3 1",
        "3 C D2 1",
        "4 B L1 0",
    ]


def test_crosstable_of_everything_else():
    t = play(field("ABC"), "+-")
    t.withdraw("B")
    t.register("Late")
    t.excuse("C")
    t.pair_round()
    assert crosstable(t) == [
        "1 C    bye exc 3",
        "2 A    +3  .   2",
        "3 (B)  -2  .   0",
        "4 Late .   .   0",
    ]


def test_crosstable_has_no_trailing_space():
    assert crosstable(play(field("AB", win=10), "1-0")) == ["1 A W2 10", "2 B L1 0"]


def test_empty_crosstable():
    assert crosstable(Tournament()) == []


def test_audit_of_a_voided_game():
    t = cup("ABC", "1-0", "0-1")
    t.correct("K1.2", "0-1", "swapped")
    t.report("K2.1", "1-0")
    assert audit(t, "K2.1") == ["10: reported 0-1", "11: voided", "13: reported 1-0"]


def test_audit_of_an_open_game():
    assert audit(cup("ABCD", "1-0"), "K1.2") == []
