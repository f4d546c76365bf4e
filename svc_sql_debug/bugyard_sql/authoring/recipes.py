"""Choosing a studied reference's problems, and the cases that score each one."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from typing import Any

from bugyard_shared.seeding import rng_for, short_digest
from bugyard_shared.splices import splice_between
from bugyard_sql.authoring.candidates import HIDDEN_SEEDS, SHOWN_SEEDS, free_text
from bugyard_sql.authoring.edits import Mutant
from bugyard_sql.authoring.listings import classify_records
from bugyard_sql.authoring.mutants import edits_of, interpolated, mutate
from bugyard_sql.authoring.study import Study
from bugyard_sql.authoring.survey import Kills
from bugyard_sql.authoring.syntax import show
from bugyard_sql.bank.flaws import KEEPS_ROWS, REVIEW_LABELS, SLOW, Kind

_FIXES, _REVIEWS = 6, 2
_HIDDEN, _SHOWN, _SPARE = range(6, 10), range(1, 1), range(4, 8)
_MIN_KILLS = 4
# Few queries can carry these, so every one that can, does.
_RARE = (
    *SLOW,
    *(Kind.NOT_IN_NULL, Kind.FAN_OUT, Kind.OUTER_JOIN_FILTER, Kind.WINDOW_FRAME),
    *(Kind.MISSING_DISTINCT, Kind.WRONG_GROUPING),
)
# A review could fairly call either of two such flaws by the other's name.
_CONFUSED = (
    {Kind.CARTESIAN_PRODUCT, Kind.FAN_OUT},
    {Kind.CARTESIAN_PRODUCT, Kind.MISSING_DISTINCT},
    {Kind.FAN_OUT, Kind.MISSING_DISTINCT},
    {Kind.FAN_OUT, Kind.WRONG_AGGREGATE},
)


async def query_record(study: Study) -> dict[str, Any]:
    """What the bank keeps about one reference and its problems."""
    rng = rng_for("problems", study.schema.name, study.name)
    usable = _usable(study, rng)
    problems = [_problem(study, "fix_query", *pair) for pair in _fixes(usable)]
    reviews = list(_reviews(study, [mutant for mutant, _ in usable], rng))
    for mutant, kills in zip(
        reviews, await study.survey.kills([m.sql for m in reviews]), strict=True
    ):
        if kills is not None and _is_exposed(study, kills):
            problems.append(_problem(study, "full_review", mutant, kills))
    spare = study.survey.choose(study.among(SHOWN_SEEDS), _near_misses(study), _SPARE)
    used = sorted({*spare, *(i for p in problems for i in (*p["hidden"], *p["shown"]))})
    for problem in problems:
        problem |= {part: [used.index(i) for i in problem[part]] for part in ("hidden", "shown")}
    flat = " ".join(show(study.tree).split())
    return {
        "printed": (printed := show(study.tree)),
        "columns": study.reference.columns,
        "tie_broken": [splice_between(flat, text) for text in study.reference.tie_broken],
        "free_text": free_text(study.query, study.survey.cases[0]),
        "gate": study.gate,
        "cases": [study.survey.cases[i] for i in used],
        "spare": [used.index(i) for i in spare],
        "problems": [
            p | {"sql": splice_between(printed, p["sql"])} for p in problems + _listings(study)
        ],
    }


def _is_exposed(study: Study, kills: Kills) -> bool:
    hidden, shown = study.among(HIDDEN_SEEDS), study.among(SHOWN_SEEDS)
    return len(kills.intersection(hidden)) >= _MIN_KILLS and not kills.isdisjoint(shown)


def _near_misses(study: Study) -> list[Kills]:
    return [kills for _, kills in study.mutants]


def _usable(study: Study, rng: Random) -> list[tuple[Mutant, Kills]]:
    """The mutants that make fair problems, shuffled, with written and rare flaws first."""
    usable = [
        (mutant, kills)
        for mutant, kills in study.mutants
        if mutant.natural and (mutant.kind in KEEPS_ROWS or _is_exposed(study, kills))
    ]
    luck = {kind: rng.random() for kind in Kind}
    luck[Kind.SQL_INJECTION] /= 2
    luck[Kind.WRONG_BOUNDARY] /= 2
    rng.shuffle(usable)

    def rank(mutant: Mutant) -> tuple[bool, float]:
        is_written = mutant.edit is None and mutant.kind is not Kind.SQL_INJECTION
        return not is_written, -1 if mutant.kind in _RARE else luck[mutant.kind]

    return sorted(usable, key=lambda pair: rank(pair[0]))


def _fixes(usable: Sequence[tuple[Mutant, Kills]]) -> list[tuple[Mutant, Kills]]:
    by_kind: dict[Kind, tuple[Mutant, Kills]] = {}
    for mutant, kills in usable:
        if mutant.kind is not Kind.SELECT_STAR:
            by_kind.setdefault(mutant.kind, (mutant, kills))
    # A written flaw and an injected one can be the same query under two kinds.
    by_text = {pair[0].sql: pair for pair in reversed(list(by_kind.values())[:_FIXES])}
    return [pair for pair in by_kind.values() if by_text.get(pair[0].sql) is pair]


def _reviews(study: Study, usable: Sequence[Mutant], rng: Random) -> Iterator[Mutant]:
    """Queries with three or four flaws. Each shares as few as it can with those before it."""
    singles: dict[Kind, Mutant] = {}
    for mutant in filter(_is_nameable, usable):
        singles.setdefault(mutant.kind, mutant)
    sets = [
        kinds
        for size in (3, 4)
        for kinds in combinations(singles, size)
        if not any(pair <= set(kinds) for pair in _CONFUSED)
    ]
    rng.shuffle(sets)
    taken: list[Kind] = []
    for _ in range(_REVIEWS):
        size = rng.choice((3, 3, 4))
        sets.sort(key=lambda kinds: (len(kinds) != size, sum(_cost(k, taken) for k in kinds)))
        while sets:
            if combined := _combine(study, [singles[kind] for kind in sets.pop(0)]):
                taken += [flaw.kind for flaw in combined.flaws]
                yield combined
                break


def _is_nameable(mutant: Mutant) -> bool:
    """Whether exactly one of a review's labels fits. Of written flaws, only the set kinds do."""
    written_kinds = (*SLOW, Kind.FAN_OUT, Kind.SQL_INJECTION)
    return mutant.kind in REVIEW_LABELS and (bool(mutant.edit) or mutant.kind in written_kinds)


