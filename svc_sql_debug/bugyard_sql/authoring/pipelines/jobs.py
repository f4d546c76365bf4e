"""The generator as a sandbox's runtime. That sandbox is its own, and never runs a submission."""

from typing import Any

from bugyard_shared.sandbox.protocol import Emit
from bugyard_sql.authoring.pipelines.generator import generate
from bugyard_sql.authoring.pipelines.levels import LEVELS
from bugyard_sql.bank.pipelines.theme import themes

_THEMES = themes()  # A child can read no file.


def generate_incident(payload: dict[str, Any], emit: Emit) -> None:
    theme, level = _THEMES[payload["theme"]], LEVELS[payload["level"]]
    emit(generate(payload["problem_id"], theme, level).as_record())
