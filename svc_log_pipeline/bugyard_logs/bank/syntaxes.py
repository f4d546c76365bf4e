"""The syntaxes of keys and values that several formats share."""

import ast
import json
import re
from typing import Any

from bugyard_logs.bank.model import Drift, Keyed, Notation

PAIR = re.compile(r'([\w.@-]+)=("[^"]*"|[^\s"]*)(?: |$)')
ESCAPED_PAIR = re.compile(r'([\w.@-]+)=("(?:[^"\\]|\\.)*"|[^\s"]*)(?: |$)')
to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def split_json(line: str) -> dict[str, Any] | None:
    return json.loads(line) if line.startswith("{") else None


def split_logfmt(line: str) -> dict[str, str] | None:
    if PAIR.sub("", line):
        return None
    return {key: value.strip('"') for key, value in PAIR.findall(line)}


def split_escaped_logfmt(line: str) -> dict[str, str] | None:
    if ESCAPED_PAIR.sub("", line):
        return None
    pairs = ESCAPED_PAIR.findall(line)
    return {key: json.loads(value) if value[:1] == '"' else value for key, value in pairs}


def close_json(line: str) -> str:
    while line.startswith('{"') and "," in line:
        try:
            json.loads(line)
            break
        except ValueError:
            line = line.rpartition(",")[0] + "}"
    return line


def drop_open_pair(line: str) -> str:
    return re.sub(r' [\w.]+="[^"]*$', "", line) if line.count('"') % 2 else line


def repr_to_json(line: str) -> str:
    return json.dumps(ast.literal_eval(line)) if line.startswith("{'") else line


def _nested(pairs: dict[str, Any]) -> str:
    document: dict[str, Any] = {}
    for key, value in pairs.items():
        if "/" in key:
            outer, _, inner = key.partition("/")
            document.setdefault(outer, {})[inner] = value
        else:
            document[key] = value
    return to_json(document)


def _logfmt_value(text: str) -> str:
    return to_json(text) if " " in text or "=" in text else text


def _logfmt(pairs: dict[str, Any]) -> str:
    return " ".join([f"{key}={_logfmt_value(str(value))}" for key, value in pairs.items()])


def _cut_in(role: str, undo: Any) -> Drift:
    note = (
        "A line that is cut off after its ids is recovered: keep every complete value, and give "
        "None for the one that is cut and for all that are lost."
    )
    return Drift("truncation", f"cut_{role}", "body", note, role, cut=True, undo=undo)


JSON = Keyed(
    "json",
    _nested,
    split_json,
    (
        _cut_in("operation", close_json),
        _cut_in("service", close_json),
        Drift(
            "python_repr",
            "python_repr",
            "body",
            "A record printed as a Python dict counts like its JSON.",
            edit=lambda line, _: repr(json.loads(line)),
            undo=repr_to_json,
        ),
    ),
)
LOGFMT = Keyed(
    "logfmt",
    _logfmt,
    split_logfmt,
    (
        _cut_in("operation", drop_open_pair),
        Drift(
            "escaped_quotes",
            "quoted_message",
            "message",
            "Backslash escapes in a quoted value are undone.",
            "message",
            Notation(fit=lambda text, scene: f'{text} for "{scene.pick(scene.nouns)} import"'),
            split=split_escaped_logfmt,
        ),
    ),
)
