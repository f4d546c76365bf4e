from fractions import Fraction as F

import pytest
from tunesmith import (
    Note,
    Phrase,
    Pitch,
    TuneError,
    parse,
)


def names(phrase):
    return " ".join(str(pitch) for note in phrase for pitch in note.pitches)


def lengths(phrase):
    return [note.length for note in phrase]


def spans(music):
    return [(sound.start, sound.end, sound.midi) for sound in music.sounds()]


def velocities(music):
    return [sound.velocity for sound in music.sounds()]


def test_note_validation():
    with pytest.raises(TuneError):
        Note((), F(0))
    with pytest.raises(TuneError):
        Note((), F(1), 0)
    with pytest.raises(TuneError):
        Note((), F(1), 128)
    assert Note((), F(1), 1).velocity == 1


def test_note_defaults():
    note = Note((), F(1))
    assert (note.velocity, note.staccato, note.tied) == (80, False, False)


def test_rests():
    assert (str(Phrase.rest(3)), len(Phrase.rest(0)), Phrase().length) == ("r:3", 0, 0)
    with pytest.raises(TuneError):
        Phrase.rest(-1)


def test_equality():
    assert [parse("c") == other for other in (parse("c4:4"), parse("c>"), "c")] == [
        True,
        False,
        False,
    ]


def test_join_and_repeat():
    assert parse("c") + parse("d e") * 2 == parse("c d e d e")


def test_stretch_and_divide():
    assert parse("c d:8").stretch(2) == parse("c:2 d:4")
    assert lengths(parse("c d:2") / 3) == [F(1, 3), F(2, 3)]
    with pytest.raises(TuneError):
        parse("c") / 0


def test_delay():
    assert str(parse("c") >> F(1, 2)) == "r:1/2 C4:1"


def test_backwards():
    assert str(-parse("c:2~ c:4 d e~")) == "E4:1 D4:1 C4:1~ C4:2"


def test_backwards_keeps_a_tied_chain():
    assert spans(-parse("g~ g~ g a")) == [(0, 1, 69), (1, 4, 67)]


def test_transpose_phrase():
    assert parse("!p c+e' r g~").transpose("M3") == parse("!p e+g#' r b~")


def test_step_phrase():
    assert names(parse("d f a", "D").step(2, "D")) == "F#4 A4 C#5"


def test_invert_phrase():
    assert names(parse("c e g").invert(Pitch.parse("C4"))) == "C4 Ab3 F3"


def test_cut_shortens_edges():
    assert str(parse("c:2 d e").cut(1, 5)) == "C4:1 D4:2 E4:1"


def test_cut_on_boundaries():
    assert str(parse("c d~ d~ d").cut(1, 3)) == "D4:1~ D4:1"


def test_cut_keeps_velocity_and_staccato():
    assert parse("!f c:2' d").cut(1, 3) == parse("!f c' d")


def test_sounds_skip_rests():
    assert spans(parse("c r:8 e:2")) == [(0, 1, 60), (F(3, 2), F(7, 2), 64)]


def test_chord_sounds_rise_and_merge():
    assert spans(parse("g+c#+db")) == [(0, 1, 61), (0, 1, 67)]


def test_tie_keeps_first_velocity():
    phrase = parse("!p c~ !f c:2 c")
    assert spans(phrase) == [(0, 3, 60), (3, 5, 60)]
    assert velocities(phrase) == [48, 96]


def test_tie_joins_enharmonics():
    assert spans(parse("f#~ gb")) == [(0, 2, 66)]


def test_tie_joins_common_chord_notes():
    assert spans(parse("c+e~ e+g")) == [(0, 1, 60), (0, 2, 64), (1, 2, 67)]


def test_tie_does_not_cross_a_rest():
    assert spans(parse("c~ r c")) == [(0, 1, 60), (2, 3, 60)]


def test_dropped_chord_note_is_struck_again():
    assert spans(parse("c+g~ c~ c+g")) == [(0, 3, 60), (0, 1, 67), (2, 3, 67)]


def test_unmatched_ties_do_not_pile_up():
    assert spans(parse("d~ e~ d")) == [(0, 1, 62), (1, 2, 64), (2, 3, 62)]


def test_tie_across_a_repeat():
    assert spans(parse("|: c d c~ :|"))[2] == (2, 4, 60)


def test_tie_into_the_first_ending_only():
    assert spans(parse("|: a~ [1 a [2 b~ :| a"))[1:] == [(2, 3, 69), (3, 4, 71), (4, 5, 69)]


def test_staccato():
    assert spans(parse("c' d'~ d:2' e'~")) == [(0, F(1, 2), 60), (1, 3, 62), (4, 6, 64)]
