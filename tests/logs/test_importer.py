import csv
import gzip
import io
import json
from pathlib import Path

import pytest

from bugyard_logs.auditing.auditor import auditor_for
from bugyard_logs.domain import SPEC, LogDomain
from bugyard_logs.importing.importer import import_file
from bugyard_shared.errors import BadInputError
from bugyard_shared.packs import load_packs, write_pack
from bugyard_shared.service import open_service

HEADER = ["LineId", "Day", "Clock", "Unit", "Pid", "Text"]
ROWS = [
    [
        str(n + 1),
        f"0{n % 9 + 1}1203",
        f"1700{n:03}.250",
        ("oven", "mixer")[n % 2],
        "" if n == 41 else str(900 + n),
        f'tray {n}; "café" loaves, {n * 7} g',
    ]
    for n in range(60)
]
LINES = [f"{d} {c} {u}{f'[{p}]' if p else ''}: {text}" for _, d, c, u, p, text in ROWS]
PARSER = r"""
import re
def parse(line):
    found = re.match(
        r"(?s)(?P<Day>\d+) (?P<Clock>\S+) (?P<Unit>\w+)(\[(?P<Pid>\d+)\])?: (?P<Text>.*)", line
    )
    return found.groupdict("") if found else {}
"""


def table(rows=ROWS, header=HEADER, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([header, *rows])
    return text.getvalue()


def log(lines=LINES, end="\n"):
    return "".join(line + end for line in lines)


def changed(rows, at, column, value):
    row = list(rows[at])
    row[HEADER.index(column)] = value
    return [*rows[:at], row, *rows[at + 1 :]]


@pytest.fixture
def run_import(service, tmp_path):
    async def run(lines=None, labels=None, parser=None, ignore=("LineId",)):
        files = {"app.log": lines or log(), "labels": labels or table(), "old.py": parser or ""}
        for name, text in files.items():
            (tmp_path / name).write_bytes(text.encode())
        return await import_file(
            tmp_path / "app.log",
            "bakery",
            service.sandbox,
            labels=tmp_path / "labels",
            ignore=ignore,
            parser=parser and tmp_path / "old.py",
        )

    return run


@pytest.fixture
def served(service, tmp_path):
    def serve(imported, name="bakery"):
        write_pack(tmp_path / "packs", "logs", name, "test", imported)
        return LogDomain(service.sandbox, load_packs(tmp_path / "packs"))

    return serve


async def test_a_right_parser_is_solved_and_non_answers_are_not(run_import, served):
    domain = served(await run_import())
    auditor = auditor_for(domain)
    for reply in (PARSER, await domain.solution("bakery/0")):
        assert (await domain.grade("bakery/0", reply, explain=True)).score == 1
    for name, reply in (await auditor.non_answers("bakery/0")).items():
        assert (await domain.grade("bakery/0", reply, explain=True)).score == 0, name
    assert await auditor.inspect("bakery/0") == []


async def test_on_a_damaged_line_not_raising_is_enough(run_import, served):
    domain = served(await run_import())
    lenient, raising = (PARSER.replace("else {}", it) for it in ("else None", "else 1 / 0"))
    assert (await domain.grade("bakery/0", lenient, explain=False)).solved
    assert 0.8 <= (await domain.grade("bakery/0", raising, explain=False)).score < 1


async def test_the_sample_shows_a_layout_that_one_line_has(run_import):
    problem = (await run_import()).problems[0]
    assert LINES[41] in [case["line"] for case in problem["sample"]]
    assert '"" where the line has none' in problem["output_spec"]


SPREADSHEET = [[n, d.lstrip("0"), c.rstrip("0"), u, p and f"{p}.0", t] for n, d, c, u, p, t in ROWS]
AS_SAVED = {
    "crlf": {"lines": log(end="\r\n")},
    "marks": {"lines": "\ufeff" + log(), "labels": "\ufeff" + table()},
    "blank lines": {"lines": log(end="\n\n"), "labels": table().replace("\r\n", "\n,,,,,\n\n")},
    "semicolons": {"labels": table(delimiter=";")},
    "tabs": {"labels": table(delimiter="\t")},
    "all quoted": {"labels": table(quoting=csv.QUOTE_ALL)},
    "title": {"labels": "Bakery labels,,,,,\r\nExported 1 May, by Ops\r\n\r\n" + table()},
    "ignored in another case": {"ignore": ["lineid"]},
    "not ignored": {"ignore": []},
    "row numbers": {"labels": table([["7", *row] for row in ROWS], ["", *HEADER])},
    "spreadsheet numbers": {"labels": table(SPREADSHEET)},
    "decimal commas": {
        "labels": table([[*r[:2], r[2].replace(".", ","), *r[3:]] for r in ROWS], delimiter=";")
    },
    "json lines": {"labels": log(json.dumps(dict(zip(HEADER, r, strict=True))) for r in ROWS)},
    "json array": {
        "labels": json.dumps([dict(zip(HEADER, r, strict=True)) for r in ROWS], indent=1)
    },
}


@pytest.mark.parametrize("name", AS_SAVED)
async def test_files_as_people_save_them_give_the_same_problem(run_import, name):
    assert (await run_import(**AS_SAVED[name])).problems == (await run_import()).problems


async def test_gzipped_files_give_the_same_problem(service, run_import, tmp_path):
    (lines := tmp_path / "app.log.gz").write_bytes(gzip.compress(log().encode()))
    (labels := tmp_path / "labels.csv.gz").write_bytes(gzip.compress(table().encode()))
    imported = await import_file(lines, "bakery", service.sandbox, labels=labels)
    assert imported.problems == (await run_import()).problems


async def test_trailing_spaces_and_values_of_several_lines_are_fair(run_import, served):
    lines = [f"{line}\n  at step {n}" if n % 9 == 0 else f"{line} " for n, line in enumerate(LINES)]
    rows = [[*row[:-1], line.partition(": ")[2]] for row, line in zip(ROWS, lines, strict=True)]
    imported = await run_import(log(lines, "\r\n"), table(rows))
    assert (imported.kept, imported.left_out) == (60, [])
    assert (await served(imported).grade("bakery/0", PARSER, explain=False)).solved


async def test_json_labels_keep_their_types(run_import, served):
    labels = log(json.dumps({"Unit": r[3], "Pid": int(r[4]) if r[4] else None}) for r in ROWS)
    imported = await run_import(labels=labels, ignore=())
    typed = '{"Unit": found["Unit"], "Pid": found["Pid"] and int(found["Pid"])}'
    domain, parser = served(imported), PARSER.replace('found.groupdict("")', typed)
    assert "Pid: None or int" in imported.problems[0]["output_spec"]
    assert (await domain.grade("bakery/0", parser, explain=False)).solved
    assert not (await domain.grade("bakery/0", parser.replace("int(", "("), explain=False)).solved


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"labels": table(ROWS[:30] + ROWS[31:])}, "app.log, line 31 does not line up"),
        ({"lines": log(LINES[:9] + LINES[10:])}, "app.log, line 10 does not line up"),
        ({"labels": table([*ROWS[:4], ROWS[5], ROWS[4], *ROWS[6:]])}, "app.log, line 5 does not"),
        ({"labels": table(ROWS[:-2])}, "app.log, line 59 has no labels"),
        ({"lines": log(LINES[:-1])}, "labels, line 61 has no log line"),
        ({"lines": log(LINES[:20])}, "labels, line 22 has no log line"),
        ({"lines": log(f"other system {n}" for n in range(60))}, "app.log, line 1 does not line"),
        ({"labels": table([*ROWS[:2], [*ROWS[2], "more"], *ROWS[3:]])}, "line 4: 7 cells under"),
        ({"labels": table(header=[*HEADER[:-1], "Day"])}, "names 'Day' twice"),
        ({"labels": table([])}, "needs a header and then"),
        ({"ignore": ["Txet"]}, "no column 'Txet' to ignore. Did you mean 'Text'"),
        ({"ignore": HEADER}, "no column left"),
        ({"lines": log(LINES[:1]), "labels": table(ROWS[:1])}, "two different labelled lines"),
        ({"parser": PARSER}, "nothing to repair"),
        ({"parser": "print('hello')"}, "does not define parse"),
    ],
)
async def test_files_that_cannot_make_a_problem_get_a_message_that_says_where(
    run_import, files, message
):
    with pytest.raises(BadInputError, match=message):
        await run_import(**files)


