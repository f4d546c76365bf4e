"""One record's databases and flaws, found by running its query and that query's mutants."""

import gzip
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import chain
from random import Random
from typing import Any

from sqlglot import exp
from sqlglot.errors import SqlglotError

from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.seeding import rng_for
from bugyard_sql.authoring.edits import Mutant
from bugyard_sql.authoring.mutants import mutants_of
from bugyard_sql.authoring.survey import Kills, Reference, Survey
from bugyard_sql.authoring.syntax import Node, parse, show
from bugyard_sql.bank.data.layout import Layout
from bugyard_sql.bank.flaws import Kind
from bugyard_sql.bank.problem import Case
from bugyard_sql.grading.running import Bench, Trial
from bugyard_sql.importing.parameters import Values
from bugyard_sql.importing.sources import Source
from bugyard_sql.importing.variations import Variations
from bugyard_sql.runtime.placeholders import Template

_GIVEN = "given"
_BATCH, _BATCHES, _ENOUGH = 30, 6, 24
_HIDDEN, _SHOWN, _VARIANTS = range(12, 17), range(2, 3), 3
# The given database's limit, at about a quarter of the CPU time that an answer gets.
_MAX_STEPS = 5_000_000


@dataclass
class Made:
    """The fields of each problem that a query gave, and the files that they name."""

    problems: list[dict[str, Any]] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


async def make_problems(
    source: Source, sql: str, broken: str, given: Sequence[Values], sandbox: Sandbox
) -> Made:
    """`given` holds the record's sets of values for the parameters. `broken` may be empty.

    Raises ValueError with the reason why the record cannot be kept.
    """
    made, rng, images = Made(), rng_for("import", source.ddl, sql), {"empty": source.empty}
    bench = Bench(sandbox, images.__getitem__, Template(sql, list(given[0])).slots)
    (first,) = (await bench.run([sql], [Trial(Case("empty", given[0]))]))[0].results
    if first.failure:
        raise ValueError(f"its query does not run ({first.message or first.failure})")
    tree = _parsed(sql, source.layout)
    if tree is None and (not broken or "ORDER" in sql.upper()):
        raise ValueError("sqlglot cannot parse its query, to find its order or to inject a flaw")
    reference = (
        Reference.of(sql, tree, first.columns, source.layout) if tree else Reference(sql, ())
    )
    variations = Variations(source, tree, given, rng)
    survey = await _sound_cases(reference, bench, images, source, variations, rng)
    if survey.cases[0].database != _GIVEN:
        why = "the query is ambiguous or too costly on it" if source.given else "it is over 4 MiB"
        made.warnings.append(f"only variations of the given database are used, since {why}")
    mutants = mutants_of(tree, source.layout) if tree else []
    kills = await survey.kills([*(m.sql for m in mutants), *([broken] if broken else [])])
    everywhere = frozenset(range(len(survey.cases)))
    own = (everywhere if kills[-1] is None else kills[-1]) if broken else frozenset()
    if broken and not own:
        raise ValueError("its broken query returns the right rows on every database")
    frozen = {name: await _with_one_value(sql, name, survey) for name in given[0]}
    hidden, shown = _choose(survey, [k for k in chain(kills, *frozen.values()) if k], own)
    flawed: Sequence[tuple[str, Kind | None, Kills]]
    flawed = [(broken, None, own)] if broken else _injected(mutants, kills, hidden, rng)
    shared = {
        "reference": sql,
        "tie_broken": list(reference.tie_broken),
        "hidden": [_stored(survey.cases[i], images, made) for i in hidden],
    }
    for text, kind, wrong in flawed:
        examples = sorted(shown, key=lambda i: i not in wrong)
        cases = [_stored(survey.cases[i], images, made) for i in examples]
        own_fields: dict[str, Any] = {
            "broken": text,
            "flaw": kind,
            "baseline": len(set(hidden) - wrong),
        }
        own_fields["values"] = [survey.cases[i].values for i in (*hidden, *examples) if given[0]]
        made.problems.append(shared | own_fields | {"shown": cases})
    for name in given[0]:
        if any(wrong.isdisjoint(hidden) for wrong in frozen[name]):
            made.warnings.append(
                f":{name} has too few values, so an answer can write one in its place. "
                "Give 'params' as a list of objects"
            )
    return made


