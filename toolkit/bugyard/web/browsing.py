"""A problem's files, read through previews of its tools. That spends no episode's calls."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic import BaseModel

from bugyard.web.calls import edited_path
from bugyard.web.visit import Visit
from bugyard_shared.errors import BadInputError, NotFoundError

_MOST_FOLDERS, _PAGES_TO_EDIT, _PAGES_TO_READ = 50, 40, 5
_ENTRY = re.compile(r"(.+) \([\d,]+ (line|file)s?\)")
_SPAN = re.compile(r".+, lines (\d+)-(\d+) of (\d+):")
_CLIPPED = re.compile(r"… \[[\d,]+ more characters\]$")
_READ_ONLY = re.compile(r"'.+' is read-only: (.+)")


class Listing(NamedTuple):
    paths: list[str]
    is_whole: bool


class Excerpt(BaseModel):
    """Lines of a file as the problem has it."""

    lines: list[str] = []
    total: int = 0
    read_only: str | None = None
    """Why the editor may not change the file."""


@dataclass(frozen=True)
class Browser:
    visit: Visit
    problem_id: str

    async def listing(self) -> Listing:
        paths, folders, is_whole = list[str](), ["."], True
        for _ in range(_MOST_FOLDERS):
            for line in (await self._call("view", path=folders.pop(0))).split("\n"):
                if not (entry := _ENTRY.fullmatch(line)):
                    is_whole = False
                else:
                    (paths if entry[2] == "line" else folders).append(entry[1])
            if not folders:
                break
        return Listing(sorted(paths), is_whole and not folders)

    async def read(self, path: str, start: int) -> Excerpt:
        """The lines from `start`, which counts from 1, to the end or as far as is quick."""
        refusal = _READ_ONLY.fullmatch(await self._try_creating(path))
        excerpt = Excerpt(read_only=refusal[1] if refusal else None)
        for _ in range(_PAGES_TO_READ if refusal else _PAGES_TO_EDIT):
            output = await self._call("view", path=path, start=start + len(excerpt.lines))
            heading, *numbered = output.split("\n")
            if not (span := _SPAN.fullmatch(heading)):
                return _without_lines(excerpt, output)
            first, last, excerpt.total = map(int, span.groups())
            excerpt.lines += [line.partition("|")[2] for line in numbered[: last - first + 1]]
            if last == excerpt.total:
                break
        if not refusal and any(map(_CLIPPED.search, excerpt.lines)):
            excerpt.read_only = "its long lines are cut, so change it with the edit tool."
        return excerpt

    async def new_path(self, path: str) -> str:
        """`path` as the workspace would name a new file. Raises BadInputError if it would not."""
        output = await self._try_creating(path)
        if not (created := edited_path(output)):
            raise BadInputError(output.partition(" Give the `old`")[0])
        return created

    async def _try_creating(self, path: str) -> str:
        return await self._call("edit", path=path, old="", new="")

    async def _call(self, tool: str, **arguments: Any) -> str:
        reply = await self.visit.preview(problem_id=self.problem_id, tool=tool, arguments=arguments)
        return reply.observation.feedback or ""


def _without_lines(excerpt: Excerpt, output: str) -> Excerpt:
    if output.endswith(" is a binary file."):
        return Excerpt(read_only="it is a binary file.")
    if output.endswith(" is empty."):
        return excerpt
    raise NotFoundError(output)
