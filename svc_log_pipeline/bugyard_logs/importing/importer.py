"""`bugyard import logs`: a log and its labels become one problem."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bugyard_logs.bank.packs import StoredProblem
from bugyard_logs.grading import scoring
from bugyard_logs.importing.alignment import Aligned, align
from bugyard_logs.importing.labels import Entry, read_labels
from bugyard_logs.importing.sampling import Selection, damaged, select
from bugyard_logs.importing.specification import output_spec
from bugyard_logs.tasks import ACCURACY
from bugyard_shared.contract import Verdict
from bugyard_shared.errors import BadInputError
from bugyard_shared.packs import Imported
from bugyard_shared.records import read_text
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.seeding import rng_for, stable_hash
from bugyard_shared.text import fenced

MAX_LINES, MAX_LINE_CHARS, MAX_TOTAL_CHARS = 2500, 4000, 1_000_000
_PROMPT_ROOM, _MIN_SAMPLE_ROOM = 5000, 2500
_DAMAGED_SHARE, _DAMAGE_KINDS = 0.15, 3
_USUAL_BROKEN_ACCURACY = 0.4
_UNWRITTEN = 'def parse(line: str) -> dict:\n    raise NotImplementedError("no parser yet")'


async def import_file(
    path: Path,
    name: str,
    sandbox: Sandbox,
    *,
    labels: Path,
    ignore: Sequence[str] = (),
    parser: Path | None = None,
) -> Imported:
    """Raises BadInputError for files that cannot make a problem."""
    table = read_labels(labels, ignore)
    aligned = align(path, table)
    entries = _usable(aligned)
    if len(entries) < 2:
        raise BadInputError(f"{path} needs two different labelled lines: to show, and to score.")
    spec = output_spec(entries, aligned.copied)
    source = read_text(parser) if parser else _splitting_parser(table.columns)
    room = max(_PROMPT_ROOM - len(spec) - len(source), _MIN_SAMPLE_ROOM)
    selection = select(entries, aligned.copied, room)
    stored = _stored(f"{name}/0", spec, selection, {entry.line for entry in aligned.entries})
    await _set_parser(stored, source, parser, sandbox)
    return Imported(
        problems=[stored.model_dump()],
        kept=len(aligned.entries),
        left_out=aligned.left_out,
        warnings=table.warnings + aligned.warnings + _doubts(aligned, selection, stored),
    )


def _usable(aligned: Aligned) -> list[Entry]:
    """Each distinct line once, within the limits. Lines that cannot be used move to `left_out`."""
    first: dict[str, Entry] = {}
    kept = []
    for entry in aligned.entries:
        earlier = first.get(entry.line, entry)
        if len(entry.line) > MAX_LINE_CHARS:
            reason = f"it is longer than {MAX_LINE_CHARS:,} characters"
        elif earlier.labels != entry.labels:
            reason = f"it repeats line {earlier.number} with other labels"
        else:
            first[entry.line] = earlier
            kept.append(entry)
            continue
        aligned.left_out.append((f"line {entry.number}", reason))
    aligned.entries = kept
    chosen = sorted(first.values(), key=lambda entry: stable_hash(entry.line))[:MAX_LINES]
    size = sum(len(entry.line) for entry in chosen)
    chosen = chosen[: len(chosen) * MAX_TOTAL_CHARS // max(size, MAX_TOTAL_CHARS)]
    if len(chosen) < len(first):
        note = f"{len(chosen):,} of its {len(first):,} distinct lines are used, evenly by a hash"
        aligned.warnings.append(("the log", note))
    return chosen


def _stored(problem_id: str, spec: str, selection: Selection, taken: set[str]) -> StoredProblem:
    def cases(entries: list[Entry]) -> list[dict[str, Any]]:
        return [{"line": entry.line, "expected": entry.labels} for entry in entries]

    shortest = sorted(selection.sample, key=lambda entry: len(entry.line))[:1]
    sample = cases(selection.sample) + damaged(shortest, _DAMAGE_KINDS, taken)
    spare = cases(selection.spare) + damaged(selection.sample, 4 * _DAMAGE_KINDS, taken)
    count = max(round(len(selection.hidden) * _DAMAGED_SHARE), _DAMAGE_KINDS)
    hidden = cases(selection.hidden) + damaged(selection.hidden, count, taken)
    rng_for("order", len(hidden)).shuffle(hidden)
    record = {"problem_id": problem_id, "output_spec": spec, "parser": "", "broken_accuracy": 0}
    return StoredProblem.model_validate(
        record | {"sample": sample, "spare": spare, "hidden": hidden}
    )


def _splitting_parser(columns: list[str]) -> str:
    """A first attempt at a parser, for a log that comes without one."""
    return (
        f"KEYS = {columns!r}\n\n\ndef parse(line: str) -> dict:\n"
        '    return dict(zip(KEYS, line.split(" "), strict=True))'
    )


async def _set_parser(
    stored: StoredProblem, source: str, path: Path | None, sandbox: Sandbox
) -> None:
    """Make `source` the broken parser, once a run has shown that it leaves something to repair."""
    reply = fenced(source, "python")
    attempt = await scoring.attempt(stored.problem(), reply, sandbox)
    if path is None and attempt.accuracy > _USUAL_BROKEN_ACCURACY:
        stored.parser = _UNWRITTEN
    elif attempt.verdict is Verdict.NO_ANSWER:
        raise BadInputError(f"{path} does not define parse(line).")
    elif attempt.accuracy == 1:
        raise BadInputError(f"{path} parses every labelled line, so there is nothing to repair.")
    else:
        stored.parser = attempt.found.get("source", source)
        stored.broken_accuracy = attempt.accuracy


def _doubts(aligned: Aligned, selection: Selection, stored: StoredProblem) -> list[tuple[str, str]]:
    texts = (
        key for e in selection.hidden for key, it in e.labels.items() if it and type(it) is str
    )
    doubts = [
        (
            f"column {column}",
            "its values are not spelled as in the lines, so a parser must work them out from the "
            "sample. If none could, or a spreadsheet changed them, leave it out with --ignore",
        )
        for column in dict.fromkeys(texts)
        if column not in aligned.copied
    ]
    if selection.unsettled:
        count, first = len(selection.unsettled), min(e.number for e in selection.unsettled)
        fate = "they are not scored" if selection.set_aside else "they may be hard to get right"
        doubts.append(
            (
                f"line {first} and {count - 1} more",
                f"the sample has no room for their layout; {fate}",
            )
        )
    if stored.broken_accuracy * ACCURACY > 0.5:
        score = stored.broken_accuracy * ACCURACY
        doubts.append(("the parser", f"unchanged, it already scores {score:.2f}"))
    return doubts