async def _with_one_value(sql: str, name: str, survey: Survey) -> list[Kills]:
    """Where the query is wrong with each of a parameter's values written in its place."""
    literals = dict.fromkeys(show(exp.convert(case.values[name])) for case in survey.cases)
    parts = re.split(rf":{name}\b", sql)
    kills = await survey.kills([f"({literal})".join(parts) for literal in literals])
    return [wrong for wrong in kills if wrong is not None]


def _parsed(sql: str, layout: Layout) -> Node | None:
    """The tree, in which "text" is a string wherever it names no column, as in SQLite."""
    try:
        tree = parse(sql)
    except (SqlglotError, RecursionError):
        return None
    names = {column.name.lower() for table in layout.values() for column in table.columns}
    names |= {alias.alias.lower() for alias in tree.find_all(exp.Alias)}
    for column in list(tree.find_all(exp.Column)):
        unknown = not column.table and column.name.lower() not in names
        if unknown and column.this.args.get("quoted"):
            column.replace(exp.Literal.string(column.name))
    return tree if isinstance(tree, exp.Query) else None


async def _sound_cases(
    reference: Reference,
    bench: Bench,
    images: dict[str, bytes],
    source: Source,
    variations: Variations,
    rng: Random,
) -> Survey:
    """The given database first, and then variations on which the query has one right result."""
    sound: list[Any] = []
    if source.given:
        images[_GIVEN], case = source.given, Case(_GIVEN, variations.given[0])
        sound += [(case, e) for e in await reference.expect(bench, [case], _MAX_STEPS) if e]
    for batch in range(_BATCHES):
        cases = [
            Case(f"{batch}.{n}", variations.values(rng), reverse=n % 2 == 1) for n in range(_BATCH)
        ]
        images |= {case.database: variations.image(rng) for case in cases}
        expected = await reference.expect(bench, cases)
        sound += [(case, e) for case, e in zip(cases, expected, strict=True) if e and e.rows]
        if len(sound) >= _ENOUGH:
            break
    if len(sound) < 2:
        raise ValueError("its result is empty or depends on a tie on nearly every database")
    return Survey(bench, [case for case, _ in sound], [e for _, e in sound])


def _choose(survey: Survey, kills: list[Kills], broken: Kills) -> tuple[list[int], list[int]]:
    """The hidden cases, and then from the rest the shown ones."""
    everything = range(len(survey.cases))
    start = [0] if survey.cases[0].database == _GIVEN else []
    most = max(len(everything) - _SHOWN.start, 1)
    size = range(min(_HIDDEN.start, most), min(_HIDDEN.stop, most))
    hidden = survey.choose(everything, kills, size, broken=broken, start=start)
    if broken and broken.isdisjoint(hidden):
        raise ValueError("its broken query is wrong on too few databases")
    rest = [i for i in everything if i not in hidden]
    return hidden, survey.choose(rest, kills, _SHOWN, broken=broken, unlike=hidden)


def _injected(
    mutants: Sequence[Mutant], kills: Sequence[Kills | None], hidden: list[int], rng: Random
) -> list[tuple[str, Kind, Kills]]:
    """A few flaws of different kinds: plausible ones, that many hidden databases expose."""
    pairs = [(m, k) for m, k in zip(mutants, kills, strict=True) if k and not k.isdisjoint(hidden)]
    if not pairs:
        raise ValueError("no injected flaw changes its result")
    rng.shuffle(pairs)
    plain = [
        (m, k) for m, k in pairs if m.natural and 3 * len(k.intersection(hidden)) >= len(hidden)
    ]
    by_kind = {mutant.kind: (mutant, wrong) for mutant, wrong in plain or pairs[:1]}
    return [(show(m.tree), kind, wrong) for kind, (m, wrong) in by_kind.items()][:_VARIANTS]


def _stored(case: Case, images: dict[str, bytes], made: Made) -> tuple[str, bool]:
    return stored_name(images[case.database], made.files), case.reverse


def stored_name(image: bytes, files: dict[str, bytes]) -> str:
    """Adds a database to a pack's files."""
    name = f"{sha256(image).hexdigest()[:16]}.sqlite.gz"
    if name not in files:
        files[name] = gzip.compress(image, compresslevel=6, mtime=0)
    return name
