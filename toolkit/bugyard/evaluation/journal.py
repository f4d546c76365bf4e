"""Writing a result file so that a run can be killed at any moment, resumed and grown."""

import fcntl
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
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
from bugyard_shared.records import read_text
from bugyard_shared.seeding import short_digest
from bugyard_shared.text import clip

_HEADER_START = f'{{"format": "{FORMAT}"'.encode()
_EXTENT = (
    *("tasks", "split", "difficulty", "category", "more_categories", "levels"),
    *("problem_ids", "problems", "samples"),
)
"""The settings that say which episodes a run has, and nothing of how one is played."""


class Journal:
    """A run, each of whose episodes is on disk before it counts."""

    def __init__(self, path: Path, file: BinaryIO, run: Run) -> None:
        self.path = path
        self.run = run
        self._file = file

    def add(self, *episodes: Episode) -> None:
        _append(self._file, "".join(map(as_line, episodes)))
        for episode in episodes:
            self.run.add(episode)


def default_path(header: Header) -> Path:
    """A name that only the same command gives again, so that repeating it resumes."""
    name = re.sub(r"[^A-Za-z0-9_.]+", "-", header.agent.model)[-60:].strip("-.")
    digest = short_digest(header.endpoint, sorted(header.identity().items()))
    return Path("runs", f"{name}-{digest}.jsonl")


def smaller_runs(path: Path, header: Header) -> Iterator[tuple[Path, Run]]:
    """The runs with default names beside `path`, on the same endpoint, that this one extends."""
    for other in sorted(path.parent.glob(f"{path.name.rpartition('-')[0]}-*.jsonl")):
        with suppress(BadInputError, OSError, ValueError), other.open("rb") as file:
            stored = Header.model_validate_json(file.readline())
            if other != path and stored.endpoint == header.endpoint and _extends(header, stored):
                yield other, read_run(other)


@contextmanager
def open_journal(path: Path, header: Header) -> Iterator[Journal]:
    """Resume or extend the run in `path`, or start one. Any other file is left as it is."""
    if path.suffix.lower() == ".gz":
        raise BadInputError(f"Cannot add to the compressed file {path}. Name a .jsonl file.")
    with ExitStack() as stack:
        with writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            file: BinaryIO = stack.enter_context(path.open("a+b", buffering=0))
            _lock(file, path)
            run = _resume(file, path, header) or _start(file, header)
            if _differences(run.header, header):
                run.header = header.model_copy(update={"endpoint": run.header.endpoint})
                file = _rewritten(path, run.header, stack)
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
    if differences and not _extends(header, run.header):
        raise ConflictError(
            f"{path} holds a different run: {'; '.join(differences[:5])}. "
            "Repeat its settings to resume it, with more problems or samples if you like, "
            "or give another --out."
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


def _extends(wanted: Header, stored: Header) -> bool:
    """Whether every stored episode is one that the wanted run would play, in the same way."""
    was, now = stored.identity(), wanted.identity()
    added = {f"the version of {task}" for task in wanted.task_versions} - was.keys()
    return (
        all(was.get(name) == now.get(name) for name in (was | now).keys() - {*_EXTENT, *added})
        and stored.selection.samples <= wanted.selection.samples
        and {p.problem_id for p in stored.problems} <= {p.problem_id for p in wanted.problems}
    )


def _rewritten(path: Path, header: Header, stack: ExitStack) -> BinaryIO:
    """The file under a new header, open and locked. A kill leaves the old one or the new."""
    path = path.resolve()
    episodes = read_text(path).lstrip().partition("\n")[2]
    spare = path.with_name(f"{path.name}.growing")
    stack.callback(spare.unlink, missing_ok=True)
    file = stack.enter_context(spare.open("wb", buffering=0))
    _lock(file, path)
    shutil.copymode(path, spare)
    _append(file, as_line(header) + episodes)
    spare.replace(path)
    return file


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