async def test_one_wrong_label_leaves_out_its_line(run_import):
    imported = await run_import(labels=table(changed(ROWS, 12, "Unit", "fridge")))
    assert imported.left_out == [
        ("line 13", "its Unit is labelled 'fridge', which is not in the line")
    ]


async def test_the_users_parser_is_the_broken_one_and_sets_the_bar(run_import, served):
    old = PARSER.replace(r"(?P<Unit>\w+)", "(?P<Unit>oven)")
    domain = served(await run_import(parser=old))
    first = await domain.describe("bakery/0", hints=True)
    grade = await domain.grade("bakery/0", first.starter, explain=False)
    assert first.fields["current_parser_code"] == old.strip()
    assert grade.reward_parts["robustness"] == 0 < grade.progress == first.baseline_progress


async def test_a_pack_from_the_first_release_still_opens_and_grades():
    async with open_service(SPEC, Path(__file__).parent / "fixtures") as service:
        assert (await service.domain.grade("bakery/0", PARSER, explain=True)).solved


LOGHUB = {
    "Apache": r"\[(?P<Time>.*?)\] \[(?P<Level>\w+)\] (?P<Content>.*)",
    "HDFS": r"(?P<Date>\d+) (?P<Time>\d+) (?P<Pid>\d+) (?P<Level>\w+) (?P<Component>\S+): "
    r"(?P<Content>.*)",
    "OpenSSH": r"(?P<Date>\w+) (?P<Day>\d+) (?P<Time>\S+) (?P<Component>\S+) sshd\[(?P<Pid>\d+)\]: "
    r"(?P<Content>.*)",
    "Zookeeper": r"(?P<Date>\S+) (?P<Time>\S+) - (?P<Level>\w+) +\[(?P<Node>[^:]*):"
    r"(?P<Component>.*?)@(?P<Id>\d+)\] - (?P<Content>.*)",
}


