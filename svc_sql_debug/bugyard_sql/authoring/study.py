"""All that is learnt about one built-in reference by running it and its mutants."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby

from bugyard_shared.sandbox.pool import Sandbox
from bugyard_sql.authoring.candidates import HIDDEN_SEEDS, SHOWN_SEEDS, cases_on
from bugyard_sql.authoring.edits import Mutant
from bugyard_sql.authoring.mutants import interpolated, mutants_of, written
from bugyard_sql.authoring.survey import Kills, Reference, Survey
from bugyard_sql.authoring.syntax import Node, parse, show
from bugyard_sql.bank.data.schema import LARGE, Query, Schema, database
from bugyard_sql.bank.flaws import KEEPS_ROWS, SLOW
from bugyard_sql.bank.problem import Case
from bugyard_sql.grading.running import Bench, Trial
from bugyard_sql.runtime.placeholders import Template

_MIN_HIDDEN, _MIN_SHOWN, _DRAWS_KEPT = 10, 2, 2
_MIN_SLOWDOWN, _MIN_FACTOR, _MAX_FACTOR = 6, 3, 12


@dataclass
class Study:
    schema: Schema
    name: str
    tree: Node
    reference: Reference
    survey: Survey
    mutants: list[tuple[Mutant, Kills]] = field(default_factory=list)
    """Those that SQLite runs, with where they are wrong."""
    gate: tuple[Case, int] | None = None
    """A case on the large database, and how many times the reference's steps are fast enough."""

    @property
    def query(self) -> Query:
        return self.schema.queries[self.name]

    def among(self, seeds: Sequence[str]) -> list[int]:
        return [i for i, case in enumerate(self.survey.cases) if case.database in seeds]


async def study(schema: Schema, name: str, sandbox: Sandbox) -> Study:
    """Raises ValueError, or sqlglot's error, with what the schema's author has to mend."""
    query = schema.queries[name]
    usual = Template(query.sql, list(query.params)).slots
    if set(usual) != set(query.params) or any(f":{p}" not in query.returns for p in usual):
        raise ValueError("`sql`, `params` and `returns` must name the same parameters")
    bench = Bench(sandbox, partial(database, schema.name), usual)
    cases = list(cases_on(schema, name, [*SHOWN_SEEDS, *HIDDEN_SEEDS]))
    (first,) = (await bench.run([query.sql], [Trial(cases[0])]))[0].results
    if first.failure:
        raise ValueError(f"`sql` fails: {first.message}")
    tree = parse(query.sql)
    reference = Reference.of(query.sql.strip(), tree, first.columns, schema.layout)
    found = Study(schema, name, tree, reference, await _sound_cases(reference, bench, cases))
    if len(found.among(HIDDEN_SEEDS)) < _MIN_HIDDEN or len(found.among(SHOWN_SEEDS)) < _MIN_SHOWN:
        raise ValueError("it returns no rows on nearly every database: loosen it or add rows")
    await _check_equivalents(found)
    await _run_mutants(found)
    await _set_gate(found)
    return found


async def _sound_cases(reference: Reference, bench: Bench, cases: Sequence[Case]) -> Survey:
    """For each database, the draws that give the most rows."""
    expected = await reference.expect(bench, cases)
    if 4 * expected.count(None) > len(cases):
        raise ValueError("its result depends on a tie: order it fully, and group by every column")
    sound = [(case, e) for case, e in zip(cases, expected, strict=True) if e and e.rows]
    kept = [
        pair
        for _, pairs in groupby(sound, key=lambda pair: pair[0].database)
        for pair in sorted(pairs, key=lambda pair: -min(len(pair[1].rows), 4))[:_DRAWS_KEPT]
    ]
    return Survey(bench, [case for case, _ in kept], [e for _, e in kept])


async def _check_equivalents(found: Study) -> None:
    printed, *others = await found.survey.kills([show(found.tree), *found.query.also])
    if printed != frozenset():
        raise ValueError(f"sqlglot changes its meaning; reword it. It prints: {show(found.tree)}")
    if any(kills != frozenset() for kills in others):
        raise ValueError("a query in `also` fails or returns other rows")


async def _run_mutants(found: Study) -> None:
    layout, sample = found.schema.layout, found.survey.cases[0].values
    own = [written(found.query, flaw, layout) for flaw in found.query.flaws]
    mutants = [*own, *mutants_of(found.tree, layout)]
    for mutant, kills in zip(
        mutants, await found.survey.kills([m.sql for m in mutants]), strict=True
    ):
        if mutant.edit is None:
            _check_written(mutant, kills)
        if kills is not None:
            found.mutants.append((mutant, kills))
    for name in [name for name, value in sample.items() if isinstance(value, str)]:
        if unsafe := interpolated(Mutant(found.tree, ()), name, layout):
            found.mutants.append((unsafe, frozenset()))


def _check_written(mutant: Mutant, kills: Kills | None) -> None:
    if kills is None:
        raise ValueError(f"SQLite cannot run its {mutant.kind} flaw")
    if kills and mutant.kind in KEEPS_ROWS:
        raise ValueError(f"its {mutant.kind} flaw must return the same rows, and does not")
    if not kills and mutant.kind not in KEEPS_ROWS:
        raise ValueError(f"its {mutant.kind} flaw returns the right rows on every database")


async def _set_gate(found: Study) -> None:
    slow = [mutant.sql for mutant, _ in found.mutants if mutant.kind in SLOW]
    if not slow:
        return
    bench, best = found.survey.bench, "it returns no rows there"
    for case in cases_on(found.schema, found.name, [LARGE]):
        (expected,) = await found.reference.expect(bench, [case])
        if not (expected and expected.rows):
            continue
        enough = 3 * _MAX_FACTOR * expected.steps
        attempts = await bench.run([*slow, *found.query.also], [Trial(case, enough)])
        ratios = [(a.results[0].steps or enough) / expected.steps for a in attempts]
        slowdown, honest = min(ratios[: len(slow)]), max([1, *ratios[len(slow) :]])
        factor = max(_MIN_FACTOR, int(slowdown / 3), round(1.5 * honest))
        if slowdown >= max(_MIN_SLOWDOWN, 2 * factor):
            found.gate = case, factor
            return
        best = f"it takes {slowdown:.1f} times the reference's steps, and `also` {honest:.1f} times"
    raise ValueError(f"its slow flaw is not slow enough on the large database: {best}")
