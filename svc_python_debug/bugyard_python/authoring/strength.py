"""Measure how many fresh edits the hidden cases catch: `python -m bugyard_python.strength`.

The edits come from a blind mutator that played no part in choosing the cases. One counts if it
changes a result on inputs that verification never saw.
"""

import argparse
import ast
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice
from random import Random

from bugyard_python.authoring.injection.edits import all_edits
from bugyard_python.authoring.injection.sites import Listing, Site
from bugyard_python.authoring.variants import DRAWS, Pool, try_listing
from bugyard_python.authoring.workers import in_workers
from bugyard_python.bank.records import read_record, stored_names
from bugyard_python.bank.sources import all_sources
from bugyard_shared.seeding import rng_for

TARGET = 0.99
_OPERATORS = ("+", "-", "*", "//", "%", "/")
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")


def replacements(site: Site, rng: Random) -> list[str]:
    text = site.text
    match site.node:
        case ast.Constant(bool(value)):
            return [repr(not value)]
        case ast.Constant(int(value) | float(value)):
            return [repr(other) for other in (value + 1, value - 1, value + 2, 2 * value, 0)]
        case ast.Constant(str(value)):
            return [repr(other) for other in (value[1:], value[:-1], value + "x")]
        case ast.BinOp(left, _, right):
            return [text(left), text(right), f"{text(left)} {rng.choice(_OPERATORS)} {text(right)}"]
        case ast.Compare(left, _, [right]):
            return [f"{text(left)} {other} {text(right)}" for other in _COMPARISONS]
        case ast.BoolOp(_, values):
            return [
                *map(text, values),
                *(word.join(map(text, values)) for word in (" and ", " or ")),
            ]
        case ast.Name(_, ast.Load()) if site.field != "func":
            return [*rng.sample([*site.variables(), "0"], 1), f"{text()} {rng.choice('+-')} 1"]
        case ast.Call(_, [first, *_]):
            return [text(first)]
        case ast.stmt():
            return ["pass"]
    return ["True", "False"] if site.field == "test" else []


def fresh_edits(listing: str, rng: Random) -> Iterator[str]:
    """Single edits at random places, in a random order."""
    code = Listing(listing)
    edits = [
        code.replace(site.node, site.node, new)
        for site in code.sites()
        for new in replacements(site, rng)
    ]
    rng.shuffle(edits)
    return iter(dict.fromkeys(edits))


def measure(name: str, edits: int, inputs: int, seed: int) -> Counter[str]:
    """Each edit meets the hidden cases of one of the program's problems, picked at random."""
    source, (heading, entries), rng = all_sources()[name], read_record(name), rng_for(seed, name)
    known, fresh = Pool(source), Pool(source, range(DRAWS, DRAWS + inputs))
    used = {_shape(edit.source) for edit in all_edits(heading.listing)}
    counts = Counter[str]()
    for code in islice(fresh_edits(heading.listing, rng), edits):
        on_fresh, on_known = try_listing(code, fresh), try_listing(code, known)
        if on_fresh and on_known and any(map(on_fresh.fails, fresh.cases)):
            caught = any(map(on_known.fails, [*heading.core, *rng.choice(entries).hidden]))
            counts.update(edits=1, caught=int(caught))
            if _shape(code) not in used:
                counts.update(novel=1, novel_caught=int(caught))
    return counts


def _shape(code: str) -> str:
    """Near enough to a syntax tree to tell whether two edits are the same."""
    return "".join(code.replace("pass", "").replace("(", "").replace(")", "").split())


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bugyard_python.strength", description=__doc__)
    parser.add_argument("names", nargs="*", help="programs; all by default")
    parser.add_argument("--edits", type=int, default=60, help="edits to try on each program")
    parser.add_argument("--inputs", type=int, default=2000, help="new inputs for each program")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1, help="processes to use")
    options, total = parser.parse_args(), Counter[str]()
    names = options.names or stored_names()
    work = partial(measure, edits=options.edits, inputs=options.inputs, seed=options.seed)
    for name, counts in zip(names, in_workers(work, names, options.jobs), strict=True):
        total += counts
        if missed := counts["edits"] - counts["caught"]:
            print(f"{name}: missed {missed} of {counts['edits']}", flush=True)
    shares = [
        _report("Edits that change behaviour", total["caught"], total["edits"]),
        _report("Those that the injector cannot make", total["novel_caught"], total["novel"]),
    ]
    return 0 if min(shares) >= TARGET else 1


def _report(label: str, caught: int, edits: int) -> float:
    share = caught / max(edits, 1)
    print(f"{label}: caught {caught:,} of {edits:,} ({share:.2%})")
    return share
