"""An answer that comes as a diff of the one program or query that the prompt shows."""

import re
from collections.abc import Sequence
from contextlib import suppress

from bugyard_shared.text import fenced
from bugyard_shared.workspace.applying import apply_patch
from bugyard_shared.workspace.files import MistakeError, Workspace

_PATH = "shown"
_SIGNS = ("@@", "`diff", "`patch", "`udiff", "~diff", "< SEARCH", "\n-  ", "\n+  ")
_HUNK = re.compile(r"^(?:@@|\+|-(?!-)|<{5,9} ?SEARCH)", re.M)
_TARGET = re.compile(r"^( *+(?:\+\+\+|\*\*\* Update File:) ).*", re.M)


def may_be_diff(text: str) -> bool:
    """A quick test, which every reply that `revised` can use passes."""
    return any(sign in text for sign in _SIGNS)


def revised(shown: str, texts: Sequence[str]) -> str | None:
    """`shown` with the diff in `wrappings.answers`, under whatever file name, if one changes it.

    All of a reply's hunks are applied. Where they clash, as drafts do, only the last block's are.
    """
    last = next((fenced(text, "diff") for text in texts[:-1] if _HUNK.search(text)), "")
    start = Workspace({_PATH: shown.removesuffix("\n") + "\n"}, lambda _: None)
    for patch in filter(None, [*texts[-1:], last]):
        with suppress(MistakeError):
            patched = apply_patch(start, _TARGET.sub(rf"\1{_PATH}", patch))
            if patched.changes.get(_PATH):
                return patched.read(_PATH)
    return None
