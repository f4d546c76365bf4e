"""Reading a project's files from a folder."""

import os
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from importlib.util import decode_source
from pathlib import Path

_CLUTTER = ("__pycache__", "*.pyc", "*.egg-info", "node_modules", "__MACOSX", ".*")
_CLUTTER_AT_THE_TOP = ("build", "dist", "venv", "htmlcov")
_SETTINGS = (".pytest.ini", ".pytest.toml")


def is_clutter(path: str) -> bool:
    """Whether tools made the file or folder. Some of theirs hold a copy of the right code."""
    parts = path.split("/")
    if path in _SETTINGS:
        return False
    return parts[0] in _CLUTTER_AT_THE_TOP or any(
        fnmatchcase(part, pattern) for part in parts for pattern in _CLUTTER
    )


def walk_folder(folder: Path, *, but: tuple[Path, ...] = ()) -> Iterator[tuple[str, Path]]:
    """Each file and link below the folder, by its path there. No link is followed."""
    skipped = {path.resolve() for path in but}

    def walk(below: str) -> Iterator[tuple[str, Path]]:
        for name in sorted(os.listdir(folder / below)):
            path = folder / below / name
            if is_clutter(below + name) or path.resolve() in skipped:
                continue
            if path.is_symlink() or path.is_file():
                yield below + name, path
            elif path.is_dir() and not (path / "pyvenv.cfg").exists():
                yield from walk(f"{below}{name}/")

    return walk("")


def text_of(path: str, data: bytes) -> str:
    """Python as the interpreter reads it. Anything else keeps its bytes."""
    if path.endswith(".py"):
        with suppress(SyntaxError, UnicodeError):
            return decode_source(data)
    return data.decode(errors="surrogateescape")
