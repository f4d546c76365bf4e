import pytest
from bracketeer import ConflictError, InvalidError, NotFoundError, Tournament, audit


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


def breaks(t):
    return {row["player"]: row["tiebreaks"] for row in t.standings()}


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


def test_points_for_every_result():
    t = play(field("ABCDEFGHIJKL", win=3), "1-0 0-1 draw +- -+ --")
    assert [scores(t)[name] for name in "AGBHCIDJEKFL"] == [3, 0, 0, 3, 1, 1, 3, 0, 0, 3, 0, 0]


def test_unknown_game():
    with pytest.raises(NotFoundError):
        field("AB").report("R1.1", "1-0")


def test_unknown_result():
    t = field("AB")
    t.pair_round()
    with pytest.raises(InvalidError):
        t.report("R1.1", "2-0")


def test_repeated_report_records_nothing():
    t = play(field("AB"), "draw")
    t.report("R1.1", "draw")
    assert t.version == 7


def test_repeated_report_tells_no_listener():
    t = cup("ABCD", "0-1")
    seen = []
    t.subscribe(lambda version, event: seen.append(event))
    t.report("K1.1", "0-1")
    assert seen == []


def test_repeated_report_after_a_correction():
    t = play(field("ABC"), "1-0")
    t.correct("R1.1", "0-1", "swapped")
    t.report("R1.1", "0-1")
    assert audit(t, "R1.1") == ["9: reported 1-0", "10: corrected to 0-1 (swapped)"]


def test_contradicting_report():
    t = play(field("AB"), "1-0")
    with pytest.raises(ConflictError):
        t.report("R1.1", "+-")
    assert t.game("R1.1")["result"] == "1-0"


def test_correction_changes_the_points():
    t = play(field("AB"), "1-0")
    assert scores(t) == {"A": 2, "B": 0}
    assert t.correct("R1.1", "draw", "misread") == []
    assert scores(t) == {"A": 1, "B": 1}


def test_correction_changes_the_tiebreaks_of_others():
    t = play(field("ABCD", tiebreaks=["buchholz"]), "1-0 1-0", "0-1 draw")
    assert breaks(t)["A"] == [3]
    t.correct("R1.2", "--", "both absent")
    assert breaks(t)["A"] == [1]


def test_correction_decides_who_qualifies():
    t = play(field("ABCD", rounds=1), "1-0 1-0")
    t.standings()
    t.correct("R1.2", "0-1", "swapped")
    t.start_knockout(2)
    assert stages(t) == ["AD"]


def test_correction_leaves_published_rounds():
    t = play(field("ABCD"), "1-0 1-0")
    before = t.pair_round()
    t.correct("R1.1", "0-1", "swapped")
    assert t.rounds()[1] == before


def test_correction_needs_a_reason():
    with pytest.raises(InvalidError):
        play(field("AB"), "1-0").correct("R1.1", "0-1", " ")


def test_correction_needs_a_different_result():
    with pytest.raises(ConflictError):
        play(field("AB"), "1-0").correct("R1.1", "1-0", "again")


def test_correction_needs_a_result():
    with pytest.raises(ConflictError):
        cup("AB").correct("K1.1", "1-0", "early")


def test_first_player_withdraws_from_an_open_game():
    t = field("ABCD")
    t.pair_round()
    t.withdraw("B")
    assert [game["result"] for game in t.games()] == [None, "-+"]


def test_second_player_withdraws_from_an_open_game():
    t = field("ABCD")
    t.pair_round()
    t.withdraw("C")
    assert (t.game("R1.1")["result"], scores(t)["A"]) == ("+-", 2)


def test_withdrawal_leaves_finished_games():
    t = play(field("ABCD"), "1-0 draw")
    t.standings()
    t.withdraw("A")
    assert t.standings()[0] == {
        "rank": 1,
        "player": "A",
        "status": "withdrawn",
        "points": 2,
        "tiebreaks": [0, 0],
    }


def test_table_lists_active_players_only_at_first():
    t = field("ABCD", capacity=2)
    assert ranks(t) == "1A 1B"
    t.withdraw("A")
    assert ranks(t) == "1B 1C"


