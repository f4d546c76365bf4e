from fractions import Fraction as F

import pytest
from tunesmith import (
    Grid,
    Take,
    TempoMap,
    TuneError,
    parse,
)


def names(phrase):
    return " ".join(str(pitch) for note in phrase for pitch in note.pitches)


def spans(music):
    return [(sound.start, sound.end, sound.midi) for sound in music.sounds()]


def velocities(music):
    return [sound.velocity for sound in music.sounds()]


def test_snap_rounds_halves_up():
    assert [Grid(1).snap(F(n, 4)) for n in (1, 2, 6, 10)] == [0, 1, 2, 3]


def test_swing_bends_each_pair():
    grid = Grid(F(1, 2), F(2, 3))
    assert [grid.swung(F(n, 4)) for n in range(4, 9)] == [1, F(4, 3), F(5, 3), F(11, 6), 2]


def test_straight_undoes_swing():
    grid = Grid(1, F(3, 4))
    assert [grid.straight(beat) for beat in (F(3, 4), F(3, 2), F(15, 4))] == [F(1, 2), 1, F(7, 2)]


def test_snap_allows_for_swing():
    assert [Grid(1, F(3, 4)).snap(F(n, 10)) for n in (7, 16, 18)] == [0, 1, 2]


def test_bad_grids():
    with pytest.raises(TuneError):
        Grid(0)
    with pytest.raises(TuneError):
        Grid(1, F(0))
    with pytest.raises(TuneError):
        Grid(1, F(1))


def test_quantise_snaps_positions():
    assert str(parse("c:4. d e") @ Grid(1)) == "C4:2 D4:1 E4:2"


def test_quantise_drops_collapsed_notes():
    assert parse("!p (3:2 c:8 d e )") @ Grid(F(1, 2)) == parse("!p c:8 e")


def test_take_becomes_notes():
    take = Take().press(F(1, 20), 60).release(F(9, 20), 60).press(1, 61).release(2, 61)
    assert take.phrase(TempoMap(), Grid(1)) == parse("c r c#:2")


def test_take_follows_tempo_and_key():
    take = Take().press(4, 70).release(8, 70)
    assert str(take.phrase(TempoMap(60).set(30, 2), Grid(1), "F")) == "r:3 Bb4:2"


def test_take_forms_chords():
    take = Take().press(0, 67, 50).press(F(1, 10), 60, 96).release(1, 67).release(2, 60)
    assert take.phrase(TempoMap(60), Grid(1)) == parse("!f c+g:2")


def test_tap_lasts_one_step():
    assert (
        str(Take().press(1, 62).release(1, 62).phrase(TempoMap(60), Grid(F(1, 2)))) == "r:1 D4:1/2"
    )


def test_overlap_is_cut():
    take = Take().press(0, 60).press(1, 64).release(2, 64).release(3, 60)
    assert str(take.phrase(TempoMap(60), Grid(1))) == "C4:1 E4:1"


def test_held_bass_precedes_the_melody():
    take = (
        Take().press(1, 36).press(2, 72).release(3, 72).press(3, 74).release(4, 74).release(4, 36)
    )
    assert str(take.phrase(TempoMap(60), Grid(1))) == "r:1 C2:1 C5:1 D5:1"


def test_keys_lifted_in_reverse():
    take = Take().press(0, 65).press(2, 69).release(3, 69).release(3, 65)
    assert spans(take.phrase(TempoMap(), Grid(2))) == [(0, 4, 65), (4, 6, 69)]


def test_second_press_releases():
    take = Take().press(0, 60).press(2, 60).release(3, 60).release(5, 60).press(6, 62)
    assert str(take.phrase(TempoMap(60), Grid(1))) == "C4:2 C4:1"


def test_take_extremes():
    phrase = (
        Take()
        .press(0, 0, 1)
        .press(1, 127, 127)
        .release(2, 0)
        .release(2, 127)
        .phrase(TempoMap(), Grid(1))
    )
    assert (names(phrase), velocities(phrase)) == ("C-1 G9", [1, 127])


def test_bad_presses():
    with pytest.raises(TuneError):
        Take().press(0, 128)
    with pytest.raises(TuneError):
        Take().press(0, -1)
    with pytest.raises(TuneError):
        Take().press(0, 60, 0)
    with pytest.raises(TuneError):
        Take().press(0, 60, 128)
    with pytest.raises(TuneError):
        Take().release(2, 60).press(1, 60)
