"""Applying a patch to a workspace: all of it or none, and what is applied already not again."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from bugyard_shared.splices import shared_start
from bugyard_shared.workspace.files import MistakeError, Workspace, clean_path
from bugyard_shared.workspace.matching import find_lines, nearest_text
from bugyard_shared.workspace.patches import Hunk, Piece, WholeFile, read_patch

_DEFINED = re.compile(r"^(?:def|class|async def) +([A-Za-z]\w*)", re.M)
_WHOLE_SHARE = 0.8


def apply_patch(workspace: Workspace, reply: str) -> Workspace:
    """The workspace with the patch in `reply`, if there is one. Raises MistakeError.

    A fix often comes with a test, so read-only files are passed over when others are patched.
    """
    by_path: dict[str, list[Piece]] = {}
    for piece in read_patch(reply):
        if path := _path_of(piece, workspace):
            by_path.setdefault(path, []).append(piece)
    writable = {path: by_path[path] for path in by_path if not workspace.why_read_only(path)}
    for path, pieces in (writable or by_path).items():
        text = workspace.read(path) if workspace.has(path) else None
        if (patched := _patched(workspace, path, text, pieces)) != text:
            workspace = workspace.with_file(path, patched)
    return workspace


def _path_of(piece: Piece, workspace: Workspace) -> str | None:
    """The file that a piece is for. None passes it over, as a mere quotation."""
    if isinstance(piece, WholeFile) and not piece.is_labelled:
        with suppress(MistakeError):
            path = _resolve(piece.path, workspace)
            return path if workspace.has(path) and not workspace.why_read_only(path) else None
        return None
    path = _resolve(piece.path, workspace) if piece.path else ""
    if isinstance(piece, WholeFile) or (path and (workspace.has(path) or piece.creates)):
        return path
    if path and not piece.is_search:
        raise workspace.missing(path)
    return _only_home(piece, workspace)


def _resolve(named: str, workspace: Workspace) -> str:
    path = clean_path(named)
    if workspace.has(path):
        return path
    path = clean_path(re.sub(r"^[ab]/", "", path))
    ending = [other for other in workspace.paths() if other.endswith(f"/{path}")]
    return ending[0] if len(ending) == 1 and not workspace.has(path) else path


def _only_home(hunk: Hunk, workspace: Workspace) -> str | None:
    """The one file that a hunk without a path fits."""
    texts = {p: workspace.read(p) for p in workspace.paths() if not workspace.why_read_only(p)}
    for side in (hunk.old, hunk.new):
        sign = max(map(str.strip, side), key=len, default="")
        likely = [path for path, text in texts.items() if sign and sign in text]
        homes = [path for path in likely if find_lines(texts[path].split("\n"), side, str.strip)]
        if len(homes) == 1:
            return homes[0]
    if workspace.changes and not hunk.is_search:
        return None  # A loose summary of edits that were made already.
    raise MistakeError("A hunk names no file of the workspace, and its lines do not settle one.")


def _patched(workspace: Workspace, path: str, text: str | None, pieces: list[Piece]) -> str | None:
    if path in workspace.changes:
        with suppress(MistakeError):
            if _with_all(workspace.base.get(path), pieces, path, is_edited=False) == text:
                return text
    return _with_all(text, pieces, path, is_edited=path in workspace.changes)


def _with_all(text: str | None, pieces: list[Piece], path: str, *, is_edited: bool) -> str | None:
    drift, has_hunks = 0, any(isinstance(piece, Hunk) for piece in pieces)
    for piece in pieces:
        if isinstance(piece, WholeFile):
            text = _with_whole(text, piece, path, may_quote=is_edited or has_hunks)
        elif piece.creates or not text:
            text = _created(text, piece, path)
        else:
            lines = text.removesuffix("\n").split("\n")
            moved = piece if piece.line is None else replace(piece, line=piece.line + drift)
            drift += len(piece.new) - len(piece.old)
            reaches_end = bool(piece.new) and lines[-1:] == piece.old[-1:]
            is_unended = piece.unended or not (text.endswith("\n") or reaches_end)
            text = "\n".join(_with_hunk(lines, moved, path)) + "\n" * (not is_unended)
    return text


def _created(text: str | None, hunk: Hunk, path: str) -> str:
    created = "\n".join(hunk.new) + "\n" * (not hunk.unended)
    if text and text != created:
        raise MistakeError(f"The patch creates '{path}', which exists.")
    if any(hunk.old):
        raise MistakeError(f"The patch changes lines of '{path}', which has none.")
    return created


def _with_whole(text: str | None, piece: WholeFile, path: str, *, may_quote: bool) -> str | None:
    """An excerpt under a file's name must not take the place of the file."""
    if piece.text is None or not text:
        return piece.text
    old, new = _filled(text), _filled(piece.text)
    names = set(_DEFINED.findall(text))
    is_rewrite = names <= set(_DEFINED.findall(piece.text)) and (names or piece.is_labelled)
    is_excerpt = len(new) < len(old) and find_lines(old, new, str.strip)
    is_long = len(set(old) & set(new)) >= _WHOLE_SHARE * len(set(old))
    if is_long or (is_rewrite and not is_excerpt and (piece.is_labelled or not may_quote)):
        return piece.text
    if is_excerpt or may_quote:
        return text
    raise MistakeError(
        f"The block under '{path}' is only a part of that file. Send the whole file, a unified "
        "diff or a SEARCH/REPLACE block, or use `edit`."
    )


