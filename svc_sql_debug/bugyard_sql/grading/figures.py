"""Comparing a pipeline's figures with the right ones, check by check."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from bugyard_sql.bank.pipelines.incident import VISIBLE, Check, Figures, Output
from bugyard_sql.grading.rows import same_bag
from bugyard_sql.runtime.connection import Row, quoted


def reading(outputs: Sequence[Output]) -> dict[str, str]:
    """The query for each output. Columns are qualified, or SQLite takes a missing one for text."""
    return {
        output.name: f"SELECT {', '.join(f'o.{quoted(c)}' for c in output.columns)} "
        f"FROM {quoted(output.name)} AS o"
        for output in outputs
    }


def _by_key(output: Output, rows: Sequence[Row]) -> dict[Any, list[Row]]:
    keyed = defaultdict(list)
    for row in rows:
        keyed[row[0] if output.keyed else None].append(row)
    return keyed


def failed_checks(
    outputs: Sequence[Output], expected: Sequence[Figures], found: Sequence[Figures]
) -> frozenset[Check]:
    """A database on which the pipeline did not finish has no entry in `found`, and no rows."""
    return frozenset(
        (position, output.name, key)
        for position, figures in enumerate(expected)
        for output in outputs
        for key in _differing(
            _by_key(output, figures[output.name]),
            _by_key(output, found[position][output.name] if position < len(found) else ()),
        )
    )


def _differing(wanted: dict[Any, list[Row]], found: dict[Any, list[Row]]) -> Iterator[Any]:
    for key in wanted.keys() | found.keys():
        if not same_bag(wanted.get(key, ()), found.get(key, ())):
            yield key


def earned_checks(outputs: Sequence[Output], expected: Sequence[Figures]) -> frozenset[Check]:
    """The hidden checks that neither an empty output nor the trusted figures can pass."""
    return frozenset(
        (position, output.name, key)
        for output in outputs
        for shown in [_by_key(output, expected[VISIBLE][output.name])]
        for position, figures in enumerate(expected)
        for key, rows in _by_key(output, figures[output.name]).items()
        if not same_bag(rows, shown.get(key, ()))
    )


def own_checks(broken: Sequence[frozenset[Check]]) -> list[frozenset[Check]]:
    """Of the checks that each fault breaks by itself, those that no other breaks, if any."""
    return [
        checks.difference(*broken[:position], *broken[position + 1 :]) or checks
        for position, checks in enumerate(broken)
    ]
