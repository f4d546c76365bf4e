"""Reading the bugs that people wrote for a project: `NAME.patch`, with its report in `NAME.md`."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bugyard_python.bank.project import Code, Layout
from bugyard_python.workspace.statement import MAX_REPORT_CHARS
from bugyard_shared.errors import BadInputError
from bugyard_shared.records import read_text
from bugyard_shared.splices import Splice
from bugyard_shared.workspace.applying import apply_patch
from bugyard_shared.workspace.files import MistakeError, Workspace


@dataclass(frozen=True)
class WrittenBug:
    name: str
    splices: dict[str, list[Splice]]
    report: str


def read_bugs(folder: Path, code: Code, layout: Layout) -> Iterator[WrittenBug]:
    """Each patch turns the right code into the broken. Raises BadInputError."""

    def why_read_only(path: str) -> str | None:
        is_source = path in code.files and layout.is_source(path)
        return None if is_source else "a bug may change only the project's own source files"

    if not (patches := sorted([*folder.glob("*.patch"), *folder.glob("*.diff")])):
        raise BadInputError(f"{folder} holds no NAME.patch file. Check --bugs.")
    for path in patches:
        try:
            changes = apply_patch(Workspace(code.files, why_read_only), read_text(path)).changes
        except MistakeError as error:
            raise BadInputError(f"{path} does not apply. {error}") from error
        if not changes or None in changes.values():
            raise BadInputError(f"{path} must turn the right code into the broken, in its files.")
        report = read_text(path.with_suffix(".md")).replace("\r\n", "\n").strip()
        if not 0 < len(report) <= MAX_REPORT_CHARS:
            raise BadInputError(
                f"The report {path.with_suffix('.md')} must have 1 to {MAX_REPORT_CHARS:,} "
                "characters."
            )
        yield WrittenBug(path.stem, {name: changes[name] or [] for name in sorted(changes)}, report)
