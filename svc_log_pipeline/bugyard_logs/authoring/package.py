"""The ingest package as someone would write it who knows nothing special about the fleet."""

import json
import textwrap
from random import Random
from string import Template

from bugyard_logs.authoring.fleet import Fleet

_MODULE_NAMES = {
    "reading": ("reading", "sources", "files"),
    "joining": ("joining", "entries", "multiline"),
    "parsing": ("parsing", "records", "fields"),
    "steps": ("normalising", "steps", "cleaning"),
    "adding": ("aggregating", "counters", "totals"),
}
_INIT = '''"""Daily counters from the logs of $fleet."""

$imports


def ingest(folder):
    """The counters of the logs in a folder, by (day, $account)."""
    entries = join_entries(read_lines(folder))
    records = filter(None, map(parse, entries))
    return add_up(normalise(records))
'''
_READ = """def read_lines(folder):
    for name in sorted(os.listdir(folder)):
        if name.endswith(".log"):
            with open(os.path.join(folder, name), encoding="utf-8") as file:
                yield from file.read().splitlines()
"""
_JOIN = '''def join_entries(lines):
    """An indented line is the rest of the entry before it."""
    entry = None
    for line in lines:
        if entry is not None and line.startswith("    "):
            entry += $glue + line.strip()
            continue
        if entry is not None:
            yield entry
        entry = line
    if entry is not None:
        yield entry
'''
_PARSING = '''"""From an entry in $format to a record."""

${module}from datetime import datetime

FAILURES = ($failures)


def split_fields(entry):
$split


def parse(entry):
    """The entry's record, or None if it is only a notice."""
    try:
        fields = split_fields(entry)
        record = {
            "time": $read_time,
$members
        }
    except (KeyError, ValueError):
        return None
    record["failed"] = record["$outcome"] in FAILURES
    return record
'''
_METERS = '''def read_meters(records):
    """What one $event used is the rise in its host's meter since the one before."""
    previous = {}
    for record in sorted(records, key=lambda record: record["time"]):
        reading = record["$reading"]
        last = previous.get(record["host"], reading)
        previous[record["host"]] = reading
        record["$meter"] = max(reading - last, 0)
        yield record


'''
_STEPS = '''"""The steps between parsing and adding up. Each takes records and gives records."""


${meters}STEPS = [
$first]


def normalise(records):
    for step in STEPS:
        records = step(records)
    return records
'''
_ADDING = '''"""Adding records up."""

COUNTERS = ($counters)


def add_up(records):
    rows = {}
    for record in records:
        key = str(record["time"].date()), record["$account"]
        if key not in rows:
            rows[key] = dict.fromkeys(COUNTERS, 0)
        row = rows[key]
        row["$events"] += 1
        row["failures"] += record["failed"]
$sums
    return rows
'''


def naive_package(fleet: Fleet, rng: Random) -> dict[str, str]:
    """Its files by path. The draw picks the modules' names, and whether two are one."""
    module = {role: rng.choice(names) for role, names in _MODULE_NAMES.items()}
    texts = {"parsing": _PARSING, "steps": _STEPS, "adding": _ADDING}
    if rng.randrange(2):
        module["joining"] = module["reading"]
        texts["reading"] = f'"""From log files to entries."""\n\nimport os\n\n\n{_READ}\n\n{_JOIN}'
    else:
        texts["reading"] = f'"""Reading the hosts\' files."""\n\nimport os\n\n\n{_READ}'
        texts["joining"] = f'"""From lines to entries."""\n\n\n{_JOIN}'
    files = {"__init__": _INIT} | {module[role]: text for role, text in texts.items()}
    words = _words(fleet) | {"imports": _imports(module)}
    return {
        f"{fleet.package}/{name}.py": Template(text).substitute(words)
        for name, text in files.items()
    }


def _imports(module: dict[str, str]) -> str:
    functions = ("read_lines", "join_entries", "parse", "normalise", "add_up")
    imported: dict[str, list[str]] = {}
    for name, function in sorted(zip(module.values(), functions, strict=True)):
        imported.setdefault(name, []).append(function)
    return "\n".join(f"from .{name} import {', '.join(it)}" for name, it in imported.items())


def _words(fleet: Fleet) -> dict[str, str]:
    names, format_ = fleet.names, fleet.format
    reads = {key: f'fields["{key}"]' for key in names.logged}
    reads |= {key: f'int(fields.get("{key}", 0))' for key in (names.amount, names.duration)}
    if names.meter:
        reads[names.reading] = f'int(fields["{names.reading}"])'
    return names.words() | {
        "fleet": fleet.theme.fleet,
        "glue": json.dumps(format_.gap[-1]),
        "format": format_.title,
        "module": format_.module and f"import {format_.module}\n",
        "failures": json.dumps(list(fleet.failures))[1:-1],
        "split": textwrap.indent(format_.split, "    "),
        "read_time": format_.read_time,
        "members": "\n".join(f'            "{key}": {read},' for key, read in reads.items()),
        "meters": names.meter and Template(_METERS).substitute(names.words()),
        "first": names.meter and "    read_meters,\n",
        "counters": json.dumps(names.counters)[1:-1],
        "sums": "\n".join(f'        row["{key}"] += record["{key}"]' for key in names.counters[2:]),
    }
