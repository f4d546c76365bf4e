"""The kernel's layers around submissions. The fork server applies all that children can inherit."""

import ctypes
import io
import os
import resource
import signal
import struct
import sys

from bugyard_shared.sandbox import seccomp
from bugyard_shared.sandbox.protocol import MAX_OUTPUT_BYTES

_PR_SET_PDEATHSIG, _PR_SET_DUMPABLE, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 4, 22, 38
_SECCOMP_MODE_FILTER = 2
_NEW_USER, _NEW_NET, _NEW_IPC, _NEW_UTS = 0x10000000, 0x40000000, 0x08000000, 0x04000000
_LANDLOCK_CREATE_RULESET, _LANDLOCK_RESTRICT_SELF = 444, 446
_LANDLOCK_FILE_RIGHTS = {1: 13, 2: 14, 3: 15, 4: 15}  # Bits that each ABI knows; 16 from 5 on.
_CAPABILITY_VERSION_3 = 0x20080522
_STACK_BYTES = 96 << 20  # The kernel keeps 128 MiB free below the stack for it to grow into.
_ORPHAN_CPU_SECONDS = 60  # Only reached when the service, which enforces real limits, is frozen.

_libc = ctypes.CDLL(None, use_errno=True)


def _prctl(option: int, *arguments: int) -> bool:
    padded = [ctypes.c_ulong(value) for value in (*arguments, 0, 0, 0)[:4]]
    return bool(_libc.prctl(option, *padded) == 0)


def _syscall(number: int, *arguments: bytes | int) -> int:
    words = [ctypes.c_long(value) if isinstance(value, int) else value for value in arguments]
    return int(_libc.syscall(ctypes.c_long(number), *words))


def _limit(which: int, wanted: int) -> None:
    _, hard = resource.getrlimit(which)
    value = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    resource.setrlimit(which, (value, value))


def _deny_all_with_landlock() -> bool:
    """Handle every right that this kernel knows, and grant none."""
    abi = _syscall(_LANDLOCK_CREATE_RULESET, 0, 0, 1)
    if abi < 1:
        return False
    files = (1 << _LANDLOCK_FILE_RIGHTS.get(abi, 16)) - 1
    rights = struct.pack("QQQ", files, 3 if abi >= 4 else 0, 3 if abi >= 6 else 0)
    ruleset = _syscall(_LANDLOCK_CREATE_RULESET, rights, len(rights), 0)
    if ruleset < 0:
        return False
    restricted = _syscall(_LANDLOCK_RESTRICT_SELF, ruleset, 0) == 0
    os.close(ruleset)
    return restricted


class Confinement:
    """Confines the fork server when it is made, and then each child. `layers` names what holds."""

    def __init__(self, *, memory_bytes: int, landlock: bool, namespaces: bool) -> None:
        if sys.platform != "linux" or os.uname().machine not in seccomp.MACHINES:
            raise OSError("seccomp needs Linux on x86-64 or ARM64")
        with io.FileIO("/proc/self/statm") as statm:
            self._address_space = int(statm.read().split()[0]) * resource.getpagesize()
        self._address_space += memory_bytes
        instructions = seccomp.build_filter(os.uname().machine)
        self._filter = ctypes.create_string_buffer(b"".join(instructions))
        header = struct.pack("HP", len(instructions), ctypes.addressof(self._filter))
        self._program = ctypes.create_string_buffer(header)
        self.layers = ["seccomp", "rlimits"]
        if namespaces and _libc.unshare(_NEW_USER | _NEW_NET | _NEW_IPC | _NEW_UTS) == 0:
            self.layers.append("namespaces")
        _libc.capset(struct.pack("Ii", _CAPABILITY_VERSION_3, 0), bytes(24))
        _prctl(_PR_SET_NO_NEW_PRIVS, 1)
        _prctl(_PR_SET_DUMPABLE, 0)
        _limit(resource.RLIMIT_CORE, 0)
        _limit(resource.RLIMIT_STACK, _STACK_BYTES)
        _limit(resource.RLIMIT_FSIZE, MAX_OUTPUT_BYTES)
        if landlock and _deny_all_with_landlock():
            self.layers.append("landlock")

    def confine_child(self) -> None:
        """Apply what the fork server could not live under. Raises OSError if seccomp refuses."""
        _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        _limit(resource.RLIMIT_AS, self._address_space)
        _limit(resource.RLIMIT_CPU, _ORPHAN_CPU_SECONDS)
        if not _prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(self._program)):
            raise OSError(ctypes.get_errno(), "the kernel refused the seccomp filter")
