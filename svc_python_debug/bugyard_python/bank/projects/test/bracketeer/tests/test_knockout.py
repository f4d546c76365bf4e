import pytest
from bracketeer import InvalidError, NotFoundError, PairingError, PhaseError, Tournament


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


def scores(t):
    return {row["player"]: row["points"] for row in t.standings()}


def cup(names, *results):
    """A straight knockout, with results given to the open games in schedule order."""
    t = field(names, rounds=0)
    t.start_knockout(len(names))
    for result in results:
        t.report(t.pending()[0]["id"], result)
    return t


def stages(t):
    return [" ".join((m["first"] or "?") + (m["second"] or "?") for m in s) for s in t.bracket()]


def test_no_bracket_before_the_start():
    t = field("AB")
    assert (t.bracket(), t.placings()) == ([], {})


def test_bracket_of_two():
    assert cup("AB", "0-1").bracket() == [
        [{"id": "K1.1", "first": "A", "second": "B", "result": "0-1", "winner": "B"}]
    ]


def test_bracket_of_eight():
    assert stages(cup("ABCDEFGH")) == ["AH DE BG CF", "?? ??", "??"]


def test_top_seeds_get_the_byes():
    t = cup("ABCDE")
    assert stages(t) == ["A? DE B? C?", "A? BC", "??"]
    assert [game["id"] for game in t.pending()] == ["K1.2", "K2.2"]


def test_bye_has_a_winner_but_no_result():
    assert cup("ABC").bracket()[0][0] == {
        "id": "K1.1",
        "first": "A",
        "second": None,
        "result": None,
        "winner": "A",
    }


def test_half_filled_match_has_no_winner():
    assert cup("ABCD", "1-0").bracket()[1][0]["winner"] is None


def test_winners_advance():
    assert stages(cup("ABCD", "-+", "1-0")) == ["AD BC", "DB"]


def test_match_without_players_cannot_be_reported():
    with pytest.raises(NotFoundError):
        cup("ABCD", "1-0").report("K2.1", "1-0")


def test_knockout_needs_a_winner():
    t = cup("AB")
    for result in ("draw", "--"):
        with pytest.raises(InvalidError):
            t.report("K1.1", result)


def test_correction_needs_a_winner_too():
    with pytest.raises(InvalidError):
        cup("AB", "1-0").correct("K1.1", "draw", "agreed")


def test_seeds_come_from_the_table():
    t = play(field("ABCD", rounds=1), "0-1 draw")
    t.start_knockout(3)
    assert stages(t) == ["C? BD", "C?"]


def test_withdrawn_players_do_not_qualify():
    t = play(field("ABCD", rounds=1), "1-0 1-0")
    t.withdraw("A")
    t.start_knockout(2)
    assert stages(t) == ["BC"]


def test_knockout_waits_for_all_rounds():
    with pytest.raises(PhaseError):
        play(field("AB", rounds=2), "1-0").start_knockout(2)


def test_knockout_waits_for_all_results():
    t = field("AB", rounds=1)
    t.pair_round()
    with pytest.raises(PhaseError):
        t.start_knockout(2)


def test_knockout_starts_once():
    with pytest.raises(PhaseError):
        cup("AB", "1-0").start_knockout(2)


def test_knockout_of_one():
    with pytest.raises(InvalidError):
        field("AB", rounds=0).start_knockout(1)


def test_knockout_larger_than_the_field():
    with pytest.raises(PairingError):
        field("ABC", rounds=0).start_knockout(4)


def test_knockout_games_leave_the_table_alone():
    assert scores(cup("AB", "1-0")) == {"A": 0, "B": 0}


def test_swiss_correction_leaves_the_bracket():
    t = play(field("ABCD", rounds=1), "1-0 1-0")
    t.start_knockout(2)
    t.report("K1.1", "1-0")
    assert t.correct("R1.1", "0-1", "swapped") == []
    assert t.placings() == {"A": 1, "B": 2}


