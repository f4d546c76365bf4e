"""The file functions of `os`, answered from the disk in memory.

`pathlib`, `shutil`, `tempfile`, `glob` and the import system stand on these, and so work as they
are. This is a convenience and no part of the confinement: the kernel refuses the real calls.
"""

import builtins
import errno
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, Self

from bugyard_shared.sandbox.memory_disk.disk import DISK, Node, failure
from bugyard_shared.sandbox.memory_disk.streams import (
    FIRST_DESCRIPTOR,
    HANDLES,
    open_handle,
    open_stream,
)

_umask = [0o022]


def _path(path: Any, dir_fd: int | None = None) -> str:
    if isinstance(path, int):
        return HANDLES[path].path
    return os.fsdecode(path) if dir_fd is None else os.path.join(_path(dir_fd), os.fsdecode(path))


def _node(path: Any, dir_fd: int | None = None, follow_symlinks: bool = True) -> Node:
    if isinstance(path, int):
        return HANDLES[path].node
    return DISK.find(_path(path, dir_fd), follow=follow_symlinks)


def _list(path: Any = ".") -> list[Any]:
    names = DISK.folder(_path("." if path is None else path)).children
    return [os.fsencode(name) if isinstance(path, bytes) else name for name in names]


class _Entry:
    """Stands where `os.DirEntry` would."""

    def __init__(self, folder: Any, name: Any) -> None:
        self.name = name
        self.path = name if isinstance(folder, int) else os.path.join(folder, name)
        self._whole = os.path.join(_path(folder), os.fsdecode(name))
        self._node = _node(self._whole, follow_symlinks=False)

    def __fspath__(self) -> Any:
        return self.path

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        return _node(self._whole, None, follow_symlinks).status()

    def _mode(self, follow_symlinks: bool) -> int:
        with suppress(FileNotFoundError):
            return (
                _node(self._whole) if follow_symlinks and self.is_symlink() else self._node
            ).mode
        return 0

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return stat.S_ISDIR(self._mode(follow_symlinks))

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return stat.S_ISREG(self._mode(follow_symlinks))

    def is_symlink(self) -> bool:
        return stat.S_ISLNK(self._node.mode)

    def is_junction(self) -> bool:
        return False

    def inode(self) -> int:
        return self._node.number


class _Scan(Iterator[_Entry]):
    def __init__(self, path: Any = ".") -> None:
        self._entries = iter([_Entry(path, name) for name in _list(path)])

    def __next__(self) -> _Entry:
        return next(self._entries)

    def __enter__(self) -> Self:
        return self

    def close(self, *_: object) -> None:
        self._entries = iter(())

    __exit__ = close


def _access(path: Any, mode: int, **_: Any) -> bool:
    with suppress(OSError):
        return _node(path).mode >> 6 & mode == mode
    return False


def _chmod(
    path: Any, mode: int, *, dir_fd: int | None = None, follow_symlinks: bool = True
) -> None:
    node = _node(path, dir_fd, follow_symlinks)
    node.mode = stat.S_IFMT(node.mode) | stat.S_IMODE(mode)


def _utime(path: Any, times: Any = None, *, ns: Any = None, **where: Any) -> None:
    (node := _node(path, **where)).touch()
    node.changed_at = ns[1] / 1e9 if ns else times[1] if times else node.changed_at


def _chdir(path: Any) -> None:
    DISK.folder(_path(path))
    DISK.cwd = os.path.realpath(_path(path))


def _mkdir(path: Any, mode: int = 0o777, *, dir_fd: int | None = None) -> None:
    DISK.add(_path(path, dir_fd), Node(stat.S_IFDIR | mode & ~_umask[0]))


def _symlink(src: Any, dst: Any, target_is_directory: bool = False) -> None:
    DISK.add(_path(dst), Node(stat.S_IFLNK | 0o777, os.fsdecode(src)))


def _link(src: Any, dst: Any) -> None:
    DISK.add(_path(dst), _node(src)).links += 1


def _readlink(path: Any, *, dir_fd: int | None = None) -> str:
    if not stat.S_ISLNK((node := _node(path, dir_fd, False)).mode):
        raise failure(errno.EINVAL, path)
    return node.text


def _open(path: Any, flags: int, mode: int = 0o777, *, dir_fd: int | None = None) -> int:
    return open_handle(_path(path, dir_fd), flags, mode & ~_umask[0])


def _set_umask(mask: int) -> int:
    previous, _umask[0] = _umask[0], mask
    return previous


def _on_handle(name: str, ours: Callable[..., Any]) -> Callable[..., Any]:
    """The sandbox's own descriptors are still the kernel's."""
    real = getattr(os, name)
    return lambda fd, *rest: real(fd, *rest) if fd < FIRST_DESCRIPTOR else ours(HANDLES[fd], *rest)


def _close(descriptor: int, real: Callable[[int], None] = os.close) -> None:
    if descriptor < FIRST_DESCRIPTOR or HANDLES.pop(descriptor, None) is None:
        real(descriptor)


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "stat": lambda path, **where: _node(path, **where).status(),
    "lstat": lambda path, dir_fd=None: _node(path, dir_fd, False).status(),
    "listdir": _list,
    "scandir": _Scan,
    "access": _access,
    "chmod fchmod": _chmod,
    "utime": _utime,
    "chdir": _chdir,
    "getcwd": lambda: DISK.cwd,
    "mkdir": _mkdir,
    "symlink": _symlink,
    "link": _link,
    "readlink": _readlink,
    "rmdir": lambda path, dir_fd=None: DISK.remove(_path(path, dir_fd), is_folder=True),
    "remove unlink": lambda path, dir_fd=None: DISK.remove(_path(path, dir_fd), is_folder=False),
    "rename replace": lambda src, dst: DISK.move(_path(src), _path(dst)),
    "open": _open,
    "close": _close,
    "umask": _set_umask,
    "listxattr": lambda *_, **__: [],
    "getuid geteuid getgid getegid": lambda: 0,
    "fsync fdatasync": lambda _: None,
    "fstat": _on_handle("fstat", lambda handle: handle.node.status()),
    "read": _on_handle("read", lambda handle, size: handle.read(size)),
    "write": _on_handle("write", lambda handle, data: handle.write(data)),
    "lseek": _on_handle("lseek", lambda handle, *where: handle.seek(*where)),
    "ftruncate": _on_handle("ftruncate", lambda handle, size: handle.truncate(size)),
}


def install() -> None:
    """Put these in place of the real functions, also where a module has taken one by name."""
    named = ((name, ours) for names, ours in _FUNCTIONS.items() for name in names.split())
    swaps = {id(getattr(os, name)): ours for name, ours in named if hasattr(os, name)}
    swaps[id(builtins.open)] = open_stream
    for module in list(sys.modules.values()):
        for name, value in list(getattr(module, "__dict__", {}).items()):
            if id(value) in swaps:
                setattr(module, name, swaps[id(value)])
            elif isinstance(value, type):
                _swap_static_methods(value, swaps)


def _swap_static_methods(kind: type, swaps: dict[int, Callable[..., Any]]) -> None:
    for name, value in list(vars(kind).items()):
        if isinstance(value, staticmethod) and id(value.__func__) in swaps:
            setattr(kind, name, staticmethod(swaps[id(value.__func__)]))
