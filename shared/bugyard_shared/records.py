"""Reading the files that users import."""

import gzip
import json
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from bugyard_shared.errors import BadInputError
from bugyard_shared.text import clip, count_of

_CONTENT = re.compile(r"[^\s\ufeff]")


def read_text(path: Path) -> str:
    """A UTF-8 file, gzipped if its name ends in `.gz`, with its line ends as they are."""
    try:
        data = path.read_bytes()
        return (gzip.decompress(data) if path.suffix.lower() == ".gz" else data).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadInputError(f"{path}, line {line}: this is not UTF-8. Save it as UTF-8.") from error
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise BadInputError(f"Cannot read {path}: {reason}.") from error


def read_records(path: Path) -> list[dict[str, Any]]:
    """The objects in a file of JSON Lines or of a JSON array."""
    records: list[Any] = []
    for value in _json_values(read_text(path), path):
        records += value if isinstance(value, list) else [value]
    for position, record in enumerate(records):
        if not isinstance(record, dict):
            raise BadInputError(f"{path}: record {position} (from 0) is not a JSON object.")
    if not records:
        raise BadInputError(f"{path} holds no records.")
    return records


def unused_fields(unused: Iterable[Iterable[str]]) -> list[tuple[str, str]]:
    """A warning for each field that an importer passed over, given those of each record."""
    counts = Counter(name for names in unused for name in names)
    return [
        (f"field {clip(name, 80)}", f"it is not used ({count_of(count, 'record')})")
        for name, count in sorted(counts.items())
    ]


def _json_values(text: str, path: Path) -> Iterator[Any]:
    decoder, position = json.JSONDecoder(), 0
    while start := _CONTENT.search(text, position):
        try:
            value, position = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            raise BadInputError(f"{path} is not JSON or JSON Lines: {error}.") from error
        yield value
