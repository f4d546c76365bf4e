"""How each domain's problems are shown and edited. One that is not known here gets its prompt."""

import re
from dataclasses import dataclass, replace
from typing import Any

from bugyard_shared.text import fenced

_TABLE = re.compile(r"""CREATE TABLE (\w+|"\w+") ?\(""")


@dataclass(frozen=True)
class Editor:
    template: str = "problem_plain.html"
    label: str = "Your answer"
    language: str | None = None
    original: str = ""
    """What an answer is compared with."""
    draft: str = ""
    """What the editor starts with."""
    probe_label: str = "An experiment"
    probe_language: str | None = None
    probe: str = ""


def editor_for(domain: str, observation: dict[str, Any]) -> Editor:
    """The editor for an episode whose first observation this is."""
    editors = {"python": _python, "sql": _sql, "logs": _logs}
    return editors[domain](observation) if domain in editors else Editor()


def _python(observation: dict[str, Any]) -> Editor:
    code, failures = observation["buggy_code"], observation["failures"]
    return Editor(
        template="problem_python.html",
        label="Fix this code",
        language="python",
        original=code,
        draft=code,
        probe_label="Python to run beside the original code",
        probe_language="python",
        probe=f"print({failures[0]['input']})" if failures else "",
    )


def _sql(observation: dict[str, Any]) -> Editor:
    query, table = observation["sql_query"], _TABLE.search(observation["schema_context"])
    editor = Editor(
        template="problem_sql.html",
        probe_label="A query to run on a sample database",
        probe_language="sql",
        probe=f"SELECT * FROM {table[1]} LIMIT 5" if table else "",
    )
    if observation["task_id"] == "classify_issue":
        return replace(editor, label="Name the issue", draft="Final answer: ")
    if observation["task_id"] == "full_review":
        block = fenced(query, "sql")
        draft = f"- LABEL: where it is, what goes wrong, and your fix\n\n{block}"
        return replace(
            editor, label="Your review", language="markdown", original=block, draft=draft
        )
    return replace(editor, label="Fix this query", language="sql", original=query, draft=query)


def _logs(observation: dict[str, Any]) -> Editor:
    code = observation["current_parser_code"]
    return Editor(
        template="problem_logs.html",
        label="Fix this parser",
        language="python",
        original=code,
        draft=code,
        probe_label="A parser to try on the sample lines",
        probe_language="python",
        probe=code,
    )
