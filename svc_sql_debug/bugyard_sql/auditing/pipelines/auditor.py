"""The part of `bugyard audit` for generated and imported pipelines."""

import re
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from hashlib import sha256

from bugyard_shared.contract import task_of
from bugyard_shared.domain import Finding
from bugyard_shared.generated import Address
from bugyard_shared.seeding import stable_hash
from bugyard_shared.text import fenced
from bugyard_shared.workspace.problem import MAX_STATEMENT_CHARS
from bugyard_sql.auditing.pipelines import panel
from bugyard_sql.authoring.pipelines.levels import LEVELS
from bugyard_sql.bank.data.layout import read_layout
from bugyard_sql.bank.pipelines.incident import VISIBLE, Incident
from bugyard_sql.domain import SqlDomain
from bugyard_sql.grading.figures import earned_checks, failed_checks
from bugyard_sql.grading.rows import unmatched
from bugyard_sql.runtime.connection import opened, quoted
from bugyard_sql.tasks import PIPELINE
from bugyard_sql.workspace.problem import PipelineProblem, models_of

_FEW_VALUES, _FIRST_LEVEL_WITH_OWN_FIXES = 4, 3
# Beyond the core, the panel tests the grader more than a problem, so generated ones take turns.
_OTHERS_EACH, _REWRITES_EACH = 2, 1


class PipelineAuditor:
    def __init__(self, domain: SqlDomain) -> None:
        self._domain = domain
        self._first_with_fix: dict[bytes, str] = {}

    async def non_answers(self, problem_id: str) -> Mapping[str, str]:
        problem = await self._domain.workspace(problem_id)
        broken = models_of(problem.start)
        found = await problem.build(broken, problem.incident.databases[:1])
        lazy = panel.non_answers(problem.incident, broken, found.figures[VISIBLE])
        others = _turn(lazy.keys() - panel.CORE, _OTHERS_EACH, problem_id)
        return {"empty": ""} | {n: problem.patch_to(lazy[n]) for n in (*panel.CORE, *others)}

    async def rewrites(self, problem_id: str) -> Mapping[str, str]:
        problem = await self._domain.workspace(problem_id)
        right, broken = problem.incident.right, models_of(problem.start)
        whole = [
            f"{path}\n{fenced(sql, 'sql')}" for path, sql in right.items() if sql != broken[path]
        ]
        restyled = panel.rewrites(problem.incident).items()
        replies = {"whole files": "\n\n".join(whole)} | {
            n: problem.patch_to(m) for n, m in restyled
        }
        return {name: replies[name] for name in _turn(replies, _REWRITES_EACH, problem_id)}

    async def inspect(self, problem_id: str) -> Sequence[Finding]:
        """It reads only the finished problem, and runs each fault by itself again."""
        problem = await self._domain.workspace(problem_id)
        incident, address = problem.incident, Address.find(problem_id)
        level = LEVELS[address.level] if address and address.task_id == PIPELINE else None
        findings = [f async for f in _on_faults(problem, level.shown_in if level else 1)]
        if len(problem.statement) > MAX_STATEMENT_CHARS:
            findings.append(Finding(3, f"the statement has {len(problem.statement):,} characters"))
        if incident.databases[VISIBLE] in incident.databases[1:]:
            findings.append(Finding(4, "a hidden database is the visible one"))
        if level and not level.by_row and (unseen := unseen_values(incident)):
            findings.append(Finding(3, f"only hidden data has {', '.join(unseen)}"))
        if level and level.number >= _FIRST_LEVEL_WITH_OWN_FIXES:
            first = self._first_with_fix.setdefault(_fix_of(incident), problem_id)
            if first != problem_id:
                findings.append(Finding(5, f"it needs the same fix as {first}"))
        return findings

    async def fingerprint(self, problem_id: str) -> str:
        incident = (await self._domain.workspace(problem_id)).incident
        checks = [
            sorted(map(repr, own))
            for own in (incident.failing, *(f.checks for f in incident.faults))
        ]
        content = repr([incident.files, incident.expected, checks, incident.steps])
        return sha256(content.encode() + b"".join(incident.databases)).hexdigest()

    def chance(self, task_id: str) -> float | None:
        return None


def _turn(names: Iterable[str], count: int, problem_id: str) -> list[str]:
    """The names that a generated problem's id picks. An imported problem gets them all."""
    ordered = sorted(names, key=lambda name: stable_hash(problem_id, name))
    return ordered[:count] if task_of(problem_id) == PIPELINE else ordered


def _fix_of(incident: Incident) -> bytes:
    """A digest of the lines that the fix takes out and puts in, wherever they stand."""
    broken, right = (
        {line.strip(" ,;") for path in incident.right for line in files[path].splitlines()}
        for files in (incident.files, incident.right)
    )
    return sha256(repr([sorted(broken - right), sorted(right - broken)]).encode()).digest()


async def _on_faults(problem: PipelineProblem, least_shown: int) -> AsyncIterator[Finding]:
    incident = problem.incident
    earned = earned_checks(incident.outputs, incident.expected)
    for kind, alone, checks in incident.faults:
        built = await problem.build({**incident.right, **alone}, incident.databases)
        if built.failure:
            yield Finding(3, f"the pipeline with only {kind} does not run")
            continue
        wanted, found = incident.expected[VISIBLE], built.figures[VISIBLE]
        shown = sum(max(map(len, unmatched(wanted[name], found[name]))) for name in wanted)
        if shown < least_shown:
            yield Finding(3, f"{kind} shows in {shown} trusted figures, and not in {least_shown}")
        if not checks <= failed_checks(incident.outputs, incident.expected, built.figures):
            yield Finding(1, f"{kind} has a check that it does not break")
        if not checks <= earned or checks.isdisjoint(incident.failing):
            yield Finding(2, f"the checks of {kind} can pass without a fix")


def unseen_values(incident: Incident) -> list[str]:
    """The values of category columns that hidden databases have and the visible one lacks."""
    visible, *hidden = map(_words, incident.databases)
    return sorted(
        f"{place} = {value!r}"
        for words in hidden
        for place, values in words.items()
        for value in values - visible[place]
        if len(visible[place]) <= _FEW_VALUES
    )


def _words(image: bytes) -> dict[str, set[str]]:
    """The plain words in the text columns of each name. An inbox or archive shares the feed's."""
    words = defaultdict[str, set[str]](set)
    with opened(image) as db:
        for table in read_layout(db).values():
            for name in (column.name for column in table.columns if column.is_text):
                rows = db.execute(f"SELECT DISTINCT {quoted(name)} FROM {quoted(table.name)}")
                words[name].update(v for (v,) in rows if v and re.fullmatch(r"[a-z]\w*", v))
    return words