def test_final_placings():
    assert cup("ABCDE", "1-0", "0-1", "1-0", "0-1").placings() == {
        "E": 5,
        "A": 3,
        "C": 3,
        "D": 2,
        "B": 1,
    }


def test_placings_so_far():
    assert cup("ABCD", "0-1", "1-0").placings() == {"A": 3, "C": 3}


def test_new_winner_voids_the_final():
    t = cup("ABCD", "1-0", "1-0", "1-0")
    assert t.correct("K1.2", "0-1", "swapped") == ["K2.1"]
    assert (t.phase, t.pending()) == (
        "knockout",
        [{"id": "K2.1", "first": "A", "second": "C", "result": None}],
    )


def test_voiding_runs_to_the_final():
    t = cup("ABCDEFGH", *["1-0"] * 7)
    assert t.correct("K1.3", "0-1", "swapped") == ["K3.1", "K2.2"]
    assert t.game("K2.1")["result"] == "1-0"


def test_final_is_open_again_after_a_replayed_semifinal():
    t = cup("ABCDE", "1-0", "1-0", "1-0", "1-0")
    t.correct("K1.2", "0-1", "swapped")
    t.report("K2.1", "0-1")
    assert t.game("K3.1") == {"id": "K3.1", "first": "E", "second": "B", "result": None}


def test_nobody_inherits_a_title():
    t = cup("ABCDEF", *["0-1"] * 5)
    t.correct("K1.4", "1-0", "swapped")
    t.report("K2.2", "1-0")
    assert (t.phase, t.placings()) == ("knockout", {"D": 5, "F": 5, "A": 3, "C": 3})


def test_voided_games_come_latest_first():
    t = cup("ABCDEFGHI", *["1-0"] * 8)
    assert t.correct("K1.2", "0-1", "swapped") == ["K4.1", "K3.1", "K2.1"]


def test_undecided_games_are_not_voided():
    t = cup("ABCD", "1-0", "1-0")
    assert t.correct("K1.1", "0-1", "swapped") == []
    assert stages(t)[1] == "DB"


def test_same_winner_voids_nothing():
    t = cup("ABCD", "1-0", "1-0", "1-0")
    assert (t.correct("K1.1", "+-", "not played"), t.phase) == ([], "finished")


def test_corrected_final():
    t = cup("ABC", "1-0", "1-0")
    assert t.correct("K2.1", "0-1", "swapped") == []
    assert t.placings() == {"B": 1, "A": 2, "C": 3}


def test_withdrawal_forfeits_an_open_match():
    t = cup("ABCD")
    t.withdraw("A")
    assert (t.game("K1.1")["result"], stages(t)[1]) == ("-+", "D?")


def test_forfeit_waits_for_the_opponent():
    t = cup("ABC")
    t.withdraw("A")
    assert t.placings() == {}
    t.report("K1.2", "0-1")
    assert t.placings() == {"B": 3, "A": 2, "C": 1}


def test_first_player_wins_when_both_have_left():
    t = cup("ABC")
    t.withdraw("A")
    t.withdraw("B")
    t.correct("K1.2", "1-0", "played before leaving")
    assert t.game("K2.1")["result"] == "+-"


def test_correction_sends_a_withdrawn_player_on():
    t = cup("ABCD", "1-0", "1-0")
    t.withdraw("D")
    t.correct("K1.1", "0-1", "swapped")
    assert (t.game("K2.1")["result"], t.phase) == ("-+", "finished")


def test_voided_forfeit_is_given_again():
    t = cup("ABCD", "1-0", "1-0")
    t.withdraw("B")
    assert t.correct("K1.1", "-+", "ineligible") == ["K2.1"]
    assert t.placings()["D"] == 1


def test_forfeits_run_on_through_the_bracket():
    t = cup("ABCDE")
    t.report("K2.2", "1-0")
    t.withdraw("A")
    t.withdraw("B")
    t.report("K1.2", "1-0")
    assert (t.phase, t.placings()["D"]) == ("finished", 1)
