# pebblevm: a small stack machine with its own tool chain.
#
#     source --assemble--> Unit --optimise--> Unit --link--> Image --> VM

from .asm import assemble
from .dump import listing, show
from .errors import (
    AsmError,
    LinkError,
    OutOfFuel,
    PebbleError,
    StaleRef,
    StateError,
    Trap,
    Uncaught,
    VerifyError,
)
from .heap import Heap
from .ld import link
from .obj import Image, Ref, Unit
from .opt import optimise
from .vm import VM

__all__ = [
    "VM",
    "AsmError",
    "Heap",
    "Image",
    "LinkError",
    "OutOfFuel",
    "PebbleError",
    "Ref",
    "StaleRef",
    "StateError",
    "Trap",
    "Uncaught",
    "Unit",
    "VerifyError",
    "assemble",
    "link",
    "listing",
    "optimise",
    "show",
]