def _cost(kind: Kind, taken: Sequence[Kind]) -> int:
    return 2 * taken.count(kind) - 3 * (kind in _RARE) - (kind is Kind.SQL_INJECTION)


def _combine(study: Study, singles: Sequence[Mutant]) -> Mutant | None:
    """All the flaws in one query, or None if one would touch the place of another."""
    layout = study.schema.layout
    bases = [m for m in singles if m.edit is None and m.kind is not Kind.SQL_INJECTION]
    if len(bases) > 1:
        return None
    current = bases[0] if bases else Mutant(study.tree, ())
    for wanted in (m.edit for m in singles if m.edit):
        edits = (e for e in edits_of(current.tree, layout) if e.kind is wanted.kind)
        if len(same := [edit for edit in edits if edit.key == wanted.key]) != 1:
            return None
        current = mutate(same[0], layout, current.flaws)
    for unsafe in (m for m in singles if m.kind is Kind.SQL_INJECTION):
        name = next(name for name in study.query.params if f"{{{name}}}" in unsafe.sql)
        return interpolated(current, name, layout)
    return current


def _problem(study: Study, task: str, mutant: Mutant, kills: Kills) -> dict[str, Any]:
    choose, misses = study.survey.choose, _near_misses(study)
    shown = choose(study.among(SHOWN_SEEDS), misses, _SHOWN, broken=kills)
    unscored = study.among(SHOWN_SEEDS)
    hidden = choose(study.among(HIDDEN_SEEDS), misses, _HIDDEN, broken=kills, unlike=unscored)
    reviewed = task == "full_review"
    return {
        "id": f"{task}/{short_digest(study.schema.name, study.name, mutant.sql)}",
        "sql": mutant.sql,
        "flaws": [flaw if reviewed else [flaw.kind, []] for flaw in mutant.flaws],
        "hidden": hidden,
        "shown": shown,
        "baseline": len(set(hidden) - kills),
    }


def _listings(study: Study) -> list[dict[str, Any]]:
    mutants = [m for m, kills in study.mutants if kills or m.kind is Kind.SQL_INJECTION]
    return [
        {"id": f"classify_issue/{short_digest(study.schema.name, study.name, *r.values())}"} | r
        for r in classify_records(study.schema, study.name, study.tree, mutants)
    ]
