"""Writing a result file so that a run can be killed at any moment and resumed."""

import fcntl
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from bugyard.evaluation.results import (
    FORMAT,
    Episode,
    Header,
    Run,
    as_line,
    is_torn,
    read_run,
    writing,
)
from bugyard_shared.errors import BadInputError, ConflictError
from bugyard_shared.seeding import short_digest
from bugyard_shared.text import clip

_HEADER_START = f'{{"format": "{FORMAT}"'.encode()


class Journal:
    """A run, each of whose episodes is on disk before it counts."""

    def __init__(self, path: Path, file: BinaryIO, run: Run) -> None:
        self.path = path
        self.run = run
        self._file = file

    def add(self, episode: Episode) -> None:
        _append(self._file, as_line(episode))
        self.run.add(episode)


def default_path(header: Header) -> Path:
    """A name that only the same command gives again, so that repeating it resumes."""
    name = re.sub(r"[^A-Za-z0-9_.]+", "-", header.agent.model)[-60:].strip("-.")
    digest = short_digest(header.endpoint, sorted(header.identity().items()))
    return Path("runs", f"{name}-{digest}.jsonl")


@contextmanager
def open_journal(path: Path, header: Header) -> Iterator[Journal]:
    """Resume the run in `path`, or start one. A file that holds anything else is left as it is."""
    if path.suffix.lower() == ".gz":
        raise BadInputError(f"Cannot add to the compressed file {path}. Name a .jsonl file.")
    with ExitStack() as stack:
        with writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            file = stack.enter_context(path.open("a+b", buffering=0))
            _lock(file, path)
            run = _resume(file, path, header) or _start(file, header)
        yield Journal(path, file, run)


def _lock(file: BinaryIO, path: Path) -> None:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError as error:
        raise ConflictError(f"Another `bugyard eval` is writing {path}.") from error


def _resume(file: BinaryIO, path: Path, header: Header) -> Run | None:
    """The file's run, with its end mended, unless it has no scored episode to protect."""
    file.seek(0)
    whole, line_break, tail = file.read().rpartition(b"\n")
    if not line_break and _HEADER_START.startswith(tail[: len(_HEADER_START)]):
        return None
    run = read_run(path)
    differences = _differences(run.header, header)
    if not run.scored() and (differences or run.header.endpoint != header.endpoint):
        return None
    if differences:
        raise ConflictError(
            f"{path} holds a different run: {'; '.join(differences[:5])}. "
            "Repeat its settings to resume it, or give another --out."
        )
    if is_torn(tail.decode()):
        file.truncate(len(whole) + 1)
    else:
        _append(file, "\n")
    return run


def _differences(stored: Header, wanted: Header) -> list[str]:
    was, now = stored.identity(), wanted.identity()
    return [
        f"{name} was {clip(repr(was.get(name)), 80)} and is now {clip(repr(now.get(name)), 80)}"
        for name in was | now
        if was.get(name) != now.get(name)
    ]


def _start(file: BinaryIO, header: Header) -> Run:
    file.truncate(0)
    _append(file, as_line(header))
    return Run(header)


def _append(file: BinaryIO, text: str) -> None:
    with writing(file.name):
        left = text.encode()
        while left:
            left = left[file.write(left) :]
        os.fsync(file.fileno())
