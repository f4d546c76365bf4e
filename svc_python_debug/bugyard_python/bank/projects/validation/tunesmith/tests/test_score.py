from fractions import Fraction as F

import pytest
from tunesmith import (
    Grid,
    Key,
    NotationError,
    Score,
    TuneError,
    parse,
)


def names(phrase):
    return " ".join(str(pitch) for note in phrase for pitch in note.pitches)


def spans(music):
    return [(sound.start, sound.end, sound.midi) for sound in music.sounds()]


def velocities(music):
    return [sound.velocity for sound in music.sounds()]


def tune(text, key="C"):
    score = Score(key)
    score.voice("v").play(text)
    return score


def test_empty_score():
    score = Score()
    assert (score.key, score.length, score.bars, score.duration) == (Key(), 0, 0, 0)


def test_longest_voice_sets_the_length():
    score = tune("c d")
    score.voice("low").play("c:1 d:4").mute()
    assert (score.length, score.bars, score.duration) == (5, 2, F(5, 2))


def test_tempo_at_a_bar():
    assert Score().meter(3, 4).tempo(90).tempo(40, 3, F(3, 2)).tempos.changes == [(0, 90), (6, 60)]
    with pytest.raises(TuneError):
        Score().tempo(-60, 1, -1)


def test_retimed_score():
    score = tune("c:1 d")
    assert score.duration == 4
    assert score.tempo(48).duration == 10


def test_channels_skip_drums():
    score = Score()
    assert [score.voice(str(n)).channel for n in range(15)] == [*range(9), *range(10, 16)]
    with pytest.raises(TuneError, match="no channel left"):
        score.voice("extra")
    assert score.voice("kit", drums=True).channel == 9


def test_voice_is_found_again():
    score = Score("G")
    score.voice("a") << "f5:8" << parse("f") << "f"
    assert str(score.voice("a").phrase) == "F#5:1/2 F4:1 F#4:1"
    assert [(voice.name, voice.program) for voice in score] == [("a", 0)]


def test_bar_lines_are_checked():
    voice = Score().meter(3, 4).meter(2, 4, 2).voice("v").play("c d e | f g |")
    with pytest.raises(NotationError, match="bar line inside bar 3 at token 2"):
        voice.play("a | b")
    assert voice.phrase.length == 5


def test_bar_check_continues_the_voice():
    assert Score().voice("v").rest(3).play("g | c:1 |").phrase.length == 8


def test_bar_check_covers_every_pass():
    with pytest.raises(NotationError, match="inside bar 3 at token 3"):
        tune("|: c:1 | d:4 :|")


def test_bar_check_after_a_pickup():
    voice = Score().voice("v").play("c")
    with pytest.raises(NotationError, match="inside bar 2"):
        voice.play("d:1 |")


def test_triplets_fill_a_bar():
    assert tune("(3:2 c:2 d e ) | f:1 |").bars == 2


def test_at_bar_pads():
    voice = Score().meter(6, 8).voice("v").play("c").at_bar(3).at_bar(3)
    assert str(voice.phrase) == "C4:1 r:5"
    with pytest.raises(TuneError, match="already past"):
        voice.rest(F(1, 2)).at_bar(3)


def test_tie_across_calls():
    voice = Score().voice("v").play("c~")
    assert spans(voice) == [(0, 1, 60)]
    assert spans(voice.play("c")) == [(0, 2, 60)]


def test_transposed_after_listening():
    voice = Score().voice("v").play("c")
    voice.sounds()
    assert spans(voice.transpose("P5")) == [(0, 1, 67)]


def test_quantised_after_listening():
    voice = Score().voice("v").play("c:4. d:8")
    voice.sounds()
    assert spans(voice.quantise(Grid(1))) == [(0, 2, 60)]


def test_transposing_instrument():
    voice = Score().voice("v").play("d").instrument(71, "-M2")
    assert (spans(voice), names(voice.phrase), voice.program) == ([(0, 1, 60)], "D4", 71)
    assert spans(voice.instrument(0)) == [(0, 1, 62)]


def test_bad_instruments():
    voice = Score().voice("v").instrument(127)
    with pytest.raises(TuneError):
        voice.instrument(128)
    with pytest.raises(TuneError):
        voice.instrument(-1)
    with pytest.raises(TuneError):
        voice.instrument(5, "X")
    assert voice.program == 127