def _filled(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]


def _with_hunk(lines: list[str], hunk: Hunk, path: str) -> list[str]:
    if not hunk.old and hunk.line is not None:
        is_applied = lines[hunk.line : hunk.line + len(hunk.new)] == hunk.new
        return lines if is_applied else [*lines[: hunk.line], *hunk.new, *lines[hunk.line :]]
    for near in _with_less_context(hunk):
        for trim in (str.rstrip, str.strip):
            if (
                patched := _try(
                    lines,
                    near,
                    find_lines(lines, near.old, trim),
                    find_lines(lines, near.new, trim),
                    path,
                )
            ) is not None:
                return patched
    text, old, new = ("\n".join(each) for each in (lines, hunk.old, hunk.new))
    if hunk.is_search and new.strip() and new in text and (old in new or old not in text):
        return lines
    if hunk.is_search and text.count(old) == 1:
        return text.replace(old, new).split("\n")
    raise MistakeError(f"A hunk's lines are not in '{path}'. {nearest_text(text, old)}")


def _try(
    lines: list[str], hunk: Hunk, olds: list[int], news: list[int], path: str
) -> list[str] | None:
    """The lines with the hunk, given where its two sides stand. None if neither does."""
    grown = len(hunk.new) - len(hunk.old)
    olds = [at for at in olds if not (grown > 0 and any(0 <= at - new <= grown for new in news))]
    if not olds:
        return lines if news and any(map(str.strip, hunk.new)) else None
    if len(olds) > 1 and hunk.line is None:
        places = ", ".join(str(at + 1) for at in olds[:10])
        raise MistakeError(f"A hunk fits '{path}' at lines {places}. Give more lines around it.")
    at = min(olds, key=lambda at: abs(at - (hunk.line or 0)))
    end = at + len(hunk.old)
    return [*lines[:at], *_fitted(hunk, lines[at:end]), *lines[end:]]


def _with_less_context(hunk: Hunk) -> Iterator[Hunk]:
    """The hunk, and then without its outer lines of context, as `patch` fuzzes it."""
    yield hunk
    before, after = shared_start(hunk.old, hunk.new), shared_start(hunk.old[::-1], hunk.new[::-1])
    after = min(after, min(len(hunk.old), len(hunk.new)) - before)
    for head, tail in dict.fromkeys((max(before - n, 0), max(after - n, 0)) for n in (2, 1)):
        old, new = hunk.old[head : len(hunk.old) - tail], hunk.new[head : len(hunk.new) - tail]
        if (head or tail) and any(map(str.strip, old)):
            yield replace(hunk, old=old, new=new, line=hunk.line and hunk.line + head)


def _fitted(hunk: Hunk, found: list[str]) -> list[str]:
    """The hunk's new lines, at the file's own indentation."""
    pairs = [(old, real) for old, real in zip(hunk.old, found, strict=True) if old.strip()]
    margins = {_margin(old): _margin(real) for old, real in reversed(pairs)}
    fitted = []
    for line in hunk.new:
        known = max(
            (margin for margin in margins if line.startswith(margin)), key=len, default=None
        )
        fitted.append(line if known is None or not line else margins[known] + line[len(known) :])
    return fitted


def _margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]
