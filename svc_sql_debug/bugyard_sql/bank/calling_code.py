"""The Python that surrounds a query in `classify_issue`.

Every listing has the same parts whatever its label, each in a form picked by chance: a main
query, a second one, a loop over fetched rows and often a constant in an f-string.
"""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from bugyard_shared.seeding import rng_for
from bugyard_sql.bank.flaws import Kind


@dataclass(frozen=True)
class Lookup:
    """A second query's subject: `value` from `table`, for rows whose `column` is a given key."""

    table: str
    column: str
    value: str


@dataclass(frozen=True)
class Listing:
    function: str
    sql: str
    params: Sequence[str]
    columns: Sequence[str]
    lookup: Lookup
    label: Kind
    style: int

    def code(self) -> str:
        rng = rng_for("calling code", self.function, self.style)
        constants: list[str] = []
        body = [*self._preamble(rng), *self._fetch(rng, constants), *self._report(rng, constants)]
        head = f"def {self.function}({', '.join(['db', *self.params])}):"
        function = "\n".join([head, textwrap.indent("\n".join(body), "    ")])
        return "\n\n\n".join(filter(None, ["\n".join(constants), function]))

    def _preamble(self, rng: Random) -> list[str]:
        name = rng.choice(self.params)
        options = [
            f'log.info(f"{self.function} for {{{name}}}")',
            f'log.debug("running with %s" % {name})',
            f'if {name} is None:\n    raise ValueError("{name} is required")',
        ]
        return [option for option in options if rng.random() < 0.4]

    def _fetch(self, rng: Random, constants: list[str]) -> list[str]:
        sql = self.sql
        if rng.random() < 0.6:
            head, limit, count = sql.rpartition("\nLIMIT ")
            constant = rng.choice(["MAX_ROWS", "PAGE_SIZE", "ROW_LIMIT"])
            constants.append(f"{constant} = {count if limit else rng.choice([200, 500, 1000])}")
            sql = f"{head if limit else sql}\nLIMIT {{{constant}}}"
        bound = [name for name in self.params if f":{name}" in sql]
        values = ", {" + ", ".join(f'"{name}": {name}' for name in bound) + "}" if bound else ""
        text = f'"""\n{textwrap.indent(sql, "    ")}\n"""'
        if "{" in sql:
            fields = [name for name in self.params if f"{{{name}}}" in sql]
            fields += [constant.split()[0] for constant in constants]
            arguments = ", ".join(f"{name}={name}" for name in fields)
            text = rng.choice([f"f{text}", f"f{text}", f"{text}.format({arguments})"])
        fetch = f"rows = db.execute(sql{values}).fetchall()"
        retried = (
            f"for attempt in range(3):\n    try:\n        {fetch}\n        break\n"
            "    except OperationalError:\n        if attempt == 2:\n            raise"
        )
        return [f"sql = {text}", retried if rng.random() < 0.3 else fetch]

    def _report(self, rng: Random, constants: list[str]) -> list[str]:
        table, column, value = self.lookup.table, self.lookup.column, self.lookup.value
        key, prefix = f'row["{self.columns[0]}"]', ""
        if rng.random() < 0.3:
            constants.append(f'DETAIL_TABLE = "{table}"')
            table, prefix = "{DETAIL_TABLE}", "f"
        if self.label is Kind.N_PLUS_ONE:
            query = f'{prefix}"SELECT {value} FROM {table} WHERE {column} = ?"'
            before, within = _per_row(query, key, rng)
        else:
            grouping = f" GROUP BY {column}" if "(" in value else ""
            start = f"SELECT {column}, {value} FROM {table} WHERE {column} IN"
            before, within = _at_once(prefix, start, grouping, key, rng)
        cells = ", ".join(f'row["{name}"]' for name in self.columns)
        loop = textwrap.indent("\n".join([*within, f"report.append(({cells}, detail))"]), "    ")
        return [*before, "report = []", "for row in rows:", loop, "return report"]


def _per_row(query: str, key: str, rng: Random) -> tuple[list[str], list[str]]:
    """The lines before and within the loop, when each row costs a query."""
    forms: list[tuple[list[str], list[str]]] = [
        ([], [f"found = db.execute(\n    {query},\n    [{key}],\n).fetchone()", _FOUND]),
        (
            [f"detail_sql = {query}", f"keys = [{key} for row in rows]", _EACH_KEY],
            [f"detail = details.get({key})"],
        ),
        (
            [f"def detail_of(key):\n    found = db.execute({query}, [key]).fetchone()\n{_RETURN}"],
            [f"detail = detail_of({key})"],
        ),
    ]
    return rng.choice(forms)


def _at_once(
    prefix: str, start: str, grouping: str, key: str, rng: Random
) -> tuple[list[str], list[str]]:
    """The lines before and within the loop, when one query serves all rows."""
    keys = f"keys = [{key} for row in rows]"
    marked = f'f"{start} ({{marks}}){grouping}"'
    packed = f'{prefix}"{start} (SELECT value FROM json_each(?)){grouping}"'
    fetch = rng.choice(
        [
            [keys, 'marks = ", ".join("?" * len(keys))', f"detail_sql = {marked}", _ALL_KEYS],
            [keys, f"details = dict(db.execute({packed}, [json.dumps(keys)]))"],
        ]
    )
    if rng.random() < 0.3:
        return [*fetch, "def detail_of(key):\n    return details.get(key)"], [
            f"detail = detail_of({key})"
        ]
    return fetch, [f"detail = details.get({key})"]


_FOUND = "detail = found[0] if found else None"
_RETURN = "    return found[0] if found else None"
_EACH_KEY = "details = {key: value for key in keys for (value,) in db.execute(detail_sql, [key])}"
_ALL_KEYS = "details = {key: value for key, value in db.execute(detail_sql, keys)}"
