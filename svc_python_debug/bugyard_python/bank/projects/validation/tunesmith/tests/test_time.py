from fractions import Fraction as F

import pytest
from tunesmith import (
    MeterMap,
    TempoMap,
    TuneError,
)


def test_default_meter():
    meters = MeterMap()
    assert (meters.changes, meters.start_of(3), meters.locate(9)) == ([(1, 4, 4)], 8, (3, 1))


def test_meter_changes():
    meters = MeterMap().set(7, 8, 4).set(3, 4, 2)
    assert meters.changes == [(1, 4, 4), (2, 3, 4), (4, 7, 8)]
    assert [meters.start_of(bar) for bar in range(1, 6)] == [0, 4, 7, 10, F(27, 2)]


def test_locate_boundaries():
    meters = MeterMap().set(6, 8).set(2, 2, 2)
    assert [meters.locate(beat) for beat in (0, F(5, 2), 3, 7)] == [
        (1, 0),
        (1, F(5, 2)),
        (2, 0),
        (3, 0),
    ]


def test_partial_bars_count():
    assert [MeterMap().bars_in(beats) for beats in (0, 1, 4, F(9, 2))] == [0, 1, 1, 2]


def test_meter_extremes():
    assert [MeterMap().set(*meter).bar_length(1) for meter in ((1, 1), (32, 32), (5, 16))] == [
        4,
        4,
        F(5, 4),
    ]


def test_bad_meters():
    with pytest.raises(TuneError):
        MeterMap().set(3, 3)
    with pytest.raises(TuneError):
        MeterMap().set(0, 4)
    with pytest.raises(TuneError):
        MeterMap().set(33, 4)
    with pytest.raises(TuneError):
        MeterMap().set(3, 4, 0)


def test_bad_positions():
    with pytest.raises(TuneError):
        MeterMap().start_of(0)
    with pytest.raises(TuneError):
        MeterMap().bar_length(0)
    with pytest.raises(TuneError):
        MeterMap().locate(-1)


def test_default_tempo():
    assert TempoMap().seconds(3) == F(3, 2)


def test_tempo_changes_accumulate():
    tempos = TempoMap(60).set(30, 6).set(120, 2)
    assert [tempos.seconds(beat) for beat in (1, 2, 6, 7)] == [1, 2, 4, 6]
    assert [tempos.bpm_at(beat) for beat in (0, 2, 5, 6)] == [60, 120, 120, 30]


def test_seconds_to_beats():
    tempos = TempoMap(90).set(40, 3)
    assert [tempos.beat_at(time) for time in (0, 1, 2, 5)] == [0, F(3, 2), 3, 5]


def test_new_change_after_a_lookup():
    tempos = TempoMap()
    assert tempos.seconds(4) == 2
    assert tempos.set(60, 2).seconds(4) == 3


def test_replaced_change_after_a_lookup():
    tempos = TempoMap()
    assert tempos.seconds(4) == 2
    assert tempos.set(80).seconds(4) == 3
    assert tempos.changes == [(0, 80)]


def test_replaced_later_change_moves_beats():
    tempos = TempoMap(60).set(30, 1)
    assert tempos.beat_at(3) == 2
    assert tempos.set(90, 1).beat_at(3) == 4


def test_bad_tempos():
    with pytest.raises(TuneError):
        TempoMap(0)
    with pytest.raises(TuneError):
        TempoMap().set(0)
    with pytest.raises(TuneError):
        TempoMap().set(60, -1)
    with pytest.raises(TuneError):
        TempoMap().seconds(-1)
    with pytest.raises(TuneError):
        TempoMap().beat_at(-1)


def test_ramp_defaults():
    assert TempoMap(100).ramp(60, 2, 10).changes == [(0, 100), (4, 90), (6, 80), (8, 70), (10, 60)]


def test_ramp_replaces_inner_changes():
    tempos = TempoMap().set(60, 1).set(200, 2).set(50, 9).ramp(120, 1, 5, 2)
    assert tempos.changes == [(0, 120), (1, 60), (3, 90), (5, 120), (9, 50)]
    assert tempos.seconds(5) == F(23, 6)


def test_bad_ramps():
    tempos = TempoMap().set(90, 2)
    with pytest.raises(TuneError):
        tempos.ramp(60, 4, 4)
    with pytest.raises(TuneError):
        tempos.ramp(60, 0, 4, 0)
    with pytest.raises(TuneError):
        tempos.ramp(0, 0, 4)
    assert tempos.changes == [(0, 120), (2, 90)]


def test_scaled_map_is_new():
    tempos = TempoMap(60).set(90, 4)
    assert (tempos * 2).changes == [(0, 120), (4, 180)]
    assert tempos.changes == [(0, 60), (4, 90)]
