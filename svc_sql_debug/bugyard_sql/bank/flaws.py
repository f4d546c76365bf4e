"""The kinds of flaw, and the labels that each task offers."""

from enum import StrEnum, auto
from typing import NamedTuple


class Kind(StrEnum):
    SELECT_STAR = auto()
    SQL_INJECTION = auto()
    CARTESIAN_PRODUCT = auto()
    MISSING_INDEX = auto()
    N_PLUS_ONE = auto()
    FUNCTION_ON_INDEX = auto()
    CORRELATED_SUBQUERY = auto()
    NOT_IN_NULL = auto()
    FAN_OUT = auto()
    OUTER_JOIN_FILTER = auto()
    WINDOW_FRAME = auto()
    MISSING_DISTINCT = auto()
    WRONG_GROUPING = auto()
    WRONG_AGGREGATE = auto()
    WRONG_BOUNDARY = auto()
    WRONG_ORDER = auto()
    MISSING_FILTER = auto()
    NULL_HANDLING = auto()
    WRONG_JOIN = auto()
    WRONG_COLUMN = auto()
    WRONG_FILTER = auto()
    WRONG_LIMIT = auto()
    WRONG_TABLE = auto()
    EXTRA_DISTINCT = auto()


class Flaw(NamedTuple):
    kind: Kind
    anchors: tuple[str, ...] = ()
    """The tables and columns (lower case) and the clauses (upper case) where it sits."""


SLOW = frozenset({Kind.FUNCTION_ON_INDEX, Kind.CORRELATED_SUBQUERY})
KEEPS_ROWS = SLOW | {Kind.SQL_INJECTION}

CLASSIFY_LABELS = {
    Kind.SELECT_STAR: "it fetches every column of a table, and needs only some",
    Kind.SQL_INJECTION: "a caller's value becomes part of the SQL text",
    Kind.CARTESIAN_PRODUCT: "two tables are joined with no condition between them",
    Kind.MISSING_INDEX: "it scans a whole table, because no index serves any of its filters",
    Kind.N_PLUS_ONE: "it runs one more query for each row that it fetched",
}
REVIEW_LABELS = {
    Kind.SQL_INJECTION: "a value is formatted into the text",
    Kind.SELECT_STAR: "`*` in place of the columns asked for",
    Kind.CARTESIAN_PRODUCT: "a join has no condition",
    Kind.FUNCTION_ON_INDEX: "a function or arithmetic on a column keeps its index from being used",
    Kind.CORRELATED_SUBQUERY: "a subquery scans a table again for every row",
    Kind.NOT_IN_NULL: "NOT IN over values that can be NULL",
    Kind.FAN_OUT: "a one-to-many join repeats rows before an aggregate",
    Kind.OUTER_JOIN_FILTER: "a WHERE condition undoes an outer join",
    Kind.MISSING_FILTER: "a required condition is absent",
    Kind.MISSING_DISTINCT: "duplicates are returned or counted",
    Kind.WRONG_GROUPING: "GROUP BY has the wrong keys",
    Kind.WRONG_AGGREGATE: "the wrong aggregate function",
    Kind.WRONG_BOUNDARY: "a bound is off by one, or wrongly inclusive or strict",
    Kind.WRONG_ORDER: "the result is sorted wrongly",
    Kind.WINDOW_FRAME: "a window has the wrong frame or partition",
}
