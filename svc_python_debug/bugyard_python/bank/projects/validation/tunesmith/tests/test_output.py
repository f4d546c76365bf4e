from fractions import Fraction as F

import pytest
from tunesmith import (
    Grid,
    Player,
    Score,
    TuneError,
    render,
    to_midi,
)


def tune(text, key="C"):
    score = Score(key)
    score.voice("v").play(text)
    return score


def onsets(score):
    return [event.time for event in render(score) if event.kind == "on"]


def tracks(score, *resolution):
    return [chunk[4:].hex(" ") for chunk in to_midi(score, *resolution).split(b"MTrk")[1:]]


def test_render_one_note():
    assert render(tune("r !f c")) == [(F(1, 2), "on", 0, 60, 96), (1, "off", 0, 60, 0)]


def test_offs_come_first():
    assert [event.kind for event in render(tune("c c"))] == ["on", "off", "on", "off"]


def test_events_by_channel_then_pitch():
    score = tune("g+e")
    score.voice("b").play("c")
    score.voice("quiet").play("d").mute()
    assert [(event.channel, event.midi) for event in render(score)] == [
        (0, 64),
        (0, 67),
        (1, 60),
    ] * 2


def test_note_across_a_tempo_change():
    assert [event.time for event in render(tune("r:2 c:1").tempo(60, 2))] == [1, 4]


def test_render_after_transposing():
    score = tune("a")
    render(score)
    assert render(score.transpose("-P8"))[0].midi == 57


def test_render_joined_scores():
    assert onsets(tune("c d e").tempo(40) + tune("f g").tempo(240)) == [0, F(3, 2), 3, 6, F(25, 4)]


def test_advance_is_half_open():
    player = Player(tune("c d").tempo(60))
    assert player.advance(0) == []
    assert player.advance(1) == [(0, "on", 0, 60, 80)]
    assert player.advance(F(1, 2)) == [(1, "off", 0, 60, 0), (1, "on", 0, 62, 80)]
    assert (player.position, player.sounding) == (F(3, 2), [(0, 62)])


def test_advance_cannot_go_back():
    with pytest.raises(TuneError):
        Player(Score()).advance(-1)


def test_stop_ends_notes_once():
    player = Player(tune("e+c:1"))
    player.advance(1)
    assert player.stop() == [(1, "off", 0, 60, 0), (1, "off", 0, 64, 0)]
    assert player.advance(5) == []


def test_seek_ends_notes_where_it_was():
    player = Player(tune("c:1 d"))
    player.advance(1)
    assert player.seek(2) == [(1, "off", 0, 60, 0)]
    assert (player.position, player.advance(1)) == (2, [(2, "on", 0, 62, 80)])


def test_rewind_ends_a_chord():
    player = Player(tune("r:1 f+a"))
    player.advance(3)
    assert [event.time for event in player.seek(1)] == [3, 3]
    assert player.sounding == []


def test_seek_beyond_the_end():
    player = Player(tune("b:2").tempo(30))
    player.advance(F(1, 4))
    assert player.seek(5) == [(F(1, 4), "off", 0, 71, 0)]
    assert player.position == 32


def test_seek_picks_up_edits():
    score = tune("c")
    player = Player(score)
    score.voice("v").play("d")
    assert len(player.advance(9)) == 2
    player.seek(1)
    assert len(player.advance(9)) == 4


def test_bad_seek_keeps_notes():
    player = Player(tune("c:1"))
    player.advance(1)
    with pytest.raises(TuneError):
        player.seek(0)
    assert player.sounding == [(0, 60)]


def test_empty_file():
    assert to_midi(Score()) == b"MThd" + bytes.fromhex(
        "00000006 0001 0001 0060"
    ) + b"MTrk" + bytes.fromhex("00000019 00ff59020000 00ff580404021808 00ff510307a120 00ff2f00")


def test_header_counts_audible_voices():
    score = tune("c")
    score.voice("b").mute()
    assert to_midi(score, 32767)[8:14].hex() == "000100027fff"


def test_bad_resolutions():
    with pytest.raises(TuneError):
        to_midi(Score(), 0)
    with pytest.raises(TuneError):
        to_midi(Score(), 32768)


def test_voice_track():
    assert tracks(tune("c"))[1] == "00 ff 03 01 76 00 c0 00 00 90 3c 50 60 80 3c 00 00 ff 2f 00"


def test_channel_program_and_name():
    score = Score()
    score.voice("é", drums=True).instrument(8).play("d2")
    assert tracks(score)[1] == "00 ff 03 02 c3 a9 00 c9 08 00 99 26 50 60 89 26 00 00 ff 2f 00"


def test_running_status():
    assert (
        tracks(tune("e+c c"), 1)[1][24:]
        == "00 90 3c 50 00 40 50 01 80 3c 00 00 40 00 00 90 3c 50 01 80 3c 00 00 ff 2f 00"
    )


def test_long_deltas():
    assert tracks(tune("c:1 r:64"), 4096)[1][36:] == "81 80 00 80 3c 00 82 00 ff 2f 00"


def test_ticks_round_halves_up():
    assert tracks(tune("r:8 c:2"), 1)[1][24:] == "01 90 3c 50 02 80 3c 00 00 ff 2f 00"


def test_tickless_notes_are_omitted():
    assert tracks(tune("c:16 r:2"), 1)[1][24:] == "02 ff 2f 00"


def test_conductor_order():
    score = Score("Cm").tempo(90, 2).meter(6, 8, 2).meter(3, 4, 3)
    assert tracks(score, 2) == [
        "00 ff 59 02 fd 01 00 ff 58 04 04 02 18 08 00 ff 51 03 07 a1 20 "
        "08 ff 58 04 06 03 18 08 00 ff 51 03 0a 2c 2b 06 ff 58 04 03 02 18 08 00 ff 2f 00"
    ]


def test_tempo_limits_of_the_file():
    assert tracks(Score().tempo(F(60_000_000, 0xFFFFFF)))[0][54:62] == "ff ff ff"
    assert tracks(Score().tempo(60_000_000))[0][54:62] == "00 00 01"
    with pytest.raises(TuneError):
        to_midi(Score().tempo(F(60_000_000, 0x1000000)))
    with pytest.raises(TuneError):
        to_midi(Score().tempo(200_000_000))


def test_file_uses_the_sounding_pitch():
    score = tune("d")
    score.voice("v").instrument(71, "-M2")
    assert tracks(score)[1][24:47] == "00 90 3c 50 60 80 3c 00"


def test_file_uses_swing():
    score = tune("r:8 g")
    score.voice("v").swing(Grid(F(1, 2), F(2, 3)))
    assert tracks(score)[1][24:47] == "40 90 43 50 20 80 43 00"


def test_file_uses_gain():
    score = tune("!f a")
    score.voice("v").gain(F(1, 2))
    assert tracks(score)[1][24:35] == "00 90 45 30"


def test_events_use_the_voice_settings():
    score = tune("r:8 e")
    score.voice("v").instrument(32, "-P8").gain(F(1, 4)).swing(Grid(F(1, 2), F(3, 4)))
    assert render(score)[0] == (F(3, 8), "on", 0, 52, 20)


def test_part_entering_mid_bar():
    score = Score().meter(3, 4)
    score.voice("v").rest(2).play("e | f:2. |")
    assert onsets(score) == [1, F(3, 2)]


def test_half_tick_note_is_kept():
    assert tracks(tune("d:16"), 2)[1][24:] == "00 90 3e 50 01 80 3e 00 00 ff 2f 00"
