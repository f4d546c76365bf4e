"""The built-in problems. Their parsers are our own code, so these tests run them in process."""

import json
import os
import subprocess
import sys
from collections import Counter, defaultdict
from datetime import datetime

import pytest

from bugyard_logs.bank.building import build
from bugyard_logs.bank.incidents import Incident, all_formats, all_incidents, possible_drifts
from bugyard_logs.bank.lines import LineWriter
from bugyard_logs.bank.parsers import broken_parser, reference_parser
from bugyard_logs.bank.scene import Scene
from bugyard_logs.grading.comparison import passes
from bugyard_shared.seeding import rng_for

INCIDENTS = list(all_incidents())
SOURCES = {
    source.name: (format_, source) for format_ in all_formats() for source in format_.sources
}


def loaded(source):
    namespace = {}
    exec(source, namespace)
    return namespace["parse"]


def is_right(parse, case):
    try:
        return passes(case, parse(case.line), imported=False)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        return False


def incident_of(name, *drift_names):
    format_, source = SOURCES[name]
    drifts = {drift.name: drift for drift in possible_drifts(format_, source)}
    return Incident(format_, source, tuple(drifts[it] for it in drift_names))


def test_the_bank_is_as_large_as_the_docs_say():
    per_task = Counter(incident.format.task_id for incident in INCIDENTS)
    assert len({incident.problem_id for incident in INCIDENTS}) == len(INCIDENTS) >= 3000
    assert len(per_task) == 3
    assert min(per_task.values()) >= 500
    assert len(SOURCES) == sum(len(format_.sources) for format_ in all_formats()) >= 60
    assert len(all_formats()) >= 24
    assert len({drift.kind for incident in INCIDENTS for drift in incident.drifts}) >= 20


def test_no_two_problems_have_the_same_reference():
    assert len({reference_parser(incident) for incident in INCIDENTS}) == len(INCIDENTS)


def test_each_task_has_three_splits_and_five_test_sources():
    splits = defaultdict(Counter)
    for format_, source in SOURCES.values():
        splits[format_.task_id][source.split] += 1
    assert all(len(counts) == 3 and counts["test"] >= 5 for counts in splits.values())


def test_an_id_keeps_its_meaning():
    incident = next(it for it in INCIDENTS if it.problem_id == "parse_access_logs/3795d9355c")
    assert incident.source.name == "gazette-web"
    assert [drift.name for drift in incident.drifts] == ["epoch_seconds", "mapped"]


@pytest.mark.parametrize("name", SOURCES)
def test_every_drift_breaks_the_old_parser_on_every_line_and_the_reference_on_none(name):
    format_, source = SOURCES[name]
    scene = Scene(name, source.nouns, 0, rng_for(name))
    broken = loaded(broken_parser(Incident(format_, source, ())))
    for drift in possible_drifts(format_, source):
        incident = Incident(format_, source, (drift,))
        reference = loaded(reference_parser(incident))
        for drifts in ((), (drift,)):
            writer = LineWriter(incident, drifts)
            for case in (writer.case(scene) for _ in range(8)):
                assert is_right(reference, case), (drift.name, case)
                assert is_right(broken, case) == (not drifts), (drift.name, case)


@pytest.mark.parametrize("incident", INCIDENTS[::65], ids=lambda it: it.problem_id)
def test_a_whole_problem_keeps_its_promises(incident):
    problem = build(incident)
    reference, broken = loaded(problem.make_reference()), loaded(problem.parser)
    valid = [case for case in problem.hidden if not case.malformed]
    assert 200 <= len(set(problem.hidden_lines)) > len(valid)
    assert {case.line for case in problem.shown}.isdisjoint(problem.hidden_lines)
    assert all(is_right(reference, case) for case in [*problem.shown, *problem.hidden])
    assert sum(is_right(broken, case) for case in valid) / len(valid) == problem.broken_accuracy
    assert problem.parser == broken_parser(Incident(incident.format, incident.source, ()))