@pytest.mark.parametrize("system", LOGHUB)
async def test_loghub_imports_whole_and_a_right_parser_is_solved(
    service, served, public_data, system
):
    path = public_data / "loghub" / f"{system}_2k.log"
    labels, ignore = Path(f"{path}_structured.csv"), ["LineId", "EventId", "EventTemplate"]
    imported = await import_file(path, system, service.sandbox, labels=labels, ignore=ignore)
    assert (imported.kept, imported.left_out, imported.warnings) == (2000, [], [])
    parser = (
        f"import re\ndef parse(line):\n    found = re.match({LOGHUB[system]!r}, line)\n"
        "    return found.groupdict() if found else {}"
    )
    domain = served(imported, system)
    assert (await domain.grade(f"{system}/0", parser, explain=False)).solved
    assert len((await domain.describe(f"{system}/0", hints=True)).prompt) < 6500


LEVELS = ("debug", "notice", "fatal")
DRIFTS = {
    "upper case": ("level", str.upper, "level.lower()"),
    "initials": (
        "level",
        lambda it: it[0].upper() + "!",
        f"{dict(zip(('D!', 'N!', 'F!'), LEVELS, strict=True))}.get(level, level)",
    ),
    "punctuation": ("job", lambda it: it.replace("-", "_"), "job.replace('_', '-')"),
    "order": ("job", lambda it: it[::-1], "job if job[:1] == 'j' else job[::-1]"),
}


@pytest.mark.parametrize(
    ("drifted", "as_csv"),
    [(range(40, 80), True), (range(75, 80), False), (range(30, 80, 4), True)],
    ids=["half", "the last five", "now and then"],
)
@pytest.mark.parametrize("name", DRIFTS)
async def test_lines_whose_spelling_drifts_are_kept_shown_and_scored(
    run_import, served, name, drifted, as_csv
):
    column, respell, reading = DRIFTS[name]
    rows = [{"job": f"job-{1100 + 7 * n}", "level": LEVELS[n % 3]} for n in range(80)]
    written = [
        row | {column: respell(row[column])} if n in drifted else row for n, row in enumerate(rows)
    ]
    labels = (
        table([row.values() for row in rows], list(rows[0]))
        if as_csv
        else log(map(json.dumps, rows))
    )
    imported = await run_import(
        log("{job} {level} done".format(**it) for it in written), labels, ignore=()
    )
    assert (imported.kept, imported.left_out) == (80, [])
    assert f"column {column}" in dict(imported.warnings)
    stored, domain = imported.problems[0], served(imported)
    assert any(
        it["expected"] and it["expected"][column] not in it["line"] for it in stored["sample"]
    )
    assert "some lines spell it another way" in stored["output_spec"]
    lazy = "def parse(line):\n    job, level, *_ = *line.split(), '', ''\n"
    result = "    return {'job': job, 'level': level}"
    assert not (await domain.grade("bakery/0", lazy + result, explain=False)).solved
    right = f"{lazy}    {column} = {reading}\n{result}"
    assert (await domain.grade("bakery/0", right, explain=False)).solved


async def test_a_drift_hides_neither_a_wrong_label_nor_a_missing_row(run_import):
    lines = [*LINES[:30], *(line.replace("oven", "OVEN") for line in LINES[30:])]
    imported = await run_import(log(lines), table(changed(ROWS, 44, "Unit", "mixer")))
    assert [line for line, _ in imported.left_out] == ["line 45"]
    with pytest.raises(BadInputError, match="line 41 does not line up"):
        await run_import(log(lines), table(ROWS[:40] + ROWS[41:]))


async def test_lines_that_hold_none_of_their_labels_are_no_drift(run_import):
    lines = [*LINES[:57], *(f"another system, part {it}" for it in "abc")]
    imported = await run_import(log(lines), table([*ROWS[:57], *ROWS[:3]]))
    assert [line for line, _ in imported.left_out] == ["line 58", "line 59", "line 60"]


async def test_a_column_without_a_name_is_pointed_out(run_import):
    imported = await run_import(**AS_SAVED["row numbers"])
    assert imported.warnings == [("column 1", "ignored, as it has no name")]


async def test_the_drifting_sample_log_is_kept_whole(service, public_data):
    folder = public_data / "imports"
    labels = folder / "drift_labels.jsonl"
    imported = await import_file(folder / "drift.log", "drift", service.sandbox, labels=labels)
    assert (imported.kept, imported.left_out) == (100, [])
