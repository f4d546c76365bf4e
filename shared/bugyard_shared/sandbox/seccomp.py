"""The system calls that a child may make, as a classic BPF program for seccomp(2).

Everything else fails with EPERM. Nothing on the list can block, reach another process or name a
file, so a child can only compute, allocate and append to its own output.
"""

import errno
import struct
from mmap import MAP_ANONYMOUS

from bugyard_shared.sandbox.protocol import JOB_FD, OUTPUT_FD

_AUDIT_ARCH = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}
MACHINES = tuple(_AUDIT_ARCH)

# Numbers in the order of MACHINES, from the kernel's syscall_64.tbl and asm-generic/unistd.h.
_ALWAYS = {
    "brk": (12, 214),
    "munmap": (11, 215),
    "mremap": (25, 216),
    "mprotect": (10, 226),
    "read": (0, 63),
    "clock_gettime": (228, 113),
    "clock_getres": (229, 114),
    "gettimeofday": (96, 169),
    "getrandom": (318, 278),
    "getcwd": (79, 17),
    "getpid": (39, 172),
    "gettid": (186, 178),
    "rt_sigaction": (13, 134),
    "rt_sigprocmask": (14, 135),
    "rt_sigreturn": (15, 139),
    "exit": (60, 93),
    "exit_group": (231, 94),
}
_WRITE, _MMAP, _FUTEX = (1, 64), (9, 222), (202, 98)
_FUTEX_WAKE_PRIVATE = 129

_LOAD, _JUMP_IF_EQUAL, _JUMP_IF_SET, _RETURN = 0x20, 0x15, 0x45, 0x06
_NUMBER, _ARCH, _ARGUMENTS = 0, 4, 16  # Offsets in struct seccomp_data.


def _instruction(code: int, operand: int, if_true: int = 0, if_false: int = 0) -> bytes:
    return struct.pack("HBBI", code, if_true, if_false, operand)


_ALLOW = _instruction(_RETURN, 0x7FFF0000)
_DENY = _instruction(_RETURN, 0x00050000 | errno.EPERM)
_KILL = _instruction(_RETURN, 0x80000000)


def _when(number: int, body: list[bytes]) -> list[bytes]:
    return [_instruction(_JUMP_IF_EQUAL, number, 0, len(body)), *body]


def _allow_if(argument: int, test: int, *operands: int) -> list[bytes]:
    """Allow the call if the low half of an argument passes `test` against any operand."""
    checks = [step for value in operands for step in (_instruction(test, value, 0, 1), _ALLOW)]
    return [_instruction(_LOAD, _ARGUMENTS + 8 * argument), *checks, _DENY]


def build_filter(machine: str) -> list[bytes]:
    """The filter's instructions for one of `MACHINES`."""
    column = MACHINES.index(machine)
    return [
        _instruction(_LOAD, _ARCH),
        _instruction(_JUMP_IF_EQUAL, _AUDIT_ARCH[machine], 1, 0),
        _KILL,
        _instruction(_LOAD, _NUMBER),
        *_when(_WRITE[column], _allow_if(0, _JUMP_IF_EQUAL, OUTPUT_FD, JOB_FD, 1, 2)),
        # Mapping the output file would let a submission rewrite records made before it ran.
        *_when(_MMAP[column], _allow_if(3, _JUMP_IF_SET, MAP_ANONYMOUS)),
        *_when(_FUTEX[column], _allow_if(1, _JUMP_IF_EQUAL, _FUTEX_WAKE_PRIVATE)),
        *(step for numbers in _ALWAYS.values() for step in _when(numbers[column], [_ALLOW])),
        _DENY,
    ]
