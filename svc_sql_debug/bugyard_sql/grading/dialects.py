"""Recognising other dialects' syntax in a query that SQLite refused."""

import re

_STRINGS = re.compile(r"'[^']*'?|--[^\n]*")
_DATES = "date(x, '+1 day'), strftime('%Y-%m', x) and julianday(x)"
_FOREIGN = [
    (re.compile(pattern, re.I), dialect, instead)
    for pattern, dialect, instead in (
        (r"\bSELECT\s+(?:DISTINCT\s+)?(TOP)\b", "SQL Server", "LIMIT n"),
        (r"\b(FETCH\s+(?:FIRST|NEXT)|ROWNUM)\b", "Oracle or PostgreSQL", "LIMIT n"),
        (r"(::\w+)", "PostgreSQL", "CAST(x AS type), or date(x) for a date"),
        (r"\b(ILIKE|SIMILAR\s+TO)\b", "PostgreSQL", "LIKE or GLOB"),
        (r"\b(DISTINCT\s+ON)\b", "PostgreSQL", "ROW_NUMBER() in a subquery"),
        (r"\b(QUALIFY)\b", "Snowflake or BigQuery", "a subquery around the window function"),
        (r"\b(LATERAL|(?:CROSS|OUTER)\s+APPLY)\b", "PostgreSQL or SQL Server", "a join to a CTE"),
        (r"\b(DATE_ADD|DATE_SUB|DATE_FORMAT|CURDATE|YEAR|MONTH|DAY)\s*\(", "MySQL", _DATES),
        (r"\b(DATEADD|DATEDIFF|DATEPART|GETDATE|EOMONTH)\s*\(", "SQL Server or MySQL", _DATES),
        (r"\b(DATE_TRUNC|DATE_PART|EXTRACT|TO_CHAR|TO_DATE|NOW)\s*\(", "PostgreSQL", _DATES),
        (r"\b(INTERVAL)\b", "PostgreSQL or MySQL", _DATES),
        (r"\b(DATE|TIMESTAMP)\s+(?:''|:\w)", "PostgreSQL", "a plain string such as '2024-01-31'"),
        (r"\b(NVL|ISNULL)\s*\(", "Oracle or SQL Server", "COALESCE(x, y)"),
        (r"\b(GREATEST|LEAST)\s*\(", "PostgreSQL or MySQL", "max(x, y) and min(x, y)"),
        (r"\b(LISTAGG|ARRAY_AGG)\s*\(", "PostgreSQL or Oracle", "group_concat(x)"),
        (r"\b(BOOL_OR|BOOL_AND)\s*\(", "PostgreSQL", "max(x) and min(x)"),
        (r"\b(LEN|LEFT|RIGHT|CHARINDEX)\s*\(", "SQL Server or MySQL", "length, substr and instr"),
        (r"[=<>]\s*(ANY|ALL|SOME)\s*\(", "PostgreSQL or MySQL", "IN, EXISTS, or MIN and MAX"),
        (r"\b(MINUS)\b", "Oracle", "EXCEPT"),
        (r"(<=>)", "MySQL", "IS"),
    )
]


def foreign_syntax(sql: str) -> str:
    """A sentence on the first construct that belongs to another dialect, or nothing."""
    code = _STRINGS.sub("''", sql)
    for pattern, dialect, instead in _FOREIGN:
        if found := pattern.search(code):
            construct = " ".join(found[1][:40].upper().split())
            return f"{construct} is another dialect's syntax ({dialect}). SQLite has {instead}."
    return ""
