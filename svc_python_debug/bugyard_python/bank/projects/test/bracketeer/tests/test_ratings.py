from bracketeer import Tournament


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


def ranks(t):
    return " ".join(f"{row['rank']}{row['player']}" for row in t.standings())


def cup(names, *results):
    """A straight knockout, with results given to the open games in schedule order."""
    t = field(names, rounds=0)
    t.start_knockout(len(names))
    for result in results:
        t.report(t.pending()[0]["id"], result)
    return t


def duel(first, second, result, **rules):
    """The rating changes of two players after one game."""
    t = Tournament(rounds=1, **rules)
    t.register("A", first)
    t.register("B", second)
    play(t, result)
    return t.rating("A") - first, t.rating("B") - second


def test_equal_players():
    assert (duel(1500, 1500, "1-0"), duel(1500, 1500, "draw")) == ((16, -16), (0, 0))


def test_favourite_wins_little():
    assert duel(1700, 1500, "1-0") == (8, -8)


def test_upset_wins_much():
    assert duel(1700, 1500, "0-1") == (-24, 24)


def test_draw_favours_the_weaker_player():
    assert duel(1600, 1500, "draw") == (-4, 4)


def test_halves_round_away_from_zero():
    assert (duel(900, 900, "1-0", k=5), duel(900, 900, "0-1", k=5)) == ((3, -3), (-3, 3))


def test_gap_is_limited():
    assert duel(2800, 1000, "1-0", k=11000) == (1000, -1000)


def test_gap_is_limited_for_the_weaker_first_player():
    t = Tournament(k=1100)
    t.register("A", 2900)
    t.register("B", 2000)
    play(t, "--", "1-0")
    assert t.rating("B") == 3000


def test_large_k_shows_the_curve():
    assert duel(1800, 1500, "1-0", k=10000) == (1510, -1510)


def test_ratings_ignore_the_points_system():
    assert duel(1500, 1500, "draw", win=3) == (0, 0)


def test_forfeits_and_byes_are_not_rated():
    t = play(field("ABC"), "-+")
    assert [(t.rating(name), t.rating_history(name)) for name in "AC"] == [(2000, []), (1800, [])]


def test_history_uses_running_ratings():
    t = play(field("AB", rounds=1), "0-1")
    t.start_knockout(2)
    t.report("K1.1", "1-0")
    assert t.rating_history("b") == [
        {"game": "R1.1", "delta": 20, "rating": 1920},
        {"game": "K1.1", "delta": 19, "rating": 1939},
    ]
    assert (t.rating("A"), t.player("A")["rating"]) == (1961, 2000)


def test_rating_follows_a_report():
    t = cup("AB")
    assert t.rating("A") == 2000
    t.report("K1.1", "1-0")
    assert t.rating("A") == 2012


def test_correction_rerates_later_games():
    t = play(field("ABCD"), "1-0 1-0", "1-0 1-0")
    assert t.rating("B") == 1928
    t.correct("R1.1", "0-1", "swapped")
    assert t.rating("B") == 1927


def test_correction_to_a_forfeit_unrates_the_game():
    t = play(field("AB"), "1-0")
    assert t.rating("B") == 1888
    t.correct("R1.1", "+-", "not played")
    assert t.rating("B") == 1900


def test_voided_game_is_unrated():
    t = cup("ABC", "1-0", "1-0")
    assert t.rating("A") == 2012
    t.correct("K1.2", "0-1", "swapped")
    assert t.rating_history("A") == []


def test_corrected_game_keeps_its_place_in_the_history():
    t = play(field("ABCD"), "1-0 1-0", "1-0 1-0")
    t.correct("R1.1", "draw", "misread")
    assert [change["game"] for change in t.rating_history("A")] == ["R1.1", "R2.1"]


def test_corrected_log_rates_like_a_clean_one():
    t = play(field("ABC", k=200), "1-0", "0-1")
    t.correct("R1.1", "draw", "misread")
    t.correct("R1.1", "1-0", "right after all")
    clean = play(field("ABC", k=200), "1-0", "0-1")
    assert t.rating("C") == clean.rating("C")


def test_swiss_correction_is_rated_before_the_knockout():
    t = play(field("AB", rounds=1), "+-")
    t.start_knockout(2)
    t.report("K1.1", "1-0")
    t.correct("R1.1", "1-0", "played after all")
    assert [change["delta"] for change in t.rating_history("A")] == [12, 11]


def test_late_entrant_has_an_entry_rating():
    t = play(field("AB"), "1-0")
    t.rating("A")
    t.register("C", 1111)
    assert t.rating("C") == 1111


def test_seeding_ignores_current_ratings():
    t = play(field("AB", k=400, draw=0), "draw")
    assert (t.rating("A") < t.rating("B"), ranks(t)) == (True, "1A 1B")


def test_history_is_a_copy():
    t = play(field("AB"), "1-0")
    t.rating_history("A")[0]["rating"] = 0
    assert t.rating("A") == 2012
