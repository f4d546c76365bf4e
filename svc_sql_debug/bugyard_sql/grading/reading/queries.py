"""Finding the query in a reply: fenced, bare, inline, or in a string of calling code."""

import re

from bugyard_shared.extraction import MAX_BLOCKS
from bugyard_shared.wrappings import Offered, line_before, offered

DIFFS = ("diff", "patch", "udiff")
_MAX_BARE_CHARS = 120_000
_COMMENTS = r"(?:\s++|--[^\n]*+|/\*.*?(?:\*/|\Z))*+"
_QUERY = (
    r"(?:SELECT\b|VALUES\s*+\(|WITH\s++(?:RECURSIVE\s++)?[\w\"`\[\]]++\s*+(?:\([^()]*+\)\s*+)?AS\b)"
)
_COMMAND = (
    r"(?:INSERT\s+(?:OR\s+\w+\s+)?INTO|REPLACE\s+INTO|DELETE\s+FROM|UPDATE\s+\S+\s+SET"
    r"|(?:CREATE|DROP|ALTER)\s+(?:\w+\s+)?(?:TABLE|INDEX|VIEW|TRIGGER)|PRAGMA\s+\w+|TRUNCATE\s+\w+"
    r"|(?:ATTACH|DETACH)\s+(?:DATABASE|['\":]|\w+\s*(?:;|$))|EXPLAIN\s+(?:QUERY|SELECT|WITH)"
    r"|(?:VACUUM|REINDEX|ANALYZE|BEGIN|COMMIT|ROLLBACK)\b(?=\s*(?:;|$|INTO\b|TRANSACTION\b)))"
)
_IS_QUERY = re.compile(rf"{_COMMENTS}\(*+\s*+{_QUERY}", re.I | re.S)
_IS_COMMAND = re.compile(rf"\s*+{_COMMAND}", re.I)
_IS_STATEMENT = re.compile(rf"{_COMMENTS}\(*+\s*+(?:{_QUERY}|{_COMMAND})", re.I | re.S)
_START = re.compile(
    rf"(?:^[ \t]*+|(?<=[:`])[ \t]*+)(?={_QUERY}|{_COMMAND})|(?<= )(?-i:(?=SELECT |WITH \w+ AS))",
    re.I | re.M,
)
_IN_STRING = re.compile(rf"(\"\"\"|'''|\"|')\\?(?:\s|\\n)*+(?={_QUERY})", re.I)
_OPAQUE = re.compile(r"'[^'\n]*+'|\"[^\"\n]*+\"|--[^\n]*+|/\*.*?(?:\*/|\Z)", re.S)
_LEADING_COMMENTS = re.compile(rf"\A{_COMMENTS}", re.S)
_LINE_OR_STATEMENT = re.compile(rf"(?=.)(?:{_OPAQUE.pattern}|[^;\n])*+[;\n]?", re.S)
_SENTENCE_END = re.compile(r"[A-Za-z][.:!]\s*+$")
_FROM = re.compile(r"\bFROM\b", re.I)
_KEYWORDS = frozenset(
    """all and as asc between by case cast collate cross current desc distinct else end escape
    except exists filter first following from full glob group groups having in indexed inner
    intersect is isnull join last left like limit materialized natural not notnull null nulls
    offset on or order outer over partition preceding range recursive right row rows select then
    unbounded union using values when where window with exclude no others ties""".split()  # noqa: SIM905
)
_WORD_RUN = re.compile(r"(?<![\w.:])[A-Za-z']++(?: ++[A-Za-z']++(?![\w(]|\.\w))++")
_NOT_SQL = re.compile(
    r"\s*+(?:#|\*\*|[-*] +(?:\*\*|`|\w+:)|\d+[.)] |```|</?\w+>|[A-Z][a-z]+:(?!\w))"
)


def is_sql(text: str) -> bool:
    return bool(_IS_STATEMENT.match(text))


def is_query(text: str) -> bool:
    return bool(_IS_QUERY.match(text))


