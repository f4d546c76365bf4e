"""Drift that happens to a whole line on its way from the service to the parser."""

import json
import re

from bugyard_logs.bank.model import Drift
from bugyard_logs.bank.notations.times import iso, stamp
from bugyard_logs.bank.scene import Scene
from bugyard_logs.bank.syntaxes import to_json
from bugyard_logs.tasks import ACCESS, APP, TRACES

_INNER = "Where a line comes wrapped or prefixed, every value is from the inner line."


def unwrap_docker(line: str) -> str:
    return str(json.loads(line)["log"]).rstrip("\n") if line.startswith('{"log":"') else line


def strip_cri_prefix(line: str) -> str:
    return re.sub(r"^\S+Z std(?:out|err) F ", "", line)


def strip_compose_prefix(line: str) -> str:
    return re.sub(r"^[\w-]+-\d+  \| ", "", line)


def strip_relay_prefix(line: str) -> str:
    return re.sub(r"^\w{3} [ \d]\d [\d:]{8} relay\d+ [\w-]+: ", "", line)


def decode_string(line: str) -> str:
    return str(json.loads(line)) if line.startswith('"') else line


def unwrap_envelope(line: str) -> str:
    return str(json.loads(line)["payload"]) if line.startswith('{"topic":') else line


def strip_colours(line: str) -> str:
    return re.sub(r"\x1b\[[\d;]*m", "", line)


def strip_nuls(line: str) -> str:
    return line.lstrip("\0")


def _received(scene: Scene) -> str:
    return f"{iso(scene.now + scene.number(1000, 4000))}{scene.number(100_000, 999_999)}Z"


def _docker(line: str, scene: Scene) -> str:
    entry = to_json({"log": line + "\n", "stream": "stdout", "time": _received(scene)})
    return entry.replace("<", "\\u003c").replace(">", "\\u003e").replace("&", "\\u0026")


def _relayed(line: str, scene: Scene) -> str:
    time = stamp(scene.now + scene.number(1000, 4000), "%b %e %H:%M:%S")
    return f"{time} relay{scene.number(1, 4)} {scene.package}: {line}"


def _enveloped(line: str, scene: Scene) -> str:
    return to_json({"topic": "spans", "offset": scene.number(1000, 999_999), "payload": line})


_DOCKER = Drift(
    "container_wrapper", "docker", "carrier", _INNER, edit=_docker, undo=unwrap_docker, depth=3
)
_CRI = Drift(
    "container_wrapper",
    "cri",
    "carrier",
    f"{_INNER} A prefix names stdout or stderr.",
    edit=lambda line, s: f"{_received(s)} {s.pick(('stdout', 'stderr'))} F {line}",
    undo=strip_cri_prefix,
    depth=3,
)
_COMPOSE = Drift(
    "relay_prefix",
    "compose",
    "carrier",
    _INNER,
    edit=lambda line, s: f"{s.service}-{s.number(1, 4)}  | {line}",
    undo=strip_compose_prefix,
    depth=3,
)
_RELAY = Drift(
    "relay_prefix",
    "relay",
    "carrier",
    f"{_INNER} A syslog prefix pads a one-digit day with a space.",
    edit=_relayed,
    undo=strip_relay_prefix,
    depth=3,
)
_STRINGIFIED = Drift(
    "double_encoding",
    "json_string",
    "encoding",
    "A line that was encoded again, as a JSON string, counts like the line inside.",
    edit=lambda line, _: to_json(line),
    undo=decode_string,
    depth=2,
)
_ENVELOPE = Drift(
    "double_encoding", "envelope", "carrier", _INNER, edit=_enveloped, undo=unwrap_envelope, depth=3
)
_COLOURED = Drift(
    "colour_codes",
    "coloured_line",
    "encoding",
    "Terminal colour codes (ESC [, digits and semicolons, m) are not part of any value.",
    edit=lambda line, s: f"\x1b[{s.pick(('2', '36', '1;33'))}m{line}\x1b[0m",
    undo=strip_colours,
    depth=1,
)
_NULS = Drift(
    "nul_padding",
    "nuls",
    "carrier",
    "NUL characters before a line, left by log rotation, are ignored.",
    edit=lambda line, s: "\0" * s.number(1, 6) + line,
    undo=strip_nuls,
    depth=3,
)
BY_TASK = {
    ACCESS: (_RELAY, _COMPOSE),
    APP: (_DOCKER, _CRI, _COMPOSE, _COLOURED),
    TRACES: (_DOCKER, _CRI, _STRINGIFIED, _ENVELOPE, _NULS),
}

TRAILING_FIELD = Drift(
    "new_field",
    "trailing_field",
    "tail",
    edit=lambda line, s: f'{line} "{s.pick(("TLSv1.2", "TLSv1.3"))}" {s.hex(12)}',
    pattern_tail="(?: .*)?",
)
"""For formats whose patterns end in a closed field."""
