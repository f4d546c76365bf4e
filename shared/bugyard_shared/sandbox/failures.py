"""A failure as a model is shown it: the workspace's own frames, and the error."""

import linecache
import re
import traceback

from bugyard_shared.sandbox.protocol import ROOT
from bugyard_shared.text import abridge, clip

SNIPPET = "<snippet>"
_OUTER_FRAMES, _INNER_FRAMES, _MESSAGE_CHARS = 2, 6, 1500
_ADVICE = re.compile(r"\n +(?:Use -v to get more diff)?(?=\n)|, use '?-vv?'? to show")
"""pytest's, on flags that no tool has."""
Frame = tuple[str, int, str]


def is_ours(filename: str) -> bool:
    return filename.startswith(f"{ROOT}/") or filename == SNIPPET


def frames_of(error: BaseException) -> list[Frame]:
    return [
        (frame.f_code.co_filename, line or 0, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if is_ours(frame.f_code.co_filename)
    ]


def message_of(error: BaseException) -> str:
    message = "".join(traceback.format_exception_only(error))
    return abridge(_ADVICE.sub("", message).rstrip(), _MESSAGE_CHARS)


def explain(error: BaseException) -> str:
    shown = [
        f"{path}:{line}: in {name}\n    {clip(linecache.getline(path, line).strip(), 200)}"
        for path, line, name in frames_of(error)
    ]
    if (left_out := len(shown) - _OUTER_FRAMES - _INNER_FRAMES) > 1:
        shown[_OUTER_FRAMES:-_INNER_FRAMES] = [f"[{left_out} frames are cut]"]
    return "\n".join([*shown, message_of(error)])
