"""Problem packs: users' own material, stored as a folder of plain, versioned files.

`pack.json` is the manifest, `problems.jsonl` holds one record per problem, and `files/` holds
whatever else the domain needs. A record is the domain's own, apart from its `problem_id`.
"""

import hashlib
import json
import re
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from bugyard_shared.contract import Split
from bugyard_shared.errors import BadInputError, explain_invalid
from bugyard_shared.records import read_records

FORMAT_VERSION = 1
_MANIFEST, _PROBLEMS, _FILES = "pack.json", "problems.jsonl", "files"
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,63}")
T = TypeVar("T")


class Manifest(BaseModel):
    format_version: int
    kind: str
    name: str
    split: Split
    problems: int


@dataclass
class Imported:
    """What an importer made of a user's file."""

    problems: list[dict[str, Any]] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    kept: int = 0
    """How many of the user's records gave at least one problem."""
    left_out: list[tuple[str, str]] = field(default_factory=list)
    """Each record that was dropped, with the reason."""
    warnings: list[tuple[str, str]] = field(default_factory=list)
    noun: str = "records"
    """What `kept` and `left_out` count."""
    summary: list[str] = field(default_factory=list)
    """Further counts, a line each."""


@dataclass(frozen=True)
class Pack:
    kind: str
    name: str
    split: Split
    problems: Sequence[dict[str, Any]]
    folder: Path
    digest: str
    """Changes with the pack's content, so it belongs in the task's version."""

    def read_file(self, name: str) -> bytes:
        try:
            return (self.folder / _FILES / Path(name).name).read_bytes()
        except OSError as error:
            raise _broken(self.folder, f"{_FILES}/{name}: {error.strerror}") from error

    def broken(self, reason: str) -> BadInputError:
        return _broken(self.folder, reason)

    def parse(self, build: Callable[[dict[str, Any]], T]) -> list[T]:
        """Build something from each record, or say which record is broken."""
        built = []
        for line, record in enumerate(self.problems, 1):
            try:
                built.append(build(record))
            except (KeyError, TypeError, ValueError) as error:
                raise _broken(self.folder, f"{_PROBLEMS}, line {line}: {_why(error)}") from error
        return built


def check_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise BadInputError(
            f"{name!r} cannot name a pack. Use up to 64 letters, digits, '_', '-' and '.', "
            "starting with a letter or digit."
        )


def write_pack(out: Path, kind: str, name: str, split: Split, imported: Imported) -> Path:
    """Write the pack as `out/name`. An earlier pack of that name stays until this one is whole."""
    check_name(name)
    folder = out / name
    manifest = Manifest(
        format_version=FORMAT_VERSION,
        kind=kind,
        name=name,
        split=split,
        problems=len(imported.problems),
    )
    try:
        if folder.exists() and not (folder / _MANIFEST).exists():
            raise BadInputError(f"{folder} exists and is not a pack. Change --name or --out.")
        out.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".import-", dir=out) as scratch:
            _fill(Path(scratch, "new"), manifest, imported)
            _swap(Path(scratch, "new"), folder, Path(scratch, "old"))
    except OSError as error:
        raise BadInputError(f"Cannot write the pack to {out}: {error.strerror}.") from error
    return folder


def _fill(folder: Path, manifest: Manifest, imported: Imported) -> None:
    folder.mkdir()
    (folder / _MANIFEST).write_text(manifest.model_dump_json(indent=2) + "\n", encoding="utf-8")
    with (folder / _PROBLEMS).open("w", encoding="utf-8") as lines:
        lines.writelines(json.dumps(problem) + "\n" for problem in imported.problems)
    for name, data in imported.files.items():
        (folder / _FILES).mkdir(exist_ok=True)
        (folder / _FILES / Path(name).name).write_bytes(data)


def _swap(new: Path, folder: Path, old: Path) -> None:
    if folder.exists():
        folder.rename(old)
    try:
        new.rename(folder)
    except BaseException:
        if old.exists():
            old.rename(folder)
        raise


def load_packs(directory: Path | None, kind: str | None = None) -> list[Pack]:
    """The packs in `directory` (or the one that it is), of one kind or of all."""
    if directory is None:
        return []
    if not directory.is_dir():
        raise BadInputError(f"The packs folder {directory} does not exist. Check --packs.")
    folders = [directory] if _is_pack(directory) else filter(_is_pack, sorted(directory.iterdir()))
    manifests = {folder: _read_manifest(folder) for folder in folders}
    if twice := _repeated(manifest.name for manifest in manifests.values()):
        raise BadInputError(f"Two packs in {directory} are named '{twice}'. Remove one.")
    return [_read_pack(folder, m) for folder, m in manifests.items() if kind in (None, m.kind)]


def _is_pack(folder: Path) -> bool:
    return (folder / _MANIFEST).exists() or (folder / _PROBLEMS).exists()


def _read_manifest(folder: Path) -> Manifest:
    try:
        fields = json.loads((folder / _MANIFEST).read_bytes())
        if fields["format_version"] > FORMAT_VERSION:
            raise BadInputError(
                f"The pack {folder} has format {fields['format_version']}, and this release reads "
                f"up to {FORMAT_VERSION}. Upgrade Bugyard."
            )
        return Manifest.model_validate(fields)
    except (OSError, KeyError, TypeError, ValueError) as error:
        raise _broken(folder, f"{_MANIFEST}: {_why(error)}") from error


def _read_pack(folder: Path, manifest: Manifest) -> Pack:
    try:
        problems = read_records(folder / _PROBLEMS)
        files = [path.read_bytes() for path in sorted((folder / _FILES).glob("*"))]
    except (BadInputError, OSError) as error:
        raise _broken(folder, _why(error).rstrip(".")) from error
    ids = [str(problem.get("problem_id")) for problem in problems]
    if len(ids) != manifest.problems:
        raise _broken(folder, f"it holds {len(ids)} of its {manifest.problems} problems")
    if _repeated(ids) or not all(id_.startswith(f"{manifest.name}/") for id_ in ids):
        raise _broken(folder, f"each problem_id must be unique and start with {manifest.name}/")
    digest = hashlib.sha256(b"".join([json.dumps(problems).encode(), *files])).hexdigest()[:8]
    return Pack(manifest.kind, manifest.name, manifest.split, problems, folder, digest)


def _repeated(names: Iterable[str]) -> str | None:
    return next((name for name, count in Counter(names).items() if count > 1), None)


def _why(error: Exception) -> str:
    if isinstance(error, ValidationError):
        return explain_invalid(error.errors())
    return f"{error} is missing" if isinstance(error, KeyError) else str(error)


def _broken(folder: Path, reason: str) -> BadInputError:
    return BadInputError(f"The pack {folder} is broken ({reason}). Import it again or remove it.")
