import pytest
from bracketeer import ConflictError, PairingError, PhaseError, Tournament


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


def cup(names, *results):
    """A straight knockout, with results given to the open games in schedule order."""
    t = field(names, rounds=0)
    t.start_knockout(len(names))
    for result in results:
        t.report(t.pending()[0]["id"], result)
    return t


def test_shape_of_a_round():
    t = field("ABC")
    game = {"id": "R1.1", "first": "A", "second": "B", "result": None}
    assert t.pair_round() == {"number": 1, "games": [game], "bye": "C", "excused": []}
    assert (t.games(), t.pending(), t.game("R1.1")) == ([game], [game], game)


def test_top_half_meets_bottom_half():
    assert boards(field("ABCDEFGH").pair_round()) == "AE BF CG DH"


def test_seeding_follows_rating():
    t = field("ABC")
    t.register("D", 1950)
    assert boards(t.pair_round()) == "AB DC"


def test_winners_meet_winners():
    t = play(field("ABCD"), "1-0 0-1")
    published = t.pair_round()
    assert (boards(published), [game["id"] for game in published["games"]]) == (
        "DA CB",
        ["R2.1", "R2.2"],
    )


def test_odd_group_sends_its_last_player_down():
    t = play(field("ABCDEF"), "1-0 1-0 1-0")
    assert boards(t.pair_round()) == "BA DC FE"


def test_group_of_five():
    t = play(field("ABCDEFGHIJ"), "+- +- +- +- +-")
    assert boards(t.pair_round()) == "CA DB FE IG JH"


def test_lone_leader_meets_the_next_in_order():
    t = play(field("ABCDEF"), "1-0 draw draw")
    assert boards(t.pair_round()) == "BA EC DF"


def test_rematch_moves_down_the_group():
    t = play(field("ABCD"), "draw draw")
    assert boards(t.pair_round()) == "DA CB"


def test_rematches_move_up_the_group_last():
    t = play(field("ABCD"), "draw draw", "draw draw")
    assert boards(t.pair_round()) == "AB CD"


def test_upper_half_is_tried_from_the_middle():
    t = field("ABCDEF", rounds=4, draw=0)
    for resting in ("BCEF", "BCDF", "BCDE"):
        for name in resting:
            t.excuse(name)
        play(t, "draw")
    assert boards(t.pair_round()) == "CA BE FD"


def test_nearest_player_of_the_group_comes_last():
    t = field("ABCDEF", rounds=5, draw=0)
    for resting in ("BDEF", "BCEF", "BCDF", "BCDE"):
        for name in resting:
            t.excuse(name)
        play(t, "draw")
    assert boards(t.pair_round()) == "AB CE DF"


def test_choice_is_undone_when_the_rest_cannot_be_paired():
    t = play(field("CD", draw=0), "draw")
    t.register("A", 2600)
    t.register("B", 1950)
    assert boards(t.pair_round()) == "DA BC"


def test_bye_passes_on_when_the_rest_have_met():
    t = play(field("AB"), "1-0")
    t.register("C", 100)
    published = t.pair_round()
    assert (published["bye"], boards(published)) == ("B", "CA")


def test_forfeited_pair_can_meet_again():
    assert boards(play(field("AB"), "+-").pair_round()) == "BA"


def test_double_forfeit_is_no_meeting():
    assert boards(play(field("ABCD"), "-- --").pair_round()) == "CA DB"


def test_game_corrected_to_a_forfeit_is_no_meeting():
    t = play(field("AB"), "0-1")
    t.correct("R1.1", "-+", "never turned up")
    assert boards(t.pair_round()) == "AB"


def test_rematch_is_refused():
    t = play(field("AB"), "1-0")
    with pytest.raises(PairingError):
        t.pair_round()
    assert len(t.rounds()) == 1


def test_one_player_is_not_enough():
    with pytest.raises(PairingError):
        field("A").pair_round()


def test_results_come_before_the_next_round():
    t = field("ABCD")
    t.pair_round()
    t.report("R1.1", "1-0")
    with pytest.raises(PhaseError):
        t.pair_round()


def test_no_round_after_the_last():
    t = play(field("ABCD", rounds=1), "1-0 1-0")
    with pytest.raises(PhaseError):
        t.pair_round()
    with pytest.raises(PhaseError):
        t.excuse("A")


def test_balance_beats_the_round_rule():
    t = play(field("ABCD"), "0-1 1-0")
    assert boards(t.pair_round()) == "CB DA"


def test_second_player_goes_before_a_newcomer():
    t = play(field("AB"), "0-1")
    t.withdraw("A")
    t.register("C")
    assert boards(t.pair_round()) == "BC"


def test_even_balance_is_level_with_a_newcomer():
    for rating, want in ((2500, "ZA"), (100, "AZ")):
        t = field("ABC", draw=0)
        t.excuse("C")
        play(t, "draw")
        t.withdraw("B")
        play(t, "draw")
        t.withdraw("C")
        t.register("Z", rating)
        assert boards(t.pair_round()) == want


def test_bye_goes_to_the_lowest_on_points():
    assert play(field("ABCDE"), "0-1 draw").pair_round()["bye"] == "A"