def is_whole(sql: str) -> bool:
    """Whether it reads a table and leaves nothing out, unlike a fragment in an explanation."""
    code = _code(sql)
    reads = bool(_FROM.search(code)) and "SELECT" in code.upper()
    return reads and "..." not in code and "…" not in code


def find_query(reply: str) -> str | None:
    """The last query of a reply or, if it has none, its last SQL statement of any kind."""
    found = offered(reply)
    return _best([sql for sql, _ in set_apart(found) or among_prose(found.text)])


def set_apart(found: Offered) -> list[tuple[str, str]]:
    """The SQL in a reply's blocks, each with the line that leads to it."""
    blocks = [block for block in found.blocks if block.language not in DIFFS]
    statements = [(sql, block.heading) for block in blocks if (sql := _in_block(block.text))]
    return statements or [
        (it.text, it.heading) for it in blocks if it.language in ("sql", "sqlite")
    ]


def among_prose(text: str) -> list[tuple[str, str]]:
    """Like `set_apart`, for SQL that nothing sets apart."""
    if len(text) > _MAX_BARE_CHARS and is_sql(text):
        return [(text, "")]
    text = text[-_MAX_BARE_CHARS:]
    return [(sql, line_before(text, max(text.rfind(sql), 0))) for sql in _bare(text)]


def _best(found: list[str]) -> str | None:
    """A fragment quoted in an explanation does not displace a whole query before it."""
    return max(reversed(found), key=lambda sql: (is_whole(sql), is_query(sql)), default=None)


def _in_block(text: str) -> str | None:
    if is_sql(text):
        return text
    strings = []
    for start in list(_IN_STRING.finditer(text))[-MAX_BLOCKS:]:
        end = re.compile(rf"(?<!\\){start[1]}").search(text, start.end())
        body = text[start.end() : end.start() if end else None]
        strings.append(body.replace("\\n", "\n").replace('\\"', '"').replace("\\'", "'").strip())
    return _best(strings)


def _code(sql: str) -> str:
    """The text with its strings and comments blanked out."""
    return _OPAQUE.sub(" 0 ", sql)


def _bare(text: str) -> list[str]:
    """Statements among prose. One that is quoted inline counts only if none stands alone."""
    if text.lstrip().startswith("{") and (in_json := _in_block(text)):
        return [in_json]
    alone: list[str] = []
    inline: list[str] = []
    text = _LEADING_COMMENTS.sub("", text, count=1)
    position = 0
    for _ in range(MAX_BLOCKS):
        if not (start := _START.search(text, position)):
            break
        before = text[text.rfind("\n", 0, start.end()) + 1 : start.end()]
        rest = text[start.end() :]
        sql = rest.partition("`")[0] if before.endswith("`") else rest[: _sql_length(rest)]
        if sql.strip() and "--" not in before:
            stands_alone = before.strip(" \t`")[-1:] in ("", ":")
            (alone if stands_alone else inline).append(sql.strip().removesuffix("."))
        position = start.end() + max(len(sql), 1)
    quoted = [sql for sql in inline if _FROM.search(sql)]
    return alone if any(map(_FROM.search, alone)) else quoted + alone


def _sql_length(text: str) -> int:
    """Where SQL gives way to prose. Statements that follow one another stay together."""
    length = 0
    for line in _LINE_OR_STATEMENT.finditer(text):
        code = _code(line[0])
        prose = _is_prose(code) and not _IS_COMMAND.match(code)
        if prose or (length and _NOT_SQL.match(code)):
            break
        length = line.end()
        if line[0].endswith(";") and not _IS_STATEMENT.match(text, length):
            break
    return length


def _is_prose(code: str) -> bool:
    """Three plain words in a row are never SQL, and nor is a line that ends like a sentence."""
    for run in _WORD_RUN.findall(code):
        plain = "".join("k" if word.lower() in _KEYWORDS else "w" for word in run.split())
        if "www" in plain:
            return True
    return bool(_SENTENCE_END.search(code)) and not _IS_STATEMENT.match(code)
