"""What is wrong or weak in a program, said to its author."""

import ast
import json
from collections import Counter
from collections.abc import Iterator

from bugyard_python.authoring.building import OWN_BUG
from bugyard_python.authoring.choosing import MAX_LUCKY_SHARE
from bugyard_python.authoring.variants import DRAWS, Pool, Variant, try_listing
from bugyard_python.bank.program import Bug
from bugyard_python.bank.records import Record
from bugyard_python.bank.sources import Source
from bugyard_python.runtime.quality import find_flaws
from bugyard_python.runtime.values import raised
from bugyard_shared.sandbox.answers.definitions import statements
from bugyard_shared.splices import spliced

_MIN_PROBLEMS = 20
_MAX_TEXT_CHARS = 5200


def faults(source: Source, pool: Pool) -> Iterator[str]:
    """Reasons to make no problem at all from the program."""
    if source.program.entry.__name__ != source.name:
        yield "the file must be named after its entry"
        return
    versions = {"reference": source.listing(), "slow version": source.slow_listing()}
    for label, listing in versions.items():
        if listing:
            yield from (f"the {label} {fault}" for fault in _listing_faults(listing, source, pool))
    for error in sorted({raised(case.expected) or "" for case in pool.cases.values()}):
        if error not in source.specification:
            yield f"the reference raises {error}, which the specification does not mention"
    if any('{"object":' in json.dumps(case.expected) for case in pool.cases.values()):
        yield "some results are not plain data"


def _listing_faults(listing: str, source: Source, pool: Pool) -> Iterator[str]:
    for reason in find_flaws(statements(ast.parse(listing)), [source.name]).values():
        yield f"fails a quality check: {reason}"
    if (size := len(listing) + len(source.specification)) > _MAX_TEXT_CHARS:
        yield f"and the specification have {size} characters; a prompt fits {_MAX_TEXT_CHARS}"
    if (draw := next(Variant(listing, pool).failures(pool.cases), None)) is not None:
        yield f"is wrong or runs far longer than usual on {pool.cases[draw].call(source.name)}"


def weaknesses(source: Source, pool: Pool, record: Record) -> Iterator[str]:
    """What makes the program give fewer or poorer problems than it could."""
    if len(pool.cases) < DRAWS * 0.6:
        yield f"only {len(pool.cases)} of {DRAWS} generated inputs are distinct"
    share = Counter(map(pool.answer, pool.cases)).most_common(1)[0][1] / len(pool.cases)
    if share > 0.5:
        yield f"one result comes from {share:.0%} of the inputs"
    if len(record.entries) < _MIN_PROBLEMS:
        yield f"it gives only {len(record.entries)} problems"
    own = (entry for entry in record.entries if list(entry.kinds) == [OWN_BUG])
    kept = {spliced(record.heading.listing, entry.patches) for entry in own}
    for number, bug in enumerate(source.program.bugs, 1):
        if reason := _why_left_out(bug, source, pool, kept):
            yield f"bug {number} is left out: {reason}"


def _why_left_out(bug: Bug, source: Source, pool: Pool, kept: set[str]) -> str | None:
    try:
        code = source.with_bug(bug)
    except ValueError as error:
        return str(error)
    if code in kept:
        return None
    if not (variant := try_listing(code, pool)):
        return "it stops the program from loading"
    if flaws := find_flaws(statements(ast.parse(code)), [source.name]):
        return f"it leaves a tell: {next(iter(flaws.values()))}"
    share = len(list(variant.failures(pool.cases))) / len(pool.cases)
    if variant.ran_away:
        return "it hangs or recurses without end"
    if share < 0.06:
        return f"it changes the result on only {share:.1%} of the inputs"
    return f"a constant, alone or as a fallback on errors, would pass over {MAX_LUCKY_SHARE:.0%}"
