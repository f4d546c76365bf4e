import gzip
from pathlib import Path

import pytest

from bugyard.evaluation.journal import open_journal
from bugyard.evaluation.results import read_run
from bugyard.evaluation.summary import summarise
from bugyard_shared.errors import BugyardError
from tests.toolkit.evaluation.stand_ins import run_of, text_of

VERSION_1 = Path(__file__).with_name("version-1.jsonl")
SCORES = {"t/a/1": [1], "t/b/1": [0.5]}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run.jsonl"


def test_a_version_1_file_still_reads():
    run = read_run(VERSION_1)
    summary = summarise(run)
    assert (summary.model, summary.planned, summary.scored, summary.lost) == ("org/tiny", 4, 3, 1)
    assert summary.groups[0].score.mean == 0.75
    assert run.pending() == [("fix_query/b", 1)]
    assert run.episodes()[1].turns[0].reply.incident == "cut_off"


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("crlf.jsonl", lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")),
        ("blank.jsonl", lambda data: b"\n" + data.replace(b"\n", b"\n\n")),
        ("unended.jsonl", bytes.rstrip),
        ("run.jsonl.gz", gzip.compress),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, name, save):
    (tmp_path / name).write_bytes(save(VERSION_1.read_bytes()))
    assert read_run(tmp_path / name) == read_run(VERSION_1)


def test_a_file_cut_anywhere_resumes_to_the_same_bytes(path):
    run = run_of(SCORES)
    whole = text_of(run).encode()
    ends = [at + step for at, byte in enumerate(whole) if byte == 10 for step in (-1, 0, 1, 2)]
    for length in {*range(0, len(whole), 37), 5, *ends}:
        path.write_bytes(whole[:length])
        with open_journal(path, run.header) as journal:
            for slot in journal.run.pending():
                journal.add(run.played[slot])
        assert path.read_bytes() == whole


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (text_of(run_of(SCORES, model="other")), "model was 'other' and is now 'm'"),
        (text_of(run_of(SCORES, versions={"t": "0"})), "the version of t was '0' and is now '1'"),
        (text_of(run_of(SCORES)).replace('"version": 1', '"version": 2'), "Upgrade Bugyard"),
        (text_of(run_of(SCORES)).replace('"score": 1.0', '"score": }', 1), "line 2 is not an"),
        (text_of(run_of(SCORES)).replace('"sample": 0', '"sample": 7'), "of another run"),
        ("my notes", "not a result file"),
        ('{"problem_id": "t/a/1"}\n', "not a result file"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_file_that_is_not_this_run_is_refused_and_untouched(path, text, message):
    path.write_text(text)
    with pytest.raises(BugyardError, match=message), open_journal(path, run_of(SCORES).header):
        pass
    assert path.read_text() == text


def test_a_run_that_scored_nothing_gives_way_to_corrected_settings(path):
    path.write_text(text_of(run_of({"t/a/1": [None]}, model="typo")))
    with open_journal(path, run_of(SCORES).header):
        assert read_run(path).header.agent.model == "m"


def test_two_runs_cannot_write_one_file(path):
    header = run_of(SCORES).header
    with (
        open_journal(path, header),
        pytest.raises(BugyardError, match="Another"),
        open_journal(path, header),
    ):
        pass


def test_lost_episodes_are_retried_after_the_unplayed_ones():
    run = run_of({"t/a/1": [None, 1], "t/b/1": [0]})
    assert run.pending() == [("t/b/1", 1), ("t/a/1", 0)]
