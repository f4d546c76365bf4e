"""A file system in the child's memory. It starts with the job's files, and dies with the child."""

import errno
import os
import stat
import time
from collections.abc import Mapping
from itertools import count

from bugyard_shared.sandbox.protocol import ROOT

_MOST_LINKS = 40
_numbers = count(1)


def failure(code: int, path: object) -> OSError:
    return OSError(code, os.strerror(code), path)


class Node:
    """A file, a folder or a symbolic link, by its `mode`."""

    def __init__(self, mode: int, text: str = "", *, is_fixed: bool = False) -> None:
        self.mode, self.number, self.links = mode, next(_numbers), 1
        self.changed_at = time.time()
        self.children: dict[str, Node] = {}
        self.text = text
        """What a file starts with, or where a link leads."""
        self.is_fixed = is_fixed
        """It came with the job, and cannot be written or removed."""
        self._data: bytearray | None = None

    @property
    def data(self) -> bytearray:
        if self._data is None:
            self._data = bytearray(self.text.encode(errors="surrogateescape"))
        return self._data

    @property
    def is_folder(self) -> bool:
        return stat.S_ISDIR(self.mode)

    def touch(self) -> None:
        self.changed_at = time.time()

    def status(self) -> os.stat_result:
        size = len(self.text if self._data is None and self.text.isascii() else self.data)
        at = self.changed_at
        times = (int(at),) * 3 + (at,) * 3 + (int(at * 1e9),) * 3
        return os.stat_result((self.mode, self.number, 1, self.links, 0, 0, size, *times, 4096, 0))


class Disk:
    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.root, self.cwd = Node(stat.S_IFDIR | 0o755), ROOT
        self.mount({"/tmp/": "", f"{ROOT}/": "", "/dev/null": ""})
        self.find("/dev/null").is_fixed = False

    def mount(self, files: Mapping[str, str]) -> None:
        """Add read-only files by their absolute paths. One that ends in `/` is a folder."""
        for path, text in files.items():
            *folders, name = path.split("/")[1:]
            folder = self.root
            for part in folders:
                if part not in folder.children:
                    folder.children[part] = Node(stat.S_IFDIR | 0o755)
                folder = folder.children[part]
            if name:
                folder.children[name] = Node(stat.S_IFREG | 0o644, text, is_fixed=True)

    def locate(self, path: str, *, follow: bool = True) -> tuple[Node, str, Node | None]:
        """The folder that `path` is in, its name there, and its node if there is one."""
        if "\0" in path:
            raise ValueError("embedded null byte")
        if not path:
            raise failure(errno.ENOENT, path)
        pending = (path if path[0] == "/" else f"{self.cwd}/{path}").split("/")[::-1]
        trail, links = [("", self.root)], 0
        while pending:
            name, folder = pending.pop(), trail[-1][1]
            if not folder.is_folder:
                raise failure(errno.ENOTDIR, path)
            if name in ("", ".", ".."):
                del trail[max(len(trail) - (name == ".."), 1) :]
            elif (node := folder.children.get(name)) is None:
                if any(pending):
                    raise failure(errno.ENOENT, path)
                return folder, name, None
            elif stat.S_ISLNK(node.mode) and (follow or pending):
                if (links := links + 1) > _MOST_LINKS:
                    raise failure(errno.ELOOP, path)
                del trail[1 if node.text.startswith("/") else len(trail) :]
                pending += node.text.split("/")[::-1]
            else:
                trail.append((name, node))
        return trail[max(len(trail) - 2, 0)][1], *trail[-1]

    def find(self, path: str, *, follow: bool = True) -> Node:
        if (node := self.locate(path, follow=follow)[2]) is None:
            raise failure(errno.ENOENT, path)
        return node

    def folder(self, path: str) -> Node:
        if not (node := self.find(path)).is_folder:
            raise failure(errno.ENOTDIR, path)
        return node

    def add(self, path: str, node: Node, *, follow: bool = False) -> Node:
        folder, name, existing = self.locate(path, follow=follow)
        if existing:
            raise failure(errno.EEXIST, path)
        folder.children[name] = node
        folder.touch()
        return node

    def remove(self, path: str, *, is_folder: bool) -> None:
        folder, name, node = self.locate(path, follow=False)
        if node is None:
            raise failure(errno.ENOENT, path)
        if node.is_folder != is_folder:
            raise failure(errno.ENOTDIR if is_folder else errno.EISDIR, path)
        if node.children or node.is_fixed:
            raise failure(errno.ENOTEMPTY if is_folder else errno.EACCES, path)
        del folder.children[name]
        node.links -= 1
        folder.touch()

    def move(self, source: str, target: str) -> None:
        node = self.find(source, follow=False)
        folder, name, _ = self.locate(source, follow=False)
        if node.is_fixed:
            raise failure(errno.EACCES, source)
        if (replaced := self.locate(target, follow=False)[2]) is node:
            return
        if replaced:
            self.remove(target, is_folder=node.is_folder)
        self.add(target, node)
        del folder.children[name]
        folder.touch()


DISK = Disk()
