"""Reading the patch in a reply: unified diffs, SEARCH/REPLACE blocks and whole files."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from bugyard_shared.extraction import Block, blocks, spoken
from bugyard_shared.workspace.files import MistakeError

MAX_PIECES = 100
_NO_FILE = "/dev/null"
_HEADER = re.compile(r"(?:\+\+\+ |\*\*\* (?P<verb>Update|Add|Delete) File: )(?P<path>[^\t]+).*")
_RANGE = re.compile(r"@@+ -(\d{1,9})(?:,(\d{1,9}))? ")
_SEARCH, _DIVIDER, _REPLACE = (
    re.compile(rf"[ \t]*+{mark}[ \t]*+") for mark in ("<{5,9} ?SEARCH", "={5,9}", ">{5,9} ?REPLACE")
)
_PATH = re.compile(r"(?<![\w./\\-])[\w./\\-]{1,200}\.[A-Za-z]\w{0,5}(?![\w(/-]|\.\w)")
_LABEL = re.compile(r"(?i)\b(?:new|updated|fixed|file|filename|path|title|python|py|sql)\b|[\W\d]")
_BULLET = re.compile(r"[-+] [A-Za-z*`]|--+ *$")
_DIFF_LANGUAGES = ("diff", "patch", "udiff")


@dataclass
class Hunk:
    """Lines to find, and lines to put in their place. None has its line end."""

    path: str | None
    old: list[str] = field(default_factory=list)
    new: list[str] = field(default_factory=list)
    line: int | None = None
    """Where `old` is said to start, from 0. It only chooses among matches."""
    creates: bool = False
    is_search: bool = False
    unended: bool = False
    """The file's new last line has no line end."""


@dataclass(frozen=True)
class WholeFile:
    path: str
    text: str | None
    """None deletes the file."""
    is_labelled: bool = True
    """Its path stood alone above it, and not in a sentence."""


Piece = Hunk | WholeFile


def read_patch(reply: str) -> list[Piece]:
    """The pieces of the patch in a model's reply, if any. Raises MistakeError."""
    text = spoken(reply)
    lines = text.split("\n")
    found = chain(_diffs(lines), _search_blocks(lines), *map(_whole_file, blocks(text)))
    pieces = list(islice(found, MAX_PIECES + 1))
    if len(pieces) > MAX_PIECES:
        raise MistakeError(f"A patch may have {MAX_PIECES} hunks at most.")
    return pieces


def _diffs(lines: list[str]) -> Iterator[Piece]:
    """Fences are not trusted to end a diff, since its lines of context may hold some."""
    path, creates, at = None, False, 0
    while at < len(lines):
        line, before = lines[at].strip(), lines[at - 1].strip() if at else ""
        margin = lines[at][: len(lines[at]) - len(lines[at].lstrip())]
        at += 1
        if header := _HEADER.fullmatch(line):
            path, source = header["path"].strip(' "'), before[4:].partition("\t")[0].strip(' "')
            creates = source == _NO_FILE or header["verb"] == "Add"
            if path == _NO_FILE or header["verb"] == "Delete":
                yield WholeFile(source if path == _NO_FILE else path, None)
                path = _NO_FILE
        elif line.startswith(("```", "~~~")) and line.lstrip("`~ ").lower() in _DIFF_LANGUAGES:
            path, creates = None, False
        elif not line.startswith("@@"):
            continue
        hunk = Hunk(path, creates=creates)
        at = _read_hunk(hunk, line, lines, at, margin)
        if hunk.old != hunk.new and path != _NO_FILE:
            yield hunk


def _read_hunk(hunk: Hunk, head: str, lines: list[str], at: int, margin: str) -> int:
    """Fill `hunk` from the lines at `at`, and give the position of the first that is not its."""
    size, blanks, mark = None, 0, ""
    if numbers := _RANGE.match(head):
        size = int(numbers[2] or 1)
        hunk.line = int(numbers[1]) - bool(size)
    while at < len(lines):
        line = lines[at].removeprefix(margin)
        is_whole = size is None or size - len(hunk.old) in range(blanks + 1) or len(hunk.old) > size
        is_prose = (blanks and is_whole and _BULLET.match(line)) or line == "-- "
        if line[:1] not in " +-\\" or is_prose or _starts_a_file(lines, at):
            break
        at += 1
        if not line:
            blanks += 1  # Context that lost its space, unless the hunk ends here.
        elif line[0] == "\\":
            hunk.unended = mark != "-"
        else:
            mark = line[0]
            hunk.old += [""] * blanks + [line[1:]] * (mark != "+")
            hunk.new += [""] * blanks + [line[1:]] * (mark != "-")
            blanks = 0
    return at


def _starts_a_file(lines: list[str], at: int) -> bool:
    first, second = [*(line.lstrip() for line in lines[at : at + 2]), ""][:2]
    return first.startswith(("+++ ", "@@ ")) or (first[:4], second[:4]) == ("--- ", "+++ ")


def _search_blocks(lines: list[str]) -> Iterator[Hunk]:
    path, hunk, side, margin = None, None, [], ""
    for line in lines:
        if hunk is None and _SEARCH.fullmatch(line):
            hunk, margin = Hunk(path, is_search=True), line[: line.index("<")]
            side = hunk.old
        elif hunk is None:
            path = _path_in(line) or path
        elif side is hunk.old and _DIVIDER.fullmatch(line):
            side = hunk.new
        elif side is hunk.new and _REPLACE.fullmatch(line):
            hunk.creates = not hunk.old
            yield hunk
            hunk = None
        else:
            side.append(line.removeprefix(margin))
    if hunk:
        raise MistakeError("A SEARCH block needs a line '=======' and then '>>>>>>> REPLACE'.")


def _whole_file(block: Block) -> Iterator[WholeFile]:
    first, _, rest = block.text.partition("\n")
    is_patch = re.search(r"^ *(?:\+\+\+ |@@|<{5,9} ?SEARCH|\*\*\* Begin)", block.text, re.M)
    if is_patch or block.language in _DIFF_LANGUAGES:
        return
    if first.startswith(("#", "--")) and (path := _path_in(first)) and _is_label(first, path):
        yield WholeFile(path, rest.lstrip("\n") + "\n")
    elif path := _path_in(block.info):
        yield WholeFile(path, block.text + "\n")
    elif path := _path_in(block.heading):
        yield WholeFile(path, block.text + "\n", _is_label(block.heading, path))


def _path_in(line: str) -> str | None:
    """The likeliest path in a line: the last, and one with a folder before any other."""
    paths: list[str] = _PATH.findall(line[-400:])
    return max(
        reversed(paths),
        key=lambda path: ("/" in path, path.endswith((".py", ".sql"))),
        default=None,
    )


def _is_label(line: str, path: str) -> bool:
    return not _LABEL.sub("", line.replace(path, ""))
