"""Other databases with a user's schema, made to catch wrong answers to one query.

Keys, foreign keys and constraints hold, and a column gets NULLs only if the given one has some.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from sqlglot import exp

from bugyard_sql.authoring.syntax import Node, resolve
from bugyard_sql.bank.data.filling import Columns, filled_image, link_up, with_nulls
from bugyard_sql.bank.data.layout import Column, Link, Table
from bugyard_sql.importing.parameters import Values
from bugyard_sql.importing.sources import Source

_Place = tuple[str, str]
_OTHER_VALUES = 2


class Variations:
    def __init__(
        self, source: Source, tree: Node | None, given: Sequence[Values], rng: Random
    ) -> None:
        self.given, self._rng = given, rng
        self._others: dict[str, list[Any]] = {}
        """Further values for each parameter that is compared with a column."""
        self._source, self._layout = source, dict(source.layout)
        self._wanted: dict[_Place, list[Any]] = defaultdict(list)
        self._near: dict[_Place, list[Any]] = defaultdict(list)
        self._largest_count = 0
        for test in tree.find_all(exp.Predicate) if tree else ():
            self._learn(test)
        for limit in tree.find_all(exp.Limit) if tree else ():
            self._allow_for(limit.expression)

    def _learn(self, test: Node) -> None:
        """Note the constants that a column is compared with, and the columns that it meets."""
        if test.find(exp.Count):
            self._allow_for(test.args.get("expression"))
        if not (left := self._place(test.this)):
            return
        for side in (side for side in test.iter_expressions() if side is not test.this):
            if side.is_string or side.is_number:
                self._add_constant(left, side.to_py(), pattern=isinstance(test, exp.Like))
            elif isinstance(side, exp.Placeholder):
                self._add_parameter(left, side.name, pattern=isinstance(test, exp.Like))
            elif right := self._place(side) or self._selected(side):
                self._relate(left, right)

    def _allow_for(self, count: Node | None) -> None:
        if isinstance(count, exp.Placeholder):
            count = exp.convert(self.given[0][count.name])
        if count and count.is_int:
            self._largest_count = max(self._largest_count, min(int(count.to_py()), 250))

    def _selected(self, side: Node) -> _Place | None:
        query = side.this if isinstance(side, exp.Subquery) else None
        return self._place(query.expressions[0]) if isinstance(query, exp.Select) else None

    def _place(self, node: Node | None) -> _Place | None:
        found = node and resolve(node, self._source.layout)
        return (found[0].name.lower(), found[1].name) if found else None

    def _add_constant(self, place: _Place, value: Any, *, pattern: bool) -> None:
        if not isinstance(value, str) or value.isdecimal():
            number = int(value) if int(value) == float(value) else float(value)
            self._wanted[place].append(number)
            self._near[place] += [number - 1, number + 1]
            return
        core = value.replace("%", "") if pattern else value
        self._wanted[place].append(core)
        given = {len(str(v)) for v in self._source.rows[place[0]][place[1]] if v is not None}
        # Where all values have one length they are codes or dates, which have no longer forms.
        if pattern or (len(given) > 1 and not core[:1].isdigit()):
            self._near[place] += [f"{core} Junior", f"Old {core}"]

    def _add_parameter(self, place: _Place, name: str, *, pattern: bool) -> None:
        given = [values[name] for values in self.given if values[name] is not None]
        if given and name not in self._others:
            known = [v for v in dict.fromkeys(self._known(*place)) if _is_like(v, given[0])]
            some = self._rng.sample(known, min(len(known), _OTHER_VALUES))
            if pattern and isinstance(given[0], str):
                core = given[0].strip("%")
                some = [given[0].replace(core, value[: len(core)]) for value in some if core]
            self._others[name] = some
        for value in [*given, *self._others.get(name, ())]:
            self._add_constant(place, value, pattern=pattern)

    def values(self, rng: Random) -> Values:
        """One of the given sets, in which some values give way to others like them."""
        if not self.given[0]:
            return {}
        return {
            name: rng.choice([value, value, *self._others.get(name, _beside(value))])
            for name, value in rng.choice(self.given).items()
        }

    def _relate(self, left: _Place, right: _Place) -> None:
        """Make two compared columns meet: by a foreign key if one is a key, or else by values."""
        tables = self._layout
        if left == right or tables[left[0]].link(left[1]) or tables[right[0]].link(right[1]):
            return
        for (child, column), (parent, key) in ((left, right), (right, left)):
            if tables[parent].key == (key,) and tables[child].key != (column,):
                links = (*tables[child].links, Link((column,), parent, (key,)))
                tables[child] = replace(tables[child], links=links)
                return
        shared = [v for t, c in (left, right) for v in self._known(t, c)[:2]]
        self._near[left] += shared
        self._near[right] += shared

    def _known(self, table: str, column: str) -> list[Any]:
        return [value for value in self._source.rows[table][column] if value is not None]

    def image(self, rng: Random) -> bytes:
        data: dict[str, Columns] = {}
        extra = rng.choice((0, 1, 3)) * self._largest_count
        for name, table in self._layout.items():
            count = rng.randint(6, 22) if table.links else rng.randint(4, 10)
            count += extra if table.links or rng.random() < 0.5 else 0
            data[name] = {c.name: self._column(table, c, count, rng) for c in table.columns}
        link_up(self._layout, data, rng, self._has_nulls)
        return filled_image(self._source.empty, self._layout, data)

    def _has_nulls(self, table: Table, column: str) -> bool:
        return None in self._source.rows[table.name.lower()][column]

    def _column(self, table: Table, column: Column, count: int, rng: Random) -> list[Any]:
        name = table.name.lower()
        known = self._known(name, column.name)
        pool = list(dict.fromkeys(known)) or [_fresh(column, [], n) for n in range(1, 7)]
        places = [(name, column.name), *self._referrers(name, column.name)]
        wanted = [v for p in places for v in self._wanted.get(p, ()) if rng.random() < 0.9]
        near = [v for p in places for v in self._near.get(p, ()) if rng.random() < 0.6]
        is_id = column.name.lower().endswith("id") and not table.key
        is_target = len(places) > 1 and len(table.key) < 2
        if column.unique or ((is_id or is_target) and len(pool) == len(known)):
            fresh = (_fresh(column, pool, n) for n in range(1, 2 * count))
            some = rng.sample(pool, min(len(pool), count))
            return rng.sample([*dict.fromkeys([*wanted, *near, *some, *fresh])][:count], count)
        some = rng.sample(pool, min(len(pool), rng.choice((2, 3, 4, 6, 12, 30))))
        weight = max(1, len(some) // 2)
        values = rng.choices([*wanted * (weight + 1), *near * weight, *some], k=count)
        return with_nulls(values, rng) if self._has_nulls(table, column.name) else values

    def _referrers(self, table: str, column: str) -> list[_Place]:
        return [
            (name, link.columns[link.parent_columns.index(column)])
            for name, child in self._layout.items()
            for link in child.links
            if link.parent == table and column in link.parent_columns
        ]


def _is_like(value: Any, given: Any) -> bool:
    """Of the same sort and, for text that starts with a digit, such as a date, of the same form."""
    if not isinstance(given, str):
        return isinstance(value, int | float)
    return isinstance(value, str) and (not given[:1].isdigit() or len(value) == len(given))


def _beside(value: Any) -> list[Any]:
    """For a parameter that meets no column, such as a LIMIT. A 0 or 1 may well be a switch."""
    return [value + 1, value + 2] if isinstance(value, int | float) and value not in (0, 1) else []


def _fresh(column: Column, pool: list[Any], number: int) -> Any:
    """A value like those of `pool`, and not among them."""
    numbers = [value for value in pool if isinstance(value, int | float)]
    if numbers or not (pool or column.is_text):
        return max(numbers, default=0) + number
    if pool and all(str(value).isdecimal() for value in pool):
        return str(max(map(int, pool)) + number)
    return f"{pool[number % len(pool)] if pool else column.name} {number}"
