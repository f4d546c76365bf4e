# The linker.
#
# Four steps: choose the units, give every function and variable its place,
# copy the code with its operands relocated, and verify the result.

from collections.abc import Sequence

from . import ops
from .errors import LinkError
from .obj import Image, Insn, Proc, Unit, intern
from .verify import verify

# The names one unit can see, each with its kind and its index in the image.
Scope = dict[str, tuple[str, int]]


def _missing(units: list[Unit]) -> list[str]:
    have = {s for u in units for s in u.exports}
    return [s for u in units for s in u.imports if s not in have]


def _choose(units: Sequence[Unit], libs: Sequence[Unit]) -> list[Unit]:
    out = list(units)
    while need := _missing(out):
        lib = next((u for u in libs if need[0] in u.exports), None)
        if lib is None:
            raise LinkError(f"unresolved import {need[0]}")
        out.append(lib)
    return out


def _native(img: Image, name: str, nargs: int) -> int:
    known = dict(img.natives)
    if name not in known:
        img.natives.append((name, nargs))
    elif known[name] != nargs:
        raise LinkError(f"conflicting native {name}")
    return img.natives.index((name, nargs))


def _place(img: Image, u: Unit) -> Scope:
    scope: Scope = {}
    for name, fn in u.funcs.items():
        scope[name] = ("func", len(img.procs))
        entry = img.procs[-1].end if img.procs else 0
        img.procs.append(Proc(f"{u.name}.{name}", fn, entry))
    for name, init in u.vars.items():
        scope[name] = ("var", len(img.data))
        img.data.append(init)
        img.vnames.append(f"{u.name}.{name}")
    for name, nargs in u.natives.items():
        scope[name] = ("native", _native(img, name, nargs))
    for name in u.exports:
        if name in img.syms:
            raise LinkError(f"duplicate export {name}")
        img.syms[name] = scope[name]
    return scope


def lookup(scope: Scope, name: str, kind: str) -> int:
    """Index of the function, variable or native of that name."""
    if name not in scope or scope[name][0] != kind:
        raise LinkError(f"no {kind} named {name}")
    return scope[name][1]


def _reloc(img: Image, u: Unit, scope: Scope, ins: Insn, base: int) -> int:
    kind = ops.INFO[ins.op].kind
    if kind == "label":
        return base + ins.arg
    if kind == "text":
        return intern(img.strs, u.pool[ins.arg])
    if kind in ("func", "var", "native"):
        return lookup(scope, u.pool[ins.arg], kind)
    return ins.arg


def _emit(img: Image, u: Unit, scope: Scope) -> None:
    for fn in u.funcs.values():
        base = len(img.code)
        for ins in fn.code:
            img.code.append(Insn(ins.op, _reloc(img, u, scope, ins, base), ins.line))


def link(*units: Unit, libs: Sequence[Unit] = ()) -> Image:
    """Join units, and those of libs that they need, into a verified image."""
    chosen = _choose(units, libs)
    img = Image([u.name for u in chosen])
    for name in img.units:
        if img.units.count(name) > 1:
            raise LinkError(f"duplicate unit {name}")
    scopes = [_place(img, u) for u in chosen]
    for i, u in enumerate(chosen):
        _emit(img, u, img.syms | scopes[i])
    for p in img.procs:
        verify(img, p)
    return img