def test_problems_do_not_depend_on_the_hash_seed_zone_or_locale():
    script = (
        "from bugyard_logs.bank import building, incidents\n"
        "for it in list(incidents.all_incidents())[::200]:\n"
        "    p = building.build(it)\n"
        "    print(ascii([p.output_spec, p.parser, p.shown, p.hidden, p.make_reference()]))"
    )
    elsewhere = {"PYTHONHASHSEED": "7", "TZ": "Asia/Kathmandu", "LC_ALL": "C"}
    there = subprocess.check_output([sys.executable, "-c", script], env=os.environ | elsewhere)
    problems = map(build, INCIDENTS[::200])
    here = [
        ascii([p.output_spec, p.parser, p.shown, p.hidden, p.make_reference()]) for p in problems
    ]
    assert there.decode().splitlines() == here


def beside_jc(public_data, log, incident):
    """Our reference's result, by role, beside jc's for each line that is not blank."""
    path = public_data / "jc" / log
    lines = filter(None, map(str.strip, path.read_text().splitlines()))
    parse = loaded(reference_parser(incident))
    for line, theirs in zip(lines, json.loads(path.with_suffix(".json").read_text()), strict=True):
        ours = parse(line)
        roles = {role: ours.get(key) for role, (key, _) in incident.outputs.items()}
        yield None if ours == incident.malformed else roles, theirs


def as_output(incident, moment):
    return incident.outputs["time"][1].finish(moment)


def test_the_common_log_reference_agrees_with_jc(public_data):
    incident = incident_of("library-catalogue", "clf_offset", "dash_size", "trailing_field")
    pairs = list(beside_jc(public_data, "common-log-format.log", incident))
    assert [ours is None for ours, _ in pairs] == ["unparsable" in theirs for _, theirs in pairs]
    for ours, theirs in (pair for pair in pairs if pair[0]):
        assert ours == {
            "client": theirs["host"],
            "user": theirs["authuser"],
            "time": as_output(incident, datetime.strptime(theirs["date"], "%d/%b/%Y:%H:%M:%S %z")),
            "method": theirs["request_method"],
            "path": theirs["request_url"],
            "status": theirs["status"],
            "size": theirs["bytes"] or 0,
        }


LEVELS = {2: "error", 3: "error", 5: "info", 6: "info"}


def test_the_bsd_syslog_reference_agrees_with_jc(public_data):
    pairs = list(beside_jc(public_data, "syslog-3164.out", incident_of("vpn-appliance")))
    rejected = [theirs for ours, theirs in pairs if ours is None and "unparsable" not in theirs]
    assert [it["hostname"] for it in rejected] == ["avas"]  # "last message repeated" has no tag.
    for ours, theirs in (pair for pair in pairs if pair[0]):
        assert ours["host"] == theirs["hostname"]
        assert ours["logger"].startswith(theirs["tag"])  # jc ends a tag at any punctuation.
        assert theirs["content"].endswith(ours["message"])  # It leaves the pid in the content.
        assert ours["level"] == LEVELS[(theirs["priority"] or 13) % 8]


def test_the_rfc_5424_reference_agrees_with_jc(public_data):
    incident = incident_of("turbine-monitor", "iso_offset")
    pairs = list(beside_jc(public_data, "syslog-5424.out", incident))
    # jc also accepts lines without the priority and the version 1 that the RFC requires.
    valid = [bool(theirs.get("priority")) and theirs["version"] == 1 for _, theirs in pairs]
    assert [ours is not None for ours, _ in pairs] == valid
    for ours, theirs in (pair for pair in pairs if pair[0]):
        assert ours == {
            "level": LEVELS[theirs["priority"] % 8],
            "time": as_output(incident, datetime.fromisoformat(theirs["timestamp"])),
            "host": theirs["hostname"],
            "logger": theirs["appname"],
            "message": theirs["message"],
        }
