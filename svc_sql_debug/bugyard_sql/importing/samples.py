"""Hidden databases for an imported pipeline: samples of the given one, with numbers dealt anew.

Every value is one that the given database has in the same column.
"""

import re
from random import Random

from bugyard_sql.bank.data.filling import Columns, filled_image
from bugyard_sql.bank.data.layout import Table
from bugyard_sql.importing.sources import Source

_SHARES, _WHOLE_BELOW, _FEWEST_VALUES = (0.5, 0.7, 0.9), 12, 4
_NO_MEASURE = re.compile(
    r"(id|key|code|ref|no|num|number|seq|version|revision|batch|rank|position"
    r"|at|ts|time|timestamp|date|day|week|month|year|from|to|start|end|min|max)$",
    re.I,
)


def sample(source: Source, rng: Random) -> bytes:
    data = {name: _varied(table, source.rows[name], rng) for name, table in source.layout.items()}
    return filled_image(source.empty, source.layout, data, linked=False)


def _varied(table: Table, columns: Columns, rng: Random) -> Columns:
    """A small table is likely a list that other tables need whole."""
    count = len(next(iter(columns.values())))
    share = 1.0 if count < _WHOLE_BELOW else rng.choice(_SHARES)
    kept = sorted(rng.sample(range(count), round(count * share)))
    varied = {name: [values[at] for at in kept] for name, values in columns.items()}
    measures = [column.name for column in table.columns if _is_measure(table, column.name, columns)]
    # Equal rows stay equal, and a row's measures stay together, so relations among them hold.
    own = list(zip(*(varied[name] for name in measures), strict=True))
    whole = list(dict.fromkeys(values for values in own if None not in values))
    dealt = dict(zip(whole, rng.sample(whole, len(whole)), strict=True))
    for position, name in enumerate(measures):
        varied[name] = [dealt.get(values, values)[position] for values in own]
    return varied


def _is_measure(table: Table, name: str, columns: Columns) -> bool:
    values = {value for value in columns[name] if value is not None}
    is_number = all(isinstance(value, int | float) for value in values)
    last_word = re.split(r"[_ ]|(?<=[a-z])(?=[A-Z])", name)[-1]
    is_named = table.is_key(name) or _NO_MEASURE.match(last_word)
    return is_number and len(values) >= _FEWEST_VALUES and not is_named
