"""The standard library, for children that cannot open files.

Common modules and C extensions are imported before any fork. The rest of the pure library, and
the time zones, sit on a shelf: a read-only mapping that costs a fork nothing. So the same imports
work under every set of layers, and `site-packages` is never in reach.
"""

import ctypes
import importlib
import io
import marshal
import mmap
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib.machinery import BuiltinImporter, FrozenImporter, ModuleSpec, SourceFileLoader
from types import ModuleType

_LIBC = ctypes.CDLL(None)
_CLOEXEC = 1  # MFD_CLOEXEC
_COMMON = """__future__ array ast base64 bisect calendar collections copy csv dataclasses datetime
    decimal enum fractions functools heapq ipaddress itertools json math operator random re shlex
    statistics string struct textwrap traceback typing urllib.parse _strptime""".split()  # noqa: SIM905
# Which of these exist depends on the Python version and build.
_EXTENSIONS = """_blake2 _contextvars _md5 _pickle _posixsubprocess _queue _sha1 _sha2 _sha256 _sha3
    _sha512 _socket binascii cmath fcntl pyexpat select termios unicodedata zlib""".split()  # noqa: SIM905
_LEFT_OFF = {
    *("antigravity", "curses", "dbm", "distutils", "ensurepip", "idlelib", "lib2to3"),
    *("pydoc_data", "test", "tests", "tkinter", "turtle", "turtledemo", "venv"),
}


def _modules(folder: str, prefix: str = "") -> Iterator[tuple[str, str]]:
    """The name and file of each pure module below `folder`."""
    for entry in os.scandir(folder):
        name = prefix + entry.name.removesuffix(".py")
        is_standard = prefix or name in sys.stdlib_module_names or name.startswith("_sysconfigdata")
        if not is_standard or entry.name.startswith("__") or name.split(".")[-1] in _LEFT_OFF:
            continue
        if entry.name.endswith(".py"):
            yield name, entry.path
        elif os.path.exists(init := os.path.join(entry.path, "__init__.py")):
            yield name, init
            yield from _modules(entry.path, name + ".")


def _contents() -> Iterator[tuple[str, bytes]]:
    for name, path in _modules(os.path.dirname(os.__file__)):
        code = SourceFileLoader(name, path).get_code(name)
        yield name, marshal.dumps((path.endswith("__init__.py"), code))
    zones = os.path.join(importlib.import_module("tzdata").__path__[0], "zoneinfo")
    for folder, _, names in os.walk(zones):
        for path in (os.path.join(folder, name) for name in names if "." not in name):
            with open(path, "rb") as zone:
                yield "/" + os.path.relpath(path, zones), zone.read()


class Shelf:
    """An import finder and loader over marshalled modules. Time zones are filed as `/key`."""

    def __init__(self) -> None:
        self._spans: dict[str, tuple[int, int]] = {}
        with open(anonymous_file(), "w+b") as file:
            for name, data in _contents():
                self._spans[name] = (file.tell(), file.tell() + len(data))
                file.write(data)
            file.flush()
            # A private mapping, so that a child that makes it writable changes only its own.
            self._data = mmap.mmap(file.fileno(), 0, mmap.MAP_PRIVATE, mmap.PROT_READ)

    def _read(self, name: str) -> bytes:
        start, end = self._spans[name]
        return self._data[start:end]

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self._spans:
            return None
        is_package, code = marshal.loads(self._read(name))
        return ModuleSpec(name, self, loader_state=code, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ is not None
        module.__file__ = module.__name__.replace(".", "/") + ".py"
        exec(module.__spec__.loader_state, vars(module))
        if module.__name__ == "zoneinfo._common":
            vars(module)["load_tzdata"] = self._open_zone

    def _open_zone(self, key: str) -> io.BytesIO:
        if "/" + key not in self._spans:
            not_found = sys.modules["zoneinfo._common"].ZoneInfoNotFoundError
            raise not_found(f"No time zone found with key {key}")
        return io.BytesIO(self._read("/" + key))


def anonymous_file() -> int:
    """The descriptor of an empty file that has no name, in memory where Linux allows it."""
    if hasattr(os, "memfd_create"):
        return os.memfd_create("bugyard")
    # Conda's Pythons are built without that function, on systems that have it.
    if (
        hasattr(_LIBC, "memfd_create")
        and (descriptor := _LIBC.memfd_create(b"bugyard", _CLOEXEC)) >= 0
    ):
        return int(descriptor)
    with importlib.import_module("tempfile").TemporaryFile() as file:
        return os.dup(file.fileno())


def install() -> None:
    """Make the library importable without files, and nothing else importable at all."""
    for name in _COMMON:
        importlib.import_module(name)
    for name in _EXTENSIONS:
        with suppress(ImportError):
            importlib.import_module(name)
    shelf = Shelf()
    sys.meta_path[:] = [BuiltinImporter, FrozenImporter, shelf]
    sys.path.clear()
    # Importing `uuid` asks for this, and the real answer would name the host.
    system = os.uname_result((os.uname().sysname, "sandbox", "", "", os.uname().machine))
    os.uname = lambda: system
