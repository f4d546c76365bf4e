import gzip
import json

import pytest

from bugyard_shared.errors import BadInputError
from bugyard_shared.packs import Imported, load_packs, write_pack
from bugyard_shared.records import read_records

RECORDS = [{"id": "ü\u2028"}, {"id": 2}]
LINES = "\n".join(json.dumps(record, ensure_ascii=False) for record in RECORDS)


def write(folder, *values, name="mine"):
    problems = [{"problem_id": f"{name}/{n}", "value": value} for n, value in enumerate(values)]
    return write_pack(folder, "python", name, "test", Imported(problems, {"a.bin": b"\0"}))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.jsonl", LINES.encode()),
        ("a.jsonl", LINES.replace("\n", "\r\n\r\n").encode("utf-8-sig")),
        ("a.json", json.dumps(RECORDS, indent=2).encode()),
        ("a.jsonl.gz", gzip.compress(LINES.encode(), mtime=0)),
    ],
)
def test_records_read_the_same_however_they_were_saved(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert read_records(tmp_path / name) == RECORDS


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"a": 1}\n{"a": ', "line 2"),
        (b'{}\n{"a": "\xe9"}', "line 2: this is not UTF-8"),
        (b"[1]", "record 0"),
        (b"\n", "no records"),
    ],
)
def test_an_unreadable_file_names_the_cause(tmp_path, data, cause):
    (tmp_path / "a").write_bytes(data)
    with pytest.raises(BadInputError, match=cause):
        read_records(tmp_path / "a")


def test_a_pack_comes_back_whole_and_its_digest_follows_its_content(tmp_path):
    write(tmp_path, "\ud800", 2)
    [first] = load_packs(tmp_path)
    assert [problem["value"] for problem in first.problems] == ["\ud800", 2]
    assert first.read_file("a.bin") == b"\0"
    write(tmp_path, 3)
    assert load_packs(tmp_path)[0].digest != first.digest


def test_a_failed_write_leaves_the_earlier_pack(tmp_path):
    write(tmp_path, 1)
    with pytest.raises(TypeError):
        write(tmp_path, 2, object())
    assert load_packs(tmp_path)[0].problems == [{"problem_id": "mine/0", "value": 1}]
    assert [path.name for path in tmp_path.iterdir()] == ["mine"]


def test_a_folder_that_is_not_a_pack_is_never_replaced(tmp_path):
    (tmp_path / "mine").mkdir()
    with pytest.raises(BadInputError, match="not a pack"):
        write(tmp_path, 1)


@pytest.mark.parametrize("name", ["../up", "a/b", "", ".hidden", "a b"])
def test_a_name_that_is_not_a_task_id_is_refused(tmp_path, name):
    with pytest.raises(BadInputError, match="cannot name a pack"):
        write(tmp_path, 1, name=name)


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("pack.json", "{", "is broken"),
        ("pack.json", '{"format_version": 99}', "Upgrade Bugyard"),
        ("problems.jsonl", '{"problem_id": "mine/0"}', "1 of its 2 problems"),
    ],
)
def test_a_broken_pack_is_named(tmp_path, file, text, cause):
    (write(tmp_path, 1, 2) / file).write_text(text)
    with pytest.raises(BadInputError, match=cause):
        load_packs(tmp_path)
