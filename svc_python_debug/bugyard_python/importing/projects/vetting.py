"""Deciding whether a change is a bug that a reward can rest on, and at which levels."""

from dataclasses import dataclass

from bugyard_python.bank.masks import members, union
from bugyard_python.bank.project import Bug, Splices, Unit
from bugyard_python.importing.projects.reports import report_from
from bugyard_python.importing.projects.trials import Laboratory, Trial
from bugyard_shared.seeding import stable_hash

_MOST_HIDDEN_UNITS, _MOST_EXPOSING_UNITS = 6, 12
_EXPLAINED = 8
_TYPING_SLIPS = ("AttributeError", "NameError", "TypeError", "UnboundLocalError")


@dataclass(frozen=True, eq=False)
class Vetted:
    bug: Bug
    trial: Trial
    witnesses: int
    """Exposing tests that can be hidden and altered."""
    hidden: int
    """What to hide when its other failing tests are shown, or 0 if it cannot be shown so."""
    concealed: int
    """What to hide so that none of its failing tests is left, or 0 if one cannot be hidden."""
    shown: int = 0
    """The test that its report shows."""

    @property
    def can_be_reported(self) -> bool:
        return bool(self.concealed and self.bug.report)


class RejectedError(Exception):
    """Why a change is no use as a bug."""


async def vet(
    lab: Laboratory, kind: str, splices: Splices, halves: list[Splices], report: str | None = None
) -> Vetted:
    """`halves` are parts of the change that must each have a hidden test. Raises RejectedError."""
    trial = await _try(lab, kind, splices, is_written=report is not None)
    units = [unit for unit in lab.suite.units if unit.tests & trial.failing]
    units.sort(key=lambda unit: stable_hash(splices, unit.tests))
    witnesses = _witnesses(lab, trial) & union(unit.tests for unit in units)
    needs = [witnesses]
    for half in halves:
        alone = await lab.trial([half])
        needs.append(witnesses & alone.failing if alone else 0)
    if not all(needs):
        raise RejectedError("has no exposing test that can be hidden and altered")
    hidden, concealed, shown = _split(lab, trial, units, needs), union(u.tests for u in units), 0
    if trial.failing & ~concealed or (len(units) > _MOST_EXPOSING_UNITS and not report):
        concealed = 0
    if concealed and not report:
        report, shown = _report(lab, trial, units, needs)
    if not (hidden or (concealed and report)):
        raise RejectedError("has too few exposing tests with different inputs")
    if not await lab.is_sound(lab.suite.reaching(trial.functions)):
        raise RejectedError("is reached by tests that depend on others")
    bug = Bug(kind=kind, splices=dict(splices), functions=trial.functions, report=report)
    return Vetted(bug, trial, witnesses, hidden, concealed, shown)


async def _try(lab: Laboratory, kind: str, splices: Splices, *, is_written: bool) -> Trial:
    too_many = max(len(lab.suite.tests) // 2, 5) + 1
    fatal = () if kind.startswith(("drop_", "negate_")) else _TYPING_SLIPS
    screen = {"explain": _EXPLAINED, "halt": too_many, "fatal": fatal}
    trial = await lab.trial([splices], **{} if is_written else screen)
    if trial is None:
        raise RejectedError("does not compile, hangs, or is in code that no test reaches")
    if not trial.failures:
        raise RejectedError("fails no test")
    if not is_written and len(trial.failures) == too_many:
        raise RejectedError("breaks most of the suite")
    if not is_written and next(iter(trial.failures.values())).error.partition(" ")[0] in fatal:
        raise RejectedError("could never have run")
    return trial


def _witnesses(lab: Laboratory, trial: Trial) -> int:
    """The failing tests in which the right code goes on to make the failed check."""
    inputs = lab.survey.inputs
    made = (t for t, failure in trial.failures.items() if failure.checks < len(inputs[t]))
    return union(1 << test for test in made) & lab.survey.controllable


def with_other_inputs(lab: Laboratory, trial: Trial, tests: int, known: int) -> int:
    """Those of the witnesses whose failing check has inputs that none of the `known` tests has."""
    inputs = lab.survey.inputs
    seen = {0, *(digest for test in members(known) for digest in inputs[test])}
    return union(1 << t for t in members(tests) if inputs[t][trial.failures[t].checks] not in seen)


def _split(lab: Laboratory, trial: Trial, units: list[Unit], needs: list[int]) -> int:
    """About half of the exposing units, with a witness for each need, or 0."""
    for turn in range(min(len(units), 4)):
        turned = units[turn:] + units[:turn]
        needed = [next(unit for unit in turned if unit.tests & need) for need in needs]
        more = turned[: min(len(units) // 2, _MOST_HIDDEN_UNITS)]
        for hidden in (union(unit.tests for unit in chosen) for chosen in (needed + more, needed)):
            visible = trial.failing & ~hidden
            if visible and all(with_other_inputs(lab, trial, n & hidden, visible) for n in needs):
                return hidden
    return 0


def _report(
    lab: Laboratory, trial: Trial, units: list[Unit], needs: list[int]
) -> tuple[str | None, int]:
    """The shortest report from a test that does not call the bug's functions itself."""
    reports = []
    for test, failure in trial.details.items():
        unit = next(unit for unit in units if unit.tests >> test & 1)
        is_far = set(lab.survey.entered[test]).isdisjoint(trial.functions)
        has_others = all(with_other_inputs(lab, trial, need, 1 << test) for need in needs)
        if is_far and has_others and (report := report_from(lab.code, unit, failure)):
            reports.append((report, 1 << test))
    return min(reports, key=lambda pair: len(pair[0]), default=(None, 0))
