"""The jobs that write a problem out."""

import gc

from bugyard_logs.authoring import documents
from bugyard_logs.authoring.hidden import Hidden
from bugyard_logs.authoring.plan import Draw, plan_of
from bugyard_logs.bank.ingest.kind import all_kinds
from bugyard_logs.bank.ingest.loading import Package
from bugyard_logs.bank.ingest.theme import themes_by_split
from bugyard_logs.runtime.layout import table_of
from bugyard_shared.sandbox.protocol import Emit

_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # A problem is many small dicts, and few are in cycles.


def write_visible(problem_id: str, emit: Emit) -> None:
    """Emit the fields of a `Visible`."""
    plan = plan_of(problem_id)
    names, logs = plan.fleet.names, plan.logs(plan.events)
    trusted = documents.trusted_table(Package(plan.reference).figures(logs.records), names)
    emit(
        {
            "statement": documents.statement(plan),
            "package": plan.fleet.package,
            "counters": names.counters,
            "sources": {"README.md": documents.readme(plan), **plan.broken},
            "logs": logs.files(),
            "trusted": trusted,
            "reference": plan.reference,
            "draw": plan.draw,
        }
    )


def write_hidden(problem: tuple[str, Draw], emit: Emit) -> None:
    """Emit the logs and the table of each hidden check, given an id and its `Visible.draw`."""
    plan = plan_of(*problem)
    checks, counters = Hidden(plan).checks(), plan.fleet.names.counters
    emit([(check.logs, table_of(check.figures, counters)) for check in checks])


def settle_in() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


# A child cannot list folders.
all_kinds()
themes_by_split()
