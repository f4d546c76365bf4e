"""Reading a package from a folder or an archive. Nothing is unpacked to the disk, or run."""

import lzma
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from email import message_from_string
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from bugyard_python.bank.folders import is_clutter, text_of, walk_folder
from bugyard_python.bank.project import Code
from bugyard_shared.errors import BadInputError, TooLargeError
from bugyard_shared.text import clip, printable

MAX_BYTES, MAX_FILES = 16 << 20, 5000
IMPORT_FOLDERS = ("src", "lib")
_BROKEN = (OSError, EOFError, RuntimeError, tarfile.TarError, zipfile.BadZipFile)
Notes = list[tuple[str, str]]


class _Entry(NamedTuple):
    name: str
    size: int
    read: Callable[[], bytes]


def read_code(
    path: Path, name: str, dependencies: Sequence[Path], but: tuple[Path, ...], warnings: Notes
) -> Code:
    files = _read_files(path, but, warnings)
    site = _metadata(files)
    for dependency in dependencies:
        site |= _installed(dependency, _read_files(dependency, but, warnings))
    return Code(name, files, site)


def _read_files(path: Path, but: tuple[Path, ...], warnings: Notes) -> dict[str, str]:
    files, room = {}, MAX_BYTES
    try:
        entries = _in_folder(path, but, warnings) if path.is_dir() else _in_archive(path)
        for count, entry in enumerate(entries, 1):
            if (room := room - entry.size) < 0 or count > MAX_FILES:
                raise TooLargeError(
                    f"{path} is over the limit of {MAX_BYTES >> 20} MiB and {MAX_FILES:,} files. "
                    "Import a folder without the files that its tests do not need."
                )
            files[entry.name] = text_of(entry.name, entry.read())
    except (*_BROKEN, zlib.error, lzma.LZMAError) as error:
        reason = getattr(error, "strerror", None) or "it is no whole sdist, wheel or folder"
        raise BadInputError(f"Cannot read {path}: {reason}.") from error
    if not path.is_dir() and path.suffix != ".whl":
        files = _without_top_folder(files)
    return {name: files[name] for name in sorted(files) if not is_clutter(name)}


def _in_folder(folder: Path, but: tuple[Path, ...], warnings: Notes) -> Iterator[_Entry]:
    for name, path in walk_folder(folder, but=but):
        if path.is_symlink():
            warnings.append((name, "it is a link, so it is left out"))
        else:
            yield _Entry(name, path.stat().st_size, path.read_bytes)


def _in_archive(path: Path) -> Iterator[_Entry]:
    if path.suffix.lower() == ".py":
        yield _Entry(f"top/{path.name}", path.stat().st_size, path.read_bytes)
    elif path.suffix.lower() in (".zip", ".whl"):
        with zipfile.ZipFile(path) as zipped:
            for info in zipped.infolist():
                name = _checked(path, info.filename, not stat.S_ISLNK(info.external_attr >> 16))
                if not info.is_dir():
                    yield _Entry(name, info.file_size, partial(zipped.read, info))
    else:
        with tarfile.open(path) as tar:
            for member in tar:
                name = _checked(path, member.name, member.isfile() or member.isdir())
                stream = tar.extractfile(member)
                # A folder counts toward the limit, so that a million of them are refused quickly.
                yield _Entry(name if stream else ".", member.size, stream.read if stream else bytes)


def _checked(archive: Path, name: str, is_plain: bool) -> str:
    place = PurePosixPath(name.replace("\\", "/"))
    if not is_plain or place.is_absolute() or ".." in place.parts:
        fault = "leads outside it" if is_plain else "is a link or a device"
        raise BadInputError(f"{archive} is refused: '{printable(clip(name, 100))}' {fault}.")
    return str(place)


def _without_top_folder(files: dict[str, str]) -> dict[str, str]:
    real = [name for name in files if not is_clutter(f"_/{name.partition('/')[0]}")]
    if len({name.partition("/")[0] for name in real}) > 1:
        return files
    return {name.partition("/")[2] or name: files[name] for name in real}


def _metadata(files: Mapping[str, str]) -> dict[str, str]:
    """What `importlib.metadata` would find, were the package installed."""
    info = message_from_string(files.get("PKG-INFO", ""))
    if not (info["Name"] and info["Version"]):
        return {}
    folder = "-".join(info[key].replace("-", "_").replace("/", "_") for key in ("Name", "Version"))
    return {f"{folder}.dist-info/METADATA": files["PKG-INFO"]}


def _installed(path: Path, files: Mapping[str, str]) -> dict[str, str]:
    """A dependency's packages and modules, by their paths in `site-packages`."""
    if "__init__.py" in files:
        return {f"{path.resolve().name}/{name}": text for name, text in files.items()}
    roots = [f"{f}/" for f in IMPORT_FOLDERS if any(name.startswith(f"{f}/") for name in files)]
    root = roots[0] if roots else ""
    held = {name.removeprefix(root): text for name, text in files.items() if name.startswith(root)}
    unwanted = ("tests", "test", "docs", "setup.py", "conftest.py")
    held = {name: text for name, text in held.items() if name.split("/")[0] not in unwanted}
    if not any(name.endswith(".py") for name in held):
        raise BadInputError(f"The dependency {path} holds no Python module. Check --with.")
    return held | _metadata(files)