def test_sounding_range():
    assert spans(Score().voice("v").play("g9")) == [(0, 1, 127)]
    assert spans(Score().voice("v").play("c0").instrument(0, "-P8")) == [(0, 1, 0)]
    with pytest.raises(TuneError):
        Score().voice("v").play("g#9").sounds()
    with pytest.raises(TuneError):
        Score().voice("v").play("cb0").instrument(0, "-P8").sounds()


def test_gain_rounds_and_clamps():
    voice = Score().voice("v").play("c !ff d")
    assert velocities(voice.gain(F(1, 32))) == [3, 4]
    assert velocities(voice.gain(F(3, 2))) == [120, 127]
    assert velocities(voice.gain(F(1, 999))) == [1, 1]
    with pytest.raises(TuneError):
        voice.gain(0)


def test_swing_moves_both_ends():
    assert spans(Score().voice("v").play("c:8 d").swing(Grid(F(1, 2), F(2, 3)))) == [
        (0, F(2, 3), 60),
        (F(2, 3), 1, 62),
    ]


def test_mute_and_solo():
    score = Score()
    a, b, c = (score.voice(name) for name in "abc")
    a.mute()
    assert score.audible == [b, c]
    c.solo()
    assert score.audible == [c]
    a.mute(False)
    c.solo(False)
    assert score.audible == [a, b, c]


def test_muted_soloist_silences_all():
    score = tune("c")
    score.voice("b").solo().mute()
    assert score.audible == []


def test_score_transposition_spares_drums():
    score = tune("c e")
    score.voice("kit", drums=True).play("c2")
    score.transpose("M2").voice("v").play("f")
    assert (str(score.key), [names(voice.phrase) for voice in score]) == ("D", ["D4 F#4 F#4", "C2"])


def test_join_starts_a_new_bar():
    joined = tune("c", "F") + tune("d", "G")
    assert (str(joined.voice("v").phrase), str(joined.key)) == ("C4:1 r:3 D4:1", "F")


def test_join_splices_meters():
    first = tune("c:2. d").meter(3, 4).meter(6, 8, 2).meter(5, 4, 4)
    assert (first + Score().meter(2, 4, 3)).meters.changes == [
        (1, 3, 4),
        (2, 6, 8),
        (3, 4, 4),
        (5, 2, 4),
    ]


def test_join_splices_tempos():
    first = tune("c:1").tempo(60).tempo(200, 3)
    assert (first + Score().tempo(90).tempo(30, 2)).tempos.changes == [(0, 60), (4, 90), (8, 30)]


def test_join_changes_tempo_at_the_bar_line():
    assert (tune("c:2").tempo(60) + tune("d")).tempos.changes == [(0, 60), (4, 120)]


def test_joined_duration_includes_the_padding():
    assert (tune("c:1 d:4").tempo(30) + tune("e:2")).duration == 17


def test_join_matches_voices_by_name():
    first, second = tune("c"), Score()
    first.voice("v").instrument(5)
    second.voice("w").instrument(7).play("e")
    second.voice("v").instrument(9)
    second.voice("kit", drums=True)
    assert [(v.name, v.channel, v.program, v.phrase.length) for v in first + second] == [
        ("v", 0, 5, 4),
        ("w", 1, 7, 5),
        ("kit", 9, 0, 4),
    ]


def test_join_leaves_its_operands_alone():
    first = tune("c")
    joined = first + first
    joined.tempo(60).meter(3, 4).voice("v").mute().play("d")
    assert (first.length, first.duration, len(first.audible), first.meters.changes) == (
        1,
        F(1, 2),
        1,
        [(1, 4, 4)],
    )


def test_joined_voice_reads_the_joined_key():
    joined = (tune("c:1") + tune("d:1")).transpose("P5")
    assert names(joined.voice("v").play("f").phrase) == "G4 A4 F#4"


def test_joined_voice_follows_the_joined_meter():
    joined = tune("c:1") + tune("d:2.").meter(3, 4)
    assert joined.voice("v").at_bar(4).phrase.length == 10


def test_new_voice_enters_at_the_join():
    second = Score().meter(2, 4)
    second.voice("w").play("g")
    assert spans((tune("c:1 d") + second).voice("w")) == [(8, 9, 67)]
