"""Running the versions of a generated pipeline, to learn what each fault breaks."""

from collections.abc import Sequence

from bugyard_sql.authoring.pipelines.fairness import UnfairError
from bugyard_sql.bank.pipelines.incident import (
    VISIBLE,
    Check,
    Fault,
    Figures,
    Files,
    Incident,
    Output,
)
from bugyard_sql.grading.figures import earned_checks, failed_checks, own_checks, reading
from bugyard_sql.runtime.pipelines import outcome

_OWN_STEPS, _LEAST_OWN_CHECKS = 10**9, 2


class Trials:
    def __init__(self, databases: Sequence[bytes], right: Files, output: Output) -> None:
        self._databases, self._right, self._output = databases, right, output
        self._known: dict[tuple[object, ...], Figures] = {}
        self._steps = 0
        self._expected = [self._figures(right, at) for at in range(len(databases))]
        self._right_steps = self._steps

    def _figures(self, files: Files, database: int) -> Figures:
        if (key := (database, *files.values())) not in self._known:
            found = outcome(self._databases[database], files, reading([self._output]), _OWN_STEPS)
            assert "failure" not in found, found
            self._known[key], self._steps = found["tables"], max(self._steps, found["steps"])
        return self._known[key]

    def figures_missed(self, files: Files) -> int:
        """How many of the trusted figures these models get wrong, or have too many."""
        name = self._output.name
        wanted, found = self._expected[VISIBLE][name], self._figures(files, VISIBLE)[name]
        return max(len(set(wanted) - set(found)), len(found) - len(wanted))

    def _failed(self, files: Files, *, hidden_only: bool = False) -> frozenset[Check]:
        found = [
            expected if hidden_only and at == VISIBLE else self._figures(files, at)
            for at, expected in enumerate(self._expected)
        ]
        return failed_checks([self._output], self._expected, found)

    def incident(
        self, statement: str, broken: Files, kinds: Sequence[str], alone: Sequence[Files]
    ) -> Incident:
        """Raises UnfairError unless each fault has hidden checks of its own that fail at first."""
        earned, failing = earned_checks([self._output], self._expected), self._failed(broken)
        broken_by = [self._failed(files, hidden_only=True) & earned for files in alone]
        faults = []
        for kind, files, checks in zip(kinds, alone, own_checks(broken_by), strict=True):
            is_shared = sum(not checks.isdisjoint(other) for other in broken_by) > 1
            if is_shared or len(checks & failing) < _LEAST_OWN_CHECKS:
                raise UnfairError(f"{kind} has too few hidden checks of its own")
            changed = {path: text for path, text in files.items() if text != self._right[path]}
            faults.append(Fault(kind, changed, checks))
        return Incident(
            statement=statement,
            files=broken,
            right=self._right,
            outputs=[self._output],
            databases=self._databases,
            expected=self._expected,
            faults=faults,
            failing=failing,
            steps=self._right_steps,
        )
