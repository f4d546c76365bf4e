"""Keeping an index in a folder.

Each segment has a file, and a manifest lists them with their checksums. Deletions are recorded in
the manifest, so a segment's file stays the same for as long as the segment exists, and saving
again is cheap. Files that are no longer needed go only after the new manifest is in place.
"""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .errors import StorageError
from .schema import Schema
from .segment import Entry, Segment

MANIFEST = "manifest.json"


@dataclass(frozen=True)
class State:
    """All that commits have made of an index."""

    segments: list[Segment]
    generation: int
    next_segment: int
    next_serial: int


def _file_name(number: int) -> str:
    return f"segment-{number}.json"


def _encode(segment: Segment) -> bytes:
    entries = [[entry.key, entry.serial, entry.fields, entry.lengths] for entry in segment.entries]
    return json.dumps({"entries": entries, "inverted": segment.inverted}).encode()


def _entries(schema: Schema, rows: list[Any]) -> Iterator[Entry]:
    for key, serial, fields, lengths in rows:
        yield Entry(key, serial, schema.clean(fields), lengths)


def write(folder: Path, schema: Schema, state: State) -> list[str]:
    """Bring the folder up to date, and return the names of the segment files written."""
    folder.mkdir(parents=True, exist_ok=True)
    written = []
    records = []
    for segment in state.segments:
        path = folder / _file_name(segment.number)
        data = _encode(segment)
        if not path.exists() or path.read_bytes() != data:
            path.write_bytes(data)
            written.append(path.name)
        deleted = sorted(segment.deleted)
        records.append({"number": segment.number, "crc": zlib.crc32(data), "deleted": deleted})
    manifest = {
        "kinds": schema.kinds(),
        "segments": records,
        "generation": state.generation,
        "next_segment": state.next_segment,
        "next_serial": state.next_serial,
    }
    (folder / MANIFEST).write_text(json.dumps(manifest))
    needed = {_file_name(segment.number) for segment in state.segments}
    for path in list(folder.glob("segment-*.json")):
        if path.name not in needed:
            path.unlink()
    return written


def _contents(path: Path) -> bytes:
    if not path.exists():
        raise StorageError(f"missing {path.name}")
    return path.read_bytes()


def _read_segment(folder: Path, schema: Schema, record: dict[str, Any]) -> Segment:
    path = folder / _file_name(record["number"])
    data = _contents(path)
    if zlib.crc32(data) != record["crc"]:
        raise StorageError(f"damaged {path.name}")
    body = json.loads(data)
    entries = list(_entries(schema, body["entries"]))
    return Segment(record["number"], entries, body["inverted"], frozenset(record["deleted"]))


def read(folder: Path, schema: Schema) -> State:
    try:
        manifest = json.loads(_contents(folder / MANIFEST))
    except ValueError as error:
        raise StorageError(f"damaged {MANIFEST}") from error
    if manifest["kinds"] != schema.kinds():
        raise StorageError("the schema does not match")
    segments = [_read_segment(folder, schema, record) for record in manifest["segments"]]
    return State(
        segments, manifest["generation"], manifest["next_segment"], manifest["next_serial"]
    )
