"""The job behind `search`. A pattern can take exponential time, so it runs only in a child."""

import re
from typing import Any

from bugyard_shared.sandbox.protocol import Emit
from bugyard_shared.text import clip

_LINE_CHARS = 240


def search_files(payload: dict[str, Any], emit: Emit) -> None:
    """Emit the first matching lines and the number of all, or else the pattern's error."""
    try:
        search = re.compile(payload["pattern"]).search
    except (re.error, OverflowError, RecursionError, ValueError) as error:
        emit({"error": str(error)})
        return
    shown, room, count = [], payload["room"], 0
    for path, text in payload["files"].items():
        for number, line in enumerate(text.removesuffix("\n").split("\n"), 1):
            if found := search(line):
                count += 1
                if room > 0:
                    skipped = max(found.start() - 60, 0) if len(line) > _LINE_CHARS else 0
                    entry = f"{path}:{number}:{'…' * bool(skipped)}"
                    entry += clip(line[skipped:].rstrip(), _LINE_CHARS)
                    room -= len(entry) + 1
                    shown += [entry] * (room > 0)
    emit({"lines": shown, "count": count})