def test_byes_go_round():
    t = play(field("ABC"), "1-0", "1-0", "1-0")
    assert [published["bye"] for published in t.rounds()] == ["C", "B", "A"]


def test_second_bye_waits_for_everybody():
    assert play(field("ABCDE"), "+- +-", "+- +-").pair_round()["bye"] == "C"


def test_bye_is_worth_a_win_at_once():
    t = field("ABC", win=3)
    t.standings()
    t.pair_round()
    assert scores(t) == {"C": 3, "A": 0, "B": 0}


def test_excused_round_is_not_a_bye():
    t = field("ABCDE")
    t.excuse("E")
    play(t, "draw draw")
    assert t.pair_round()["bye"] == "E"


def test_excused_player_on_fewest_points_gets_the_bye():
    t = field("ABC", draw=0)
    t.excuse("C")
    play(t, "+-")
    assert t.pair_round()["bye"] == "C"


def test_two_excused_players_keep_their_claim():
    t = field("ABCDE")
    t.excuse("D")
    t.excuse("C")
    play(t, "draw")
    assert t.pair_round()["bye"] == "D"


def test_excused_players_score_a_draw():
    t = field("ABCD", win=5, draw=2)
    t.excuse("d")
    t.excuse("A")
    published = t.pair_round()
    assert (published["excused"], boards(published)) == (["A", "D"], "BC")
    assert scores(t) == {"A": 2, "D": 2, "B": 0, "C": 0}


def test_excuse_lasts_one_round():
    t = field("ABC")
    t.excuse("A")
    assert play(t, "1-0").pair_round()["excused"] == []


def test_excusing_twice_records_once():
    t = field("ABC")
    t.excuse("A")
    t.excuse("a")
    assert t.events(7) == [{"type": "excused", "player": "A"}]


def test_only_active_players_are_excused():
    with pytest.raises(ConflictError):
        field("ABC", capacity=2).excuse("C")


def test_withdrawal_cancels_an_excuse():
    t = field("ABCD")
    t.excuse("B")
    t.withdraw("B")
    t.reinstate("B")
    assert boards(t.pair_round()) == "AC BD"


def test_unpairing_takes_the_bye_back():
    t = field("ABC")
    t.pair_round()
    t.standings()
    t.unpair_round()
    assert (t.phase, t.rounds(), scores(t)["C"]) == ("registration", [], 0)


def test_unpairing_leaves_earlier_rounds():
    t = play(field("ABCD"), "1-0 0-1")
    first = t.pair_round()
    t.unpair_round()
    assert (len(t.games()), t.pair_round()) == (2, first)


def test_unpairing_restores_an_excuse():
    t = field("ABC")
    t.excuse("B")
    t.pair_round()
    t.unpair_round()
    assert t.pair_round()["excused"] == ["B"]


def test_unpairing_keeps_a_newer_excuse():
    t = field("ABCD")
    t.pair_round()
    t.excuse("A")
    t.unpair_round()
    assert t.pair_round()["excused"] == ["A"]


def test_unpairing_merges_old_and_new_excuses():
    t = field("ABCDE")
    t.excuse("E")
    t.pair_round()
    t.excuse("B")
    t.unpair_round()
    assert t.pair_round()["excused"] == ["B", "E"]


def test_excuse_made_before_unpairing_scores():
    t = play(field("ABCD"), "1-0 1-0")
    t.pair_round()
    t.excuse("D")
    t.unpair_round()
    t.pair_round()
    assert scores(t)["D"] == 1


def test_unpairing_the_last_round_reopens_entries():
    t = field("ABCD", rounds=1, capacity=3)
    t.pair_round()
    t.withdraw("C")
    t.unpair_round()
    assert t.player("D")["status"] == "active"


def test_nothing_to_unpair():
    for t in (field("AB"), cup("AB")):
        with pytest.raises(PhaseError):
            t.unpair_round()


def test_round_with_a_result_stays():
    t = field("ABCD")
    t.pair_round()
    t.report("R1.2", "--")
    with pytest.raises(ConflictError):
        t.unpair_round()


def test_card_of_a_game():
    t = play(field("AB"), "0-1")
    assert t.card("A") == [
        {"round": 1, "kind": "game", "opponent": "B", "first": True, "outcome": "loss"}
    ]
    assert t.card("b") == [
        {"round": 1, "kind": "game", "opponent": "A", "first": False, "outcome": "win"}
    ]


def test_card_without_games():
    t = play(field("ABC"), "+-")
    t.excuse("C")
    t.pair_round()
    assert t.card("C") == [
        {"round": 1, "kind": "bye", "opponent": "", "first": False, "outcome": "win"},
        {"round": 2, "kind": "excused", "opponent": "", "first": False, "outcome": "draw"},
    ]
    assert [entry["kind"] for entry in t.card("A")] == ["forfeit"]


def test_rounds_are_copies():
    t = field("ABC")
    t.excuse("C")
    published = t.pair_round()
    published["excused"].clear()
    published["games"][0]["result"] = "1-0"
    assert (t.rounds()[0]["excused"], len(t.pending())) == (["C"], 1)
