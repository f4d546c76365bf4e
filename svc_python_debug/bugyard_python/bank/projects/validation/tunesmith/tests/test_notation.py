from fractions import Fraction as F

import pytest
from tunesmith import (
    Key,
    NotationError,
    Note,
    Pitch,
    parse,
)


def names(phrase):
    return " ".join(str(pitch) for note in phrase for pitch in note.pitches)


def lengths(phrase):
    return [note.length for note in phrase]


def velocities(music):
    return [sound.velocity for sound in music.sounds()]


def test_plain_note():
    assert parse("c").notes == (Note((Pitch.parse("C4"),), F(1), 80, False, False),)


def test_octave_and_value_carry_on():
    assert str(parse("c5:8 d e3 r:2 f")) == "C5:1/2 D5:1/2 E3:1/2 r:2 F3:2"


def test_dots():
    assert lengths(parse("c:4. d e:2.. f:64 g:1")) == [F(3, 2), F(3, 2), F(7, 2), F(1, 16), 4]


def test_chord_octaves_carry_on():
    assert str(parse("g3+b+d4:2 e")) == "G3+B3+D4:2 E4:2"


def test_accidental_signs():
    assert names(parse("b bb bbb bn c## f#")) == "B4 Bb4 Bbb4 B4 C##4 F#4"


def test_key_applies():
    assert names(parse("f c5 g", "D")) == "F#4 C#5 G5"


def test_accidental_lasts_for_the_bar():
    assert names(parse("f# f | f")) == "F#4 F#4 F4"


def test_accidental_is_for_one_octave():
    assert names(parse("fn f5 f4", Key(1))) == "F4 F#5 F4"


def test_repeat_start_clears_accidentals():
    assert names(parse("c# |: c :|")) == "C#4 C4 C4"


def test_repeat_end_clears_accidentals():
    assert names(parse("|: bn :| b", "F")) == "B4 B4 Bb4"


def test_endings_clear_accidentals():
    assert names(parse("|: [1 g# [2 g :|")) == "G#4 G4"


def test_key_change_clears_accidentals():
    assert names(parse("e# b @Eb e b")) == "E#4 B4 Eb4 Bb4"


def test_dynamics():
    assert velocities(parse("c !pp c !p c !mp c !mf c !f c !ff c c")) == [
        80,
        32,
        48,
        64,
        80,
        96,
        112,
        112,
    ]


def test_accents():
    assert velocities(parse("c> d !ff e> f")) == [100, 80, 127, 112]


def test_marks():
    assert str(parse("c' d~ e:8~' f")) == "C4:1' D4:1~ E4:1/2'~ F4:1/2"


def test_triplet():
    assert lengths(parse("(3:2 c:8 d e ) f")) == [F(1, 3)] * 3 + [F(1, 2)]


def test_nested_tuplets():
    assert lengths(parse("(3:2 c (5:4 d ) e ) f")) == [F(2, 3), F(8, 15), F(2, 3), 1]


def test_duplet_stating_its_value():
    assert lengths(parse("(2:3 c:4 d ) r")) == [F(3, 2), F(3, 2), 1]


def test_comments():
    assert names(parse("c % d e\nf%g")) == "C4 F4"


def test_unexpected_token():
    with pytest.raises(NotationError, match="unexpected h at token 2") as caught:
        parse("c % x y\nh")
    assert caught.value.token == 2


def test_bad_note_value():
    with pytest.raises(NotationError, match="unexpected c:3 at token 1"):
        parse("c:3")


def test_unbalanced_tuplets():
    with pytest.raises(NotationError, match="unclosed tuplet at token 3"):
        parse("(3:2 c (3:2 d")
    with pytest.raises(NotationError, match="at token 2"):
        parse("c )")


def test_bad_key_change():
    with pytest.raises(NotationError, match="at token 2"):
        parse("c @X")


def test_simple_repeat():
    assert names(parse("c |: d e :| f")) == "C4 D4 E4 D4 E4 F4"


def test_counted_repeat():
    assert [len(parse(f"|: c :|x{n}")) for n in (1, 3, 12)] == [1, 3, 12]


def test_two_endings():
    assert names(parse("|: c [1 d [2 e :|")) == "C4 D4 C4 E4"


def test_endings_raise_the_count():
    assert names(parse("|: c [1,3 d [2 e ] f :|")) == "C4 D4 F4 C4 E4 F4 C4 D4 F4"


def test_stated_count_beats_endings():
    assert names(parse("|: c [3 d :|x2")) == "C4 C4"


def test_nested_repeats():
    assert names(parse("|: c |: d :|x3 :|")) == "C4 D4 D4 D4 C4 D4 D4 D4"


def test_repeat_inside_an_ending():
    assert names(parse("|: c [2 |: d :| e :|")) == "C4 C4 D4 D4 E4"


def test_inner_endings_are_independent():
    assert names(parse("|: |: [1 a [2 b :| [1 g :|")) == "A4 B4 G4 A4 B4"


def test_repeat_inside_a_first_ending():
    assert names(parse("|: [1 |: f :|x3 [2 g :|")) == "F4 F4 F4 G4"


def test_repeat_inside_a_middle_ending():
    assert parse("|: c:1 [2 |: d:8 :|x4 [3 e:2 :|").length == 16


def test_state_follows_written_order():
    assert str(parse("|: c d5:8 :| e")) == "C4:1 D5:1/2 C4:1 D5:1/2 E5:1/2"


def test_unbalanced_repeats():
    with pytest.raises(NotationError, match="no open repeat at token 2"):
        parse("c :|")
    with pytest.raises(NotationError, match="no open repeat at token 1"):
        parse("[1 c")
    with pytest.raises(NotationError, match="unclosed repeat at token 3"):
        parse("|: c |: d")
