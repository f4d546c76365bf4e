"""Verify programs and store their problems: `python -m bugyard_python.verify [NAME...]`.

With no name it redoes the programs whose records are missing or stale.
"""

import argparse
from dataclasses import dataclass
from functools import partial

from bugyard_python.authoring import review
from bugyard_python.authoring.building import build_record
from bugyard_python.authoring.timing import timing_weaknesses
from bugyard_python.authoring.variants import Pool
from bugyard_python.authoring.workers import in_workers
from bugyard_python.bank.records import METHOD, path_of, read_record, stored_names
from bugyard_python.bank.sources import all_sources
from bugyard_shared.errors import suggest


@dataclass(frozen=True)
class Result:
    name: str
    record: str | None
    """The text to store, unless the program has a fault."""
    remarks: list[str]


def verify(name: str, timing: bool = False) -> Result:
    """Review one program and build its record. Run it through `in_workers`."""
    source = all_sources()[name]
    try:
        pool = Pool(source)
    except Exception as error:  # noqa: BLE001 - one author's slip must not stop the others' checks
        return Result(name, None, [f"it cannot be loaded or generate inputs: {error!r}"])
    if faults := list(review.faults(source, pool)):
        return Result(name, None, faults)
    record = build_record(source, pool)
    remarks = list(review.weaknesses(source, pool, record))
    if timing:
        remarks += timing_weaknesses(source)
    return Result(name, record.text(), remarks)


def stale_names() -> list[str]:
    """Programs without a current record, and records without a program."""
    digests = {name: (METHOD, source.digest) for name, source in all_sources().items()}
    stored = {name: read_record(name).heading[:2] for name in stored_names()}
    return sorted(name for name in {*digests, *stored} if digests.get(name) != stored.get(name))


def _store(result: Result) -> None:
    if result.record:
        path_of(result.name).write_text(result.record, encoding="ascii", newline="\n")
        print(f"{result.name}: {len(result.record.splitlines()) - 1} problems")
    else:
        path_of(result.name).unlink(missing_ok=True)
        print(f"{result.name}: REJECTED")
    print("".join(f"  - {remark}\n" for remark in result.remarks), end="", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bugyard_python.verify", description=__doc__)
    parser.add_argument("names", nargs="*", help="programs, or topics, to verify")
    parser.add_argument("--all", action="store_true", help="redo every program")
    parser.add_argument("--timing", action="store_true", help="also run the timed answers")
    parser.add_argument("--jobs", type=int, default=1, help="processes to use")
    options, sources = parser.parse_args(), all_sources()
    topics = {name: source.path.parent.name for name, source in sources.items()}
    for unknown in sorted({*options.names} - {*topics, *topics.values()}):
        parser.error(f"No program or topic is named '{unknown}'.{suggest(unknown, topics)}")
    names = [name for name in topics if options.all or {name, topics[name]} & {*options.names}]
    for orphan in set(stored_names()) - set(sources):
        path_of(orphan).unlink()
    work, rejected = partial(verify, timing=options.timing), 0
    for result in in_workers(work, names or stale_names(), options.jobs):
        _store(result)
        rejected += result.record is None
    return 1 if rejected else 0