def test_table_follows_reports():
    t = field("AB")
    t.pair_round()
    assert ranks(t) == "1A 1B"
    t.report("R1.1", "0-1")
    assert ranks(t) == "1B 2A"


def test_level_players_share_a_rank():
    assert ranks(play(field("ABCD"), "draw 0-1")) == "1D 2A 2C 4B"


def test_buchholz_adds_opponents_points():
    t = play(field("ABCD", tiebreaks=["buchholz"]), "1-0 draw", "0-1 1-0")
    assert breaks(t) == {"A": [3], "D": [3], "B": [5], "C": [5]}


def test_buchholz_separates_level_players():
    t = play(field("ABC", tiebreaks=["buchholz"]), "0-1", "0-1")
    assert (ranks(t), breaks(t)) == ("1C 2B 3A", {"C": [2], "B": [6], "A": [2]})


def test_cut_drops_the_weakest_opponent():
    t = play(field("ABCD", tiebreaks=["cut"]), "1-0 draw", "0-1 1-0")
    assert breaks(t) == {"A": [2], "D": [2], "B": [4], "C": [4]}


def test_cut_without_games():
    assert breaks(play(field("ABC", tiebreaks=["cut"]), "draw")) == {"A": [0], "B": [0], "C": [0]}


def test_sonneborn_weighs_wins_and_draws():
    t = play(field("ABCD", tiebreaks=["sonneborn"]), "1-0 draw", "0-1 1-0")
    assert breaks(t) == {"A": [6], "D": [1], "B": [1], "C": [2]}


def test_sonneborn_with_three_points_for_a_win():
    t = play(field("ABCD", win=3, tiebreaks=["sonneborn"]), "1-0 draw", "0-1 1-0")
    assert breaks(t) == {"A": [8], "D": [1], "B": [1], "C": [2]}


def test_sonneborn_with_two_points_for_a_draw():
    t = play(field("AB", win=5, draw=2), "draw")
    assert breaks(t) == {"A": [2, 2], "B": [2, 2]}


def test_sonneborn_when_a_win_is_one_point():
    t = play(field("ABC", win=1, draw=0, tiebreaks=["sonneborn"]), "1-0", "1-0")
    assert breaks(t) == {"A": [2], "B": [0], "C": [2]}


def test_wins_count_played_games():
    t = play(field("ABCDE", tiebreaks=["wins"]), "+- 0-1")
    assert (ranks(t), breaks(t)["D"]) == ("1D 2A 2E 4B 4C", [1])


def test_forfeits_give_no_tiebreaks():
    assert breaks(play(field("AB"), "+-")) == {"A": [0, 0], "B": [0, 0]}


def test_withdrawn_opponents_still_count():
    t = play(field("AB"), "1-0")
    t.withdraw("A")
    assert breaks(t)["B"] == [2, 0]


def test_direct_encounter_among_level_players():
    t = play(field("ABC", win=3, tiebreaks=["direct"]), "0-1", "0-1")
    assert (ranks(t), breaks(t)) == ("1C 2B 3A", {"C": [0], "B": [3], "A": [0]})


def test_direct_encounter_respects_earlier_tiebreaks():
    t = play(field("ABC", tiebreaks=["wins", "direct"]), "0-1", "0-1")
    assert breaks(t) == {"C": [1, 0], "B": [1, 0], "A": [0, 0]}


def test_tiebreaks_apply_in_the_given_order():
    t = play(field("ABCD", draw=0, tiebreaks=["wins", "buchholz"]), "+- 1-0")
    assert (ranks(t), breaks(t)["D"]) == ("1B 2A 3D 4C", [0, 2])


def test_standings_are_copies():
    t = play(field("AB"), "1-0")
    t.standings()[0]["tiebreaks"].append(9)
    t.standings().reverse()
    assert (ranks(t), breaks(t)["A"]) == ("1A 2B", [0, 0])


def test_tiebreak_list_is_copied():
    names = ["wins"]
    t = field("AB", tiebreaks=names)
    names.append("cut")
    assert breaks(t)["A"] == [0]
