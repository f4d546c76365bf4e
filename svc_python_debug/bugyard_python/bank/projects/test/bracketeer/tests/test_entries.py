import pytest
from bracketeer import (
    ConflictError,
    InvalidError,
    NotFoundError,
    PhaseError,
    Tournament,
    TournamentError,
)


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


def test_default_settings():
    rules = {
        "rounds": 3,
        "capacity": 16,
        "win": 2,
        "draw": 1,
        "k": 32,
        "tiebreaks": ["buchholz", "sonneborn"],
    }
    assert Tournament().events() == [{"type": "created", "rules": rules}]


def test_smallest_settings():
    assert Tournament(rounds=0, capacity=2, win=1, draw=0, k=1, tiebreaks=()).version == 1


def test_sizes_too_small():
    for rules in ({"rounds": -1}, {"capacity": 1}, {"k": 0}):
        with pytest.raises(InvalidError):
            Tournament(**rules)


def test_draw_must_lie_below_a_win():
    for draw in (-1, 2):
        with pytest.raises(InvalidError):
            Tournament(draw=draw)


def test_unknown_tiebreak():
    with pytest.raises(TournamentError):
        Tournament(tiebreaks=["wins", "luck"])


def test_register_tidies_the_name():
    assert Tournament().register("  Red \t Team ") == {
        "name": "Red Team",
        "rating": 1500,
        "status": "active",
    }


def test_lookups_ignore_case_and_spacing():
    t = Tournament()
    t.register("Red Team", 1234)
    assert (t.player(" red  TEAM")["name"], t.rating("RED team"), t.card("red team")) == (
        "Red Team",
        1234,
        [],
    )


def test_blank_name():
    with pytest.raises(InvalidError):
        Tournament().register("  ")


def test_rating_limits_are_allowed():
    t = Tournament()
    assert (t.register("A", 100)["rating"], t.register("B", 3000)["rating"]) == (100, 3000)


def test_ratings_beyond_the_limits():
    t = Tournament()
    for rating in (99, 3001):
        with pytest.raises(InvalidError):
            t.register("A", rating)
    assert t.version == 1


def test_name_taken():
    with pytest.raises(ConflictError):
        field("A").register(" a")


def test_name_stays_taken_after_withdrawal():
    t = field("A")
    t.withdraw("A")
    with pytest.raises(ConflictError):
        t.register("A")


def test_unknown_player():
    t = field("A")
    for ask in (t.player, t.withdraw, t.reinstate, t.excuse, t.card, t.rating, t.rating_history):
        with pytest.raises(NotFoundError):
            ask("Z")


def test_overflow_waits():
    t = field("ABCD", capacity=2)
    assert (t.waiting_list(), t.player("B")["status"], t.player("C")["status"]) == (
        ["C", "D"],
        "active",
        "waiting",
    )


def test_withdrawal_admits_the_longest_waiting():
    t = field("ABC", capacity=2)
    t.register("D", 2900)
    t.withdraw("a")
    assert (t.waiting_list(), t.player("C")["status"], t.player("A")["status"]) == (
        ["D"],
        "active",
        "withdrawn",
    )


def test_waiting_player_withdraws():
    t = field("ABCD", capacity=2)
    t.withdraw("C")
    assert t.waiting_list() == ["D"]


def test_withdrawn_waiter_is_passed_over():
    t = field("ABCD", capacity=2)
    t.withdraw("C")
    t.withdraw("B")
    assert boards(t.pair_round()) == "AD"


def test_place_stays_free_when_the_only_waiter_has_left():
    t = field("ABCD", capacity=3)
    t.withdraw("D")
    t.withdraw("A")
    assert t.register("E")["status"] == "active"


def test_withdrawing_twice():
    t = field("AB")
    t.withdraw("A")
    with pytest.raises(ConflictError):
        t.withdraw("A")


def test_reinstated_player_takes_a_free_place():
    t = field("AB")
    t.withdraw("A")
    t.reinstate("a")
    assert (t.player("A")["status"], t.waiting_list()) == ("active", [])


def test_reinstated_player_queues_last():
    t = field("ABCD", capacity=2)
    t.withdraw("A")
    t.reinstate("A")
    assert (t.waiting_list(), t.player("A")["status"]) == (["D", "A"], "waiting")


def test_reinstated_player_keeps_points():
    t = play(field("ABCD"), "1-0 draw")
    t.withdraw("A")
    t.reinstate("A")
    assert scores(t)["A"] == 2


def test_reinstated_player_keeps_seed_among_equals():
    t = Tournament()
    for name in "BCA":
        t.register(name)
    t.withdraw("B")
    t.reinstate("B")
    assert ranks(t) == "1B 1C 1A"


def test_reinstated_player_is_paired_as_before():
    t = Tournament()
    for name in "ABCD":
        t.register(name, 1200)
    t.withdraw("B")
    t.reinstate("B")
    assert boards(t.pair_round()) == "AC BD"


def test_reinstated_player_qualifies_on_first_registration():
    t = Tournament(rounds=0)
    for name in "XYZ":
        t.register(name, 1800)
    t.withdraw("X")
    t.reinstate("X")
    t.start_knockout(2)
    assert stages(t) == ["XY"]


def test_only_withdrawn_players_are_reinstated():
    t = field("ABC", capacity=2)
    for name in "AC":
        with pytest.raises(ConflictError):
            t.reinstate(name)


def test_late_entry_starts_on_nothing():
    t = play(field("AB", rounds=2), "draw")
    t.register("C", 2500)
    assert scores(t) == {"A": 1, "B": 1, "C": 0}


def test_entries_close_with_the_last_pairing():
    t = field("ABC", rounds=1)
    t.withdraw("C")
    t.pair_round()
    with pytest.raises(PhaseError):
        t.register("D")
    with pytest.raises(PhaseError):
        t.reinstate("C")


def test_entries_close_with_a_straight_knockout():
    with pytest.raises(PhaseError):
        cup("AB").register("C")


def test_nobody_is_admitted_after_closing():
    t = play(field("ABC", rounds=1, capacity=2), "1-0")
    t.withdraw("B")
    assert t.waiting_list() == ["C"]


def test_admission_between_rounds():
    t = play(field("ABC", capacity=2), "1-0")
    t.withdraw("B")
    assert boards(t.pair_round()) == "CA"


def test_player_and_waiting_list_are_copies():
    t = field("ABC", capacity=2)
    t.player("A")["rating"] = 1
    t.waiting_list().clear()
    assert (t.player("A")["rating"], t.waiting_list()) == (2000, ["C"])


def test_phases():
    t = field("AB", rounds=1)
    seen = [t.phase, play(t, "1-0").phase]
    t.start_knockout(2)
    seen.append(t.phase)
    t.report("K1.1", "0-1")
    assert [*seen, t.phase] == ["registration", "swiss", "knockout", "finished"]
