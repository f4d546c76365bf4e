"""Open files on the disk in memory. Buffering and decoding are the standard library's own."""

import errno
import io
import os
import stat
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Any

from bugyard_shared.sandbox.memory_disk.disk import DISK, Node, failure

FIRST_DESCRIPTOR = 1000
"""Lower ones are the kernel's."""
_FLAGS = {
    "r": os.O_RDONLY,
    "w": os.O_WRONLY | os.O_CREAT | os.O_TRUNC,
    "x": os.O_WRONLY | os.O_CREAT | os.O_EXCL,
    "a": os.O_WRONLY | os.O_CREAT | os.O_APPEND,
}


@dataclass
class Handle:
    path: str
    node: Node
    flags: int
    position: int = 0

    def read(self, size: int) -> bytes:
        chunk = bytes(self.node.data[self.position : self.position + size])
        self.position += len(chunk)
        return chunk

    def write(self, given: Any) -> int:
        if self.flags & os.O_ACCMODE == os.O_RDONLY:
            raise failure(errno.EBADF, self.path)
        data, chunk = self.node.data, bytes(memoryview(given))
        start = len(data) if self.flags & os.O_APPEND else self.position
        self.truncate(max(start, len(data)))
        self.position = start + len(chunk)
        data[start : self.position] = chunk
        return len(chunk)

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        if (position := offset + (0, self.position, len(self.node.data))[whence]) < 0:
            raise failure(errno.EINVAL, self.path)
        self.position = position
        return position

    def truncate(self, size: int) -> None:
        if self.node.is_fixed:
            raise failure(errno.EINVAL, self.path)
        data = self.node.data
        data[size:] = bytes(max(size - len(data), 0))
        self.node.touch()


class Handles(dict[int, Handle]):
    def __missing__(self, descriptor: int) -> Handle:
        raise failure(errno.EBADF, None)


HANDLES = Handles()
_descriptors = count(FIRST_DESCRIPTOR)


def open_handle(path: str, flags: int, mode: int) -> int:
    """As open(2). `mode` is already less the umask."""
    is_new = flags & os.O_CREAT and (flags & os.O_EXCL or DISK.locate(path)[2] is None)
    node = DISK.add(path, Node(stat.S_IFREG | mode), follow=True) if is_new else DISK.find(path)
    if flags & os.O_ACCMODE != os.O_RDONLY and (node.is_folder or node.is_fixed):
        raise failure(errno.EISDIR if node.is_folder else errno.EACCES, path)
    handle = HANDLES[descriptor := next(_descriptors)] = Handle(path, node, flags)
    if flags & os.O_TRUNC:
        handle.truncate(0)
    return descriptor


class RawFile(io.RawIOBase):
    """Stands where `io.FileIO` would."""

    def __init__(self, name: Any, descriptor: int, mode: str, *, owns: bool) -> None:
        self.name, self.mode = name, mode
        self._descriptor, self._handle, self._owns = descriptor, HANDLES[descriptor], owns
        if "a" in mode:
            self._handle.seek(0, os.SEEK_END)

    def readable(self) -> bool:
        return "r" in self.mode or "+" in self.mode

    def writable(self) -> bool:
        return "r" not in self.mode or "+" in self.mode

    def seekable(self) -> bool:
        return True

    def fileno(self) -> int:
        self.flush()  # It refuses a closed file.
        return self._descriptor

    def readinto(self, buffer: Any) -> int:
        chunk = self._handle.read(len(buffer))
        buffer[: len(chunk)] = chunk
        return len(chunk)

    def readall(self) -> bytes:
        return self._handle.read(len(self._handle.node.data))

    def write(self, data: Any) -> int:
        return self._handle.write(data)

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        return self._handle.seek(offset, whence)

    def truncate(self, size: int | None = None) -> int:
        self._handle.truncate(size := self._handle.position if size is None else size)
        return size

    def close(self) -> None:
        if self._owns and not self.closed:
            HANDLES.pop(self._descriptor, None)
        super().close()


def open_stream(
    file: Any,
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
    closefd: bool = True,
    opener: Callable[[Any, int], int] | None = None,
) -> Any:
    """As the built-in `open`."""
    kinds = [kind for kind in mode if kind in _FLAGS]
    if len(kinds) != 1 or set(mode) - {*_FLAGS, *"bt+"} or {"b", "t"} <= set(mode):
        raise ValueError(f"invalid mode: {mode!r}")
    if "b" in mode and (encoding, errors, newline) != (None, None, None):
        raise ValueError("binary mode doesn't take an encoding, errors or newline argument")
    raw = _open_raw(file, kinds[0] + "b" + "+" * ("+" in mode), closefd, opener or _plainly)
    if buffering == 0 and "b" in mode:
        return raw
    one_way = io.BufferedReader if raw.readable() else io.BufferedWriter
    buffered: Any = (io.BufferedRandom if "+" in mode else one_way)(raw)
    if "b" in mode:
        return buffered
    text = io.TextIOWrapper(buffered, encoding, errors, newline, buffering == 1)
    vars(text)["mode"] = mode
    return text


def _plainly(name: Any, flags: int) -> int:
    return os.open(name, flags, 0o666)


def _open_raw(file: Any, mode: str, closefd: bool, opener: Callable[[Any, int], int]) -> RawFile:
    flags = _FLAGS[mode[0]] & ~os.O_ACCMODE | os.O_RDWR if "+" in mode else _FLAGS[mode[0]]
    name = file if isinstance(file, int) else os.fspath(file)
    descriptor = name if isinstance(name, int) else opener(name, flags)
    if HANDLES[descriptor].node.is_folder:
        raise failure(errno.EISDIR, name)
    return RawFile(name, descriptor, mode, owns=closefd)
