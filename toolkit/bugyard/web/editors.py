"""How each domain's problems are shown and edited. One that is not known here gets its prompt."""

from dataclasses import dataclass
from typing import Any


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
    query = observation["sql_query"]
    return Editor(
        template="problem_plain.html",
        label="Fix this query",
        language="sql",
        original=query,
        draft=query,
        probe_label="A query to run on a sample database",
        probe_language="sql",
    )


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
