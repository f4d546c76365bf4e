"""Where projects are kept: built in, or in packs. Only their problems are read at the start."""

import gzip
import json
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from bugyard_python.bank.folders import text_of, walk_folder
from bugyard_python.bank.project import Code, ProblemRecord, Study
from bugyard_shared.contract import SPLITS, Split
from bugyard_shared.errors import UnavailableError
from bugyard_shared.packs import Pack
from bugyard_shared.seeding import short_digest

PROJECTS = Path(__file__).with_name("projects")
VERIFIED = Path(__file__).with_name("verified_projects")
BUGS_FOLDER = "bugs"
_IN_A_PACK = "project.json.gz"


@dataclass(frozen=True, eq=False)
class Shelved:
    name: str
    split: Split
    problems: Sequence[dict[str, Any]]
    """Each is a `ProblemRecord`."""
    load: Callable[[], tuple[Code, Study]]


def project_folders() -> Iterator[tuple[Split, Path]]:
    for split in SPLITS:
        readmes = sorted((PROJECTS / split).glob("*/README.md"))
        yield from ((split, readme.parent) for readme in readmes)


def _record_of(folder: Path) -> Path:
    """Its lines are the folder's digest, the study, and each problem."""
    return VERIFIED / f"{folder.name}.jsonl"


def digest_of(folder: Path) -> str:
    """Of a built-in project's files and written bugs."""
    return short_digest(*((name, path.read_bytes()) for name, path in walk_folder(folder)))


def built_in() -> Iterator[Shelved]:
    for split, folder in project_folders():
        if (record := _record_of(folder)).exists():
            problems = [json.loads(line) for line in record.read_bytes().splitlines()[2:]]
            yield Shelved(folder.name, split, problems, partial(_load_built_in, folder))


def is_verified(folder: Path) -> bool:
    """Whether a built-in project's record was made from its files as they now are."""
    record = _record_of(folder)
    return record.exists() and json.loads(record.read_bytes().split(b"\n")[0]) == digest_of(folder)


def read_built_in(folder: Path) -> Code:
    found = walk_folder(folder, but=(folder / BUGS_FOLDER,))
    return Code(folder.name, {name: text_of(name, path.read_bytes()) for name, path in found}, {})


def _load_built_in(folder: Path) -> tuple[Code, Study]:
    if not is_verified(folder):
        raise UnavailableError(
            f"The project '{folder.name}' has changed since it was verified. "
            "Run python -m bugyard_python.projects."
        )
    study = Study.model_validate_json(_record_of(folder).read_bytes().split(b"\n")[1])
    return read_built_in(folder), study


def store_built_in(folder: Path, study: Study, problems: Sequence[ProblemRecord]) -> None:
    lines = [json.dumps(digest_of(folder)), *(m.model_dump_json() for m in [study, *problems])]
    VERIFIED.mkdir(exist_ok=True)
    _record_of(folder).write_text("\n".join(lines) + "\n", encoding="utf-8")


def pack_files(code: Code, study: Study) -> dict[str, bytes]:
    stored = json.dumps({"code": vars(code), "study": study.model_dump()})
    return {_IN_A_PACK: gzip.compress(stored.encode(), mtime=0)}


def in_pack(pack: Pack) -> Shelved:
    """Raises BadInputError if the pack is broken."""
    stored = pack.read_file(_IN_A_PACK)
    try:
        bugs = _unpack(stored)[1].bugs
    except (OSError, EOFError, zlib.error, KeyError, TypeError, ValueError) as error:
        raise pack.broken(f"files/{_IN_A_PACK} cannot be read") from error

    def check(record: dict[str, Any]) -> None:
        if max(ProblemRecord.model_validate(record).bugs) >= len(bugs):
            raise ValueError("it names a bug that the pack lacks")

    pack.parse(check)
    return Shelved(pack.name, pack.split, pack.problems, partial(_unpack, stored))


def _unpack(stored: bytes) -> tuple[Code, Study]:
    parts = json.loads(gzip.decompress(stored))
    return Code(**parts["code"]), Study.model_validate(parts["study"])
