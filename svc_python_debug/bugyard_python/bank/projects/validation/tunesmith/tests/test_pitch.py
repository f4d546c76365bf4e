import pytest
from tunesmith import Interval, Key, Pitch, TuneError


def test_pitch_fields():
    pitch = Pitch.parse("Bbb-1")
    assert (pitch.letter, pitch.alter, pitch.octave, str(pitch)) == ("B", -2, -1, "Bbb-1")


def test_midi_numbers_of_naturals():
    assert [Pitch.parse(f"{letter}4").midi for letter in "CDEFGAB"] == [60, 62, 64, 65, 67, 69, 71]


def test_accidentals_cross_octaves():
    assert [Pitch.parse(name).midi for name in ("Cb4", "B#3", "F##2", "C-1")] == [59, 60, 43, 0]


def test_bad_pitch():
    with pytest.raises(TuneError):
        Pitch.parse("C#b4")


def test_perfect_intervals():
    assert [Interval.parse(name).semitones for name in ("P1", "A4", "d5", "P8", "P12")] == [
        0,
        6,
        6,
        12,
        19,
    ]


def test_imperfect_intervals():
    assert [Interval.parse(name).semitones for name in ("m2", "M3", "A6", "d7", "M10")] == [
        1,
        4,
        10,
        9,
        16,
    ]


def test_bad_intervals():
    with pytest.raises(TuneError):
        Interval.parse("P3")
    with pytest.raises(TuneError):
        Interval.parse("M5")
    with pytest.raises(TuneError):
        Interval.parse("M0")


def test_interval_arithmetic():
    assert Interval.parse("M3") + Interval.parse("m3") == Interval(4, 7)
    assert Interval.parse("M2") * 3 == Interval.parse("A4")
    assert Interval.parse("-m6") == Interval(-5, -8)


def test_transposition_keeps_spelling():
    assert [
        str(Pitch.parse("B3") + Interval.parse(name)) for name in ("m2", "A4", "-M3", "d7")
    ] == ["C4", "E#4", "G3", "Ab4"]


def test_pitch_difference():
    assert Pitch.parse("Eb5") - Pitch.parse("C4") == Interval.parse("m10")


def test_key_signatures():
    assert [Key.parse(name).sharps for name in ("C", "F#", "Cb", "Am", "Bbm", "C#")] == [
        0,
        6,
        -7,
        0,
        -5,
        7,
    ]
    assert Key() == Key.parse("C")


def test_key_names():
    assert [str(key) for key in (Key(-3), Key(3, True), Key(-7, True), Key(2))] == [
        "Eb",
        "F#m",
        "Abm",
        "D",
    ]


def test_bad_keys():
    with pytest.raises(TuneError):
        Key.parse("G#")
    with pytest.raises(TuneError):
        Key.parse("Fb")
    with pytest.raises(TuneError):
        Key.parse("H")


def test_signature_alters_letters():
    assert [Key.parse("D").alter(letter) for letter in "FCGB"] == [1, 1, 0, 0]
    assert [Key.parse("Bb").alter(letter) for letter in "BEAF"] == [-1, -1, 0, 0]


def test_membership():
    assert [Pitch.parse(name) in Key.parse("G") for name in ("F#2", "F4", "Gb4")] == [
        True,
        False,
        False,
    ]


def test_relative_keys():
    assert ~Key.parse("Eb") == Key.parse("Cm")
    assert ~Key.parse("Em") == Key.parse("G")


def test_key_transposition():
    assert Key.parse("Dm") + Interval.parse("M2") == Key.parse("Em")
    assert Key.parse("B") + Interval.parse("M2") == Key.parse("C#")
    assert Key.parse("Db") + Interval.parse("-M2") == Key.parse("Cb")


def test_remote_keys_are_respelled():
    assert Key.parse("F#") + Interval.parse("M2") == Key.parse("Ab")
    assert Key.parse("Gb") + Interval.parse("-M2") == Key.parse("E")
    assert Key.parse("C#") + Interval.parse("A1") * 2 == Key.parse("Eb")


def test_degrees():
    assert [str(Key.parse("F#m").degree(n)) for n in (1, 3, 5, 8)] == ["F#4", "A4", "C#5", "F#5"]
    assert str(Key.parse("F").degree(4, 2)) == "Bb2"


def test_step_keeps_chromatic_colour():
    assert str(Key.parse("G").step(Pitch.parse("C#4"), 3)) == "F##4"
    assert str(Key.parse("G").step(Pitch.parse("F4"), -4)) == "Bb3"


def test_spelling_prefers_the_scale():
    assert [str(Key.parse("Gb").spell(59)), str(Key.parse("C#").spell(60))] == ["Cb4", "B#3"]


def test_spelling_outside_the_scale():
    assert [str(Key.parse(name).spell(66)) for name in ("C", "F")] == ["F#4", "Gb4"]
    assert str(Key.parse("D").spell(65)) == "F4"
    assert str(Key.parse("A").spell(70)) == "A#4"
