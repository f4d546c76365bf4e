"""How each domain's problems are shown and edited. One that is not known here gets its prompt."""

import re
from dataclasses import dataclass, replace
from typing import Any

from bugyard_gateway.wire import Observation
from bugyard_shared.text import fenced

_TABLE = re.compile(r"""CREATE TABLE (\w+|"\w+") ?\(""")


@dataclass(frozen=True)
class Editor:
    template: str = "problem_plain.html"
    label: str = "Your answer"
    language: str = ""
    original: str = ""
    """The code that an answer is compared with, if there is any."""
    draft: str = ""
    """What the editor starts with."""
    trial: str = ""
    """The name of a button that sends the answer itself as a probe, where that is of use."""
    probe_label: str = "An experiment"
    """Empty if a probe is always the answer itself."""
    probe_language: str = ""
    probe: str = ""


def editor_for(domain: str, seen: Observation) -> Editor:
    """The editor for an episode whose first observation this is."""
    if seen.calls_left is not None:
        return Editor(template="problem_workspace.html")
    editors = {"python": _python, "sql": _sql, "logs": _logs}
    return editors[domain](seen.model_dump()) if domain in editors else Editor()


def probe_of(domain: str, experiment: str, answer: str) -> str:
    """What to send so that an experiment meets the code in the editor, and not the original."""
    return fenced(f"{answer}\n\n{experiment}", "python") if domain == "python" else experiment


def _python(observation: dict[str, Any]) -> Editor:
    code, failures = observation["buggy_code"], observation["failures"]
    return Editor(
        template="problem_python.html",
        label="Fix this code",
        language="python",
        original=code,
        draft=code,
        probe_label="Python to run after the code above",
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
    editor = replace(editor, original=query, trial="Run on sample data")
    if observation["task_id"] == "full_review":
        draft = f"- LABEL: where it is, what goes wrong, and your fix\n\n{fenced(query, 'sql')}"
        return replace(editor, label="Your review", draft=draft)
    return replace(editor, label="Fix this query", language="sql", draft=query)


def _logs(observation: dict[str, Any]) -> Editor:
    code = observation["current_parser_code"]
    return Editor(
        template="problem_logs.html",
        label="Fix this parser",
        language="python",
        original=code,
        draft=code,
        trial="Run on the sample lines",
        probe_label="",
    )
