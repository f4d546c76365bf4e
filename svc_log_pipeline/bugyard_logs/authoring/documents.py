"""What a problem says: its statement, its README and its trusted counters."""

import re
from collections.abc import Sequence
from string import Template

from bugyard_logs.authoring.plan import Plan
from bugyard_logs.bank.ingest.kind import Kind, all_kinds
from bugyard_logs.bank.ingest.names import Figures, Names
from bugyard_logs.bank.ingest.rule import in_order
from bugyard_logs.runtime.layout import LOGS, TRUSTED
from bugyard_shared.text import count_of

_STATEMENT = """\
You are on call for `$package`, a Python package that turns the logs of $fleet into daily \
counters. It is to replace an old system, whose counters for the logs in `$logs/` are in \
`$trusted`. Those are right, and `$package.ingest("$logs")` disagrees with them. Fix the package. \
It has $faults.

The fix is graded on these logs and on hidden ones, where there are no trusted counters to read. \
The hidden logs come from the same hosts and versions on the same days, and hold other \
$events under other `$account` names. Every counter must be exact. The standard library is all \
that you have.

"""
_ALL_WRITTEN = "`README.md` is true, and says all that the package has to do."
_UNWRITTEN = """\
`README.md` gives the usual case, and only some of the exceptions. Each fault is of one of the \
kinds below, and is confined to a scope of up to $conditions conditions that must all hold. A \
condition is that one of $dimensions has one value, or that the UTC day is in one range. No fault \
depends on a particular `$account`. \
"A quantity" is either `$amount` or `$duration`.

The logs themselves show these drifts. Each is at most once in a problem, and is undone first:

$evident

The others apply next, in this order, to each $event in their scope. Several faults can apply to \
one $event. Several can be of one kind, and the order among those never matters. A daily rule goes \
through the $events in its scope of one `$account` and day, in the order of time.

$scoped"""
_README = """\
# $package

Turns the logs of $fleet into daily counters.

    from $package import ingest

    rows = ingest("$logs")  # {(day, $account): {counter: number}}

## The logs

Each host has its own file in `$logs/`, in $format, and runs several versions side by side. An \
entry stands for one $event. A long one goes on in an indented line. Some lines are only notices.

| Field | Holds |
|---|---|
| `time` | When it ended, in UTC |
| `host`, `version` | What handled it |
| `id` | Its id |
| `$account` | Whose it is |
| $labels | What kind it is |
| `$outcome` | How it ended: $failures are failures |
| `$amount`, `$duration` | Its size, and the time that it took |
$meter_field
## The counters

There is a row for each UTC day and `$account` with any $event that counts. `$trusted` has the old \
system's rows for the same logs.

| Counter | Is |
|---|---|
| `$events` | The number of $events |
| `failures` | The number that failed |
| `$amount`, `$duration` | The sums of those fields |
$meter_counter
## Notes on the fleet

Where several notes apply to one $event, they apply in this order.

$notes
"""
_METER_FIELD = "| `$reading` | The host's running meter, read after it |\n"
_METER_COUNTER = (
    "| `$meter` | The sum of each $event's rise in `$reading` since the one before it on that "
    "host. A host's first counts 0 |\n"
)


def statement(plan: Plan) -> str:
    names = plan.fleet.names
    kinds = [kind for kind in all_kinds().values() if names.meter or kind.needs != "meter"]
    scoped = enumerate((_summary(kind, names) for kind in kinds if kind.is_scoped), 1)
    rest = _ALL_WRITTEN if len(plan.written) == len(plan.faults) else _UNWRITTEN
    return Template(_STATEMENT + rest).substitute(
        _words(plan),
        faults=count_of(len(plan.faults), "fault"),
        conditions=max(plan.level.conditions[1], 2),
        dimensions=_listed(names.dimensions, "or"),
        evident="\n".join(f"- {_summary(it, names)}" for it in kinds if not it.is_scoped),
        scoped="\n".join(f"{number}. {summary}" for number, summary in scoped),
    )


def readme(plan: Plan) -> str:
    names, words = plan.fleet.names, _words(plan)
    told = in_order([*plan.known, *plan.written])
    return Template(_README).substitute(
        words,
        format=plan.fleet.format.title,
        labels=", ".join(f"`{label}`" for label in names.labels),
        failures=_listed(tuple(plan.fleet.failures), "and"),
        meter_field=names.meter and Template(_METER_FIELD).substitute(words),
        meter_counter=names.meter and Template(_METER_COUNTER).substitute(words),
        notes="\n".join(f"- {rule.note(names)}" for rule in told),
    )


def trusted_table(figures: Figures, names: Names) -> str:
    line = ",".join(["%s"] * (2 + len(names.counters))) + "\n"
    rows = [line % (*row, *figures[row].values()) for row in sorted(figures)]
    return line % ("day", names.account, *names.counters) + "".join(rows)


def _words(plan: Plan) -> dict[str, str]:
    fleet = plan.fleet
    own = {"package": fleet.package, "fleet": fleet.theme.fleet, "logs": LOGS, "trusted": TRUSTED}
    return fleet.names.words() | own


def _summary(kind: Kind, names: Names) -> str:
    sentences = [Template(kind.summary).substitute(names.words())]
    if re.search(r"\bN\b", kind.summary):
        choices = (_choices(role, numbers, names) for role, numbers in kind.numbers.items())
        sentences.append(f"N is {'; '.join(choices)}.")
    if kind.is_scoped and kind.shapes and not kind.moves_events:
        sentences.append("Its scope tests only `host`, `version` and the day.")
    return " ".join(sentences)


def _choices(role: str, numbers: Sequence[int], names: Names) -> str:
    if isinstance(numbers, range):
        listed = f"{numbers[0]} to {numbers[-1]} in steps of {numbers.step}"
    else:
        listed = f"{', '.join(map(str, numbers[:-1]))} or {numbers[-1]}"
    return f"{listed} for `{getattr(names, role)}`" if role else listed


def _listed(keys: tuple[str, ...], conjunction: str) -> str:
    *firsts, last = (f"`{key}`" for key in keys)
    return f"{', '.join(firsts)} {conjunction} {last}"
