"""The tools that every workspace has: `view`, `search`, `edit` and `submit`."""

from collections import Counter
from collections.abc import Iterable

from pydantic import Field

from bugyard_shared.errors import SandboxUnavailableError
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.sandbox.run import Ending, Limits
from bugyard_shared.text import count_of, lines_of
from bugyard_shared.workspace.calls import Arguments
from bugyard_shared.workspace.files import MistakeError, Workspace, clean_path
from bugyard_shared.workspace.matching import nearest_text, numbered, occurrences

MAX_OUTPUT_CHARS = 6000
_ROOM = MAX_OUTPUT_CHARS - 400
_SEARCHING = Limits(cpu_seconds=1.0, output_bytes=128 << 10)
_EDIT_CONTEXT, _EDIT_SHOWN = 3, 40


class View(Arguments):
    """Show a file's numbered lines, or list a folder's files."""

    path: str = Field(description="A file or folder. '.' is the root.")
    start: int | None = Field(None, description="The first line to show, from 1.")
    end: int | None = Field(None, description="The last line to show.")


class Search(Arguments):
    """List the lines that match a regular expression, in code and in data files."""

    pattern: str = Field(min_length=1, max_length=1000, description="In Python's syntax.")
    path: str = Field(".", description="The file or folder to look in.")


class Edit(Arguments):
    """Replace text that occurs once in a file. An empty `old` creates the file.

    Tests and data are read-only.
    """

    path: str = Field(description="The file to change.")
    old: str = Field(description="The exact text to replace, without line numbers.")
    new: str = Field(description="The text to put in its place.")


class Submit(Arguments):
    """Have the workspace graded, which ends the episode."""

    content: str = Field(
        "",
        description="A patch to apply first, if any: a unified diff, SEARCH/REPLACE blocks, or "
        "whole files under their paths.",
    )


def view(workspace: Workspace, call: View) -> str:
    path = clean_path(call.path)
    if not workspace.has(path):
        return _listing(workspace, path)
    if "\0" in (text := workspace.read(path)):
        return f"{path} is a binary file."
    lines = lines_of(text)
    start = max(call.start or 1, 1)
    end = min(call.end, len(lines)) if call.end and call.end > 0 else len(lines)
    if not lines:
        return f"{path} is empty."
    if start > end:
        raise MistakeError(f"{path} has {count_of(len(lines), 'line')}, and none in that range.")
    shown = _fitting(numbered(lines, start - 1, end))
    last = start + len(shown) - 1
    cut = [f"[Lines {last + 1}-{end} are cut. View them with start={last + 1}.]"] * (last < end)
    return "\n".join([f"{path}, lines {start}-{last} of {len(lines)}:", *shown, *cut])


def _listing(workspace: Workspace, folder: str) -> str:
    """Every file below the folder, or if they are too many, what is directly in it."""
    if not (paths := workspace.paths(folder)):
        raise workspace.missing(folder)
    entries = {path: _entry(workspace, path) for path in paths}
    listed = list(entries.values())
    if len(_fitting(listed)) < len(listed):
        depth = 1 if folder == "." else folder.count("/") + 2
        tops = Counter("/".join(path.split("/")[:depth]) for path in paths)
        listed = [entries.get(top) or f"{top}/ ({count_of(n, 'file')})" for top, n in tops.items()]
    shown = _fitting(listed)
    cut = [f"[{len(listed) - len(shown):,} more entries are cut.]"] * (len(shown) < len(listed))
    return "\n".join([*shown, *cut])


def _entry(workspace: Workspace, path: str) -> str:
    lines = workspace.read(path).count("\n")
    return f"{path} ({count_of(lines, 'line')})"


def _fitting(lines: Iterable[str]) -> list[str]:
    kept, room = [], _ROOM
    for line in lines:
        if (room := room - len(line) - 1) < 0:
            break
        kept.append(line)
    return kept


async def search(workspace: Workspace, call: Search, sandbox: Sandbox) -> str:
    """The sandbox's runtime must have the job `search_files`."""
    if not (paths := workspace.paths(below := clean_path(call.path))):
        raise workspace.missing(below)
    # What can be changed comes first, so that it is never what is cut.
    paths.sort(key=lambda path: bool(workspace.why_read_only(path)))
    files = {path: text for path in paths if "\0" not in (text := workspace.read(path))}
    payload = {"pattern": call.pattern, "files": files, "room": _ROOM}
    run = await sandbox.read("search_files", payload, _SEARCHING)
    if run.ending is Ending.RAISED:
        raise SandboxUnavailableError("The sandbox failed while searching.")
    if run.failure:
        raise MistakeError(f"The search was stopped ({run.failure}). Use a simpler pattern.")
    [found] = run.records
    if "error" in found:
        raise MistakeError(f"The pattern is not a regular expression: {found['error']}.")
    more = found["count"] - len(found["lines"])
    cut = [f"[{more:,} more lines match, and are cut. Narrow the pattern or the path.]"] * bool(
        more
    )
    return "\n".join([*found["lines"], *cut]) or "No line matches."


def edit(workspace: Workspace, call: Edit) -> tuple[Workspace, str]:
    path = clean_path(call.path)
    old, new = (text.replace("\r\n", "\n") for text in (call.old, call.new))
    text = workspace.read(path) if old or workspace.has(path) else ""
    workspace.check_writable(path)
    if text and not old:
        raise MistakeError(f"{path} exists. Give the `old` text to replace.")
    places = list(occurrences(text, old))
    if not places:
        raise MistakeError(f"`old` is not in {path}. {nearest_text(text, old)}")
    first, *others = (text.count("\n", 0, at) + 1 for at in places[:10])
    if others:
        lines = ", ".join(map(str, dict.fromkeys([first, *others])))
        raise MistakeError(f"`old` occurs more than once in {path}, on lines {lines}. Add context.")
    edited = text[: places[0]] + new + text[places[0] + len(old) :]
    changed = workspace.with_file(path, edited)
    end = first + min(new.count("\n"), _EDIT_SHOWN) + _EDIT_CONTEXT
    around = _fitting(numbered(lines_of(edited), first - 1 - _EDIT_CONTEXT, end))
    return changed, "\n".join([f"{'Edited' if old else 'Created'} {path}:", *around])
