"""The pages of the manual that come from the code. `python -m bugyard.manual docs` writes them."""

import sys
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic.fields import FieldInfo

from bugyard.catalogue import summarise, task_table
from bugyard.domains import load_bank
from bugyard.supervisor import StackSettings
from bugyard.tables import markdown_table
from bugyard_gateway.settings import GatewaySettings
from bugyard_shared.contract import SPLITS
from bugyard_shared.interpreter import without_python
from bugyard_shared.selection import ProblemIndex
from bugyard_shared.settings import ServerSettings, ServiceSettings
from bugyard_shared.text import count_of

_GENERATED = "<!-- Written by `python -m bugyard.manual docs`. -->"


def pages() -> dict[str, str]:
    """Each page's text, by its file name."""
    return {"catalogue.md": _catalogue(load_bank().index), "settings.md": _settings()}


def _catalogue(index: ProblemIndex) -> str:
    summaries = [task | {"version": without_python(task["version"])} for task in summarise(index)]
    parts = [
        f"# Catalogue\n\n{_GENERATED}",
        f"{len(index.problems):,} problems are listed, and the generated tasks have no end. "
        "A source is a program, a project, a schema, a log source or a theme, and belongs to one "
        "split. Problems may share a bug, so *Bugs* counts the distinct ones. `bugyard tasks` "
        "prints this table.",
        markdown_table(task_table(summaries)),
    ]
    for task in summaries:
        problems = index.matching(task["task_id"])
        parts += [f"## `{task['task_id']}`", task["description"], f"Score: {task['scoring']}"]
        parts.append(" ".join(_behind(task, split) for split in SPLITS))
        if levels := Counter(str(problem.level) for problem in problems if problem.level):
            parts.append(_counts("Level", levels))
        parts.append(
            _counts("Difficulty", Counter(str(problem.difficulty) for problem in problems))
        )
        if task["categories"]:
            parts.append(_counts("Category", Counter(p.category for p in problems if p.category)))
    return "\n\n".join(parts) + "\n"


def _behind(task: Mapping[str, Any], split: str) -> str:
    problems, sources = task["splits"][split], count_of(task["split_sources"][split], "source")
    bugs = task["split_bugs"][split]
    return f"`{split}`: {problems:,} from {sources}{f', with {bugs:,} bugs' if bugs else ''}."


def _counts(heading: str, counts: Mapping[str, int]) -> str:
    return f"{heading}: " + ", ".join(f"`{name}` {counts[name]:,}" for name in sorted(counts)) + "."


def _settings() -> str:
    groups = {
        "Every server": ServerSettings,
        "Gateway": GatewaySettings,
        "Services and the sandbox": ServiceSettings,
        "`bugyard serve`": StackSettings,
    }
    parts = [
        f"# Settings\n\n{_GENERATED}",
        "Each setting is an environment variable, and a flag overrides it. `bugyard.local()` takes "
        'them by their lower-case names, as in `local(reward_mode="delta")`. Clients read the '
        "server's address from `BUGYARD_URL` and its token from `BUGYARD_TOKEN`.",
    ]
    seen: set[str] = set()
    for heading, group in groups.items():
        rows = [_row(name, field) for name, field in group.model_fields.items() if name not in seen]
        parts += [f"## {heading}", markdown_table(rows)]
        seen.update(group.model_fields)
    return "\n\n".join(parts) + "\n"


def _row(name: str, field: FieldInfo) -> dict[str, str]:
    if not field.description:
        raise ValueError(f"The setting '{name}' needs a description.")
    is_fixed = field.default_factory is None and field.default is not None
    default = f"`{str(field.default).lower()}`" if is_fixed else ""
    return {
        "Variable": f"`BUGYARD_{name.upper()}`",
        "Default": default,
        "Meaning": field.description,
    }


if __name__ == "__main__":
    for file_name, text in pages().items():
        Path(sys.argv[1], file_name).write_text(text, encoding="utf-8")
