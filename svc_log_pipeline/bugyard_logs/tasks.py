"""The built-in tasks, and the task that a pack becomes."""

from bugyard_shared.contract import Difficulty, TaskInfo
from bugyard_shared.interpreter import with_python
from bugyard_shared.packs import Pack

ACCESS, APP, TRACES = "parse_access_logs", "parse_app_logs", "parse_traces"
ACCURACY, ROBUSTNESS = 0.8, 0.2
SYNTAX_PENALTY, TIMEOUT_PENALTY = 0.1, 0.3
_SCORING = (
    f"{ACCURACY} × valid hidden lines parsed exactly + {ROBUSTNESS} × malformed lines handled as "
    f"output_spec says (paid only when accuracy beats the broken parser's), less {SYNTAX_PENALTY} "
    f"for a syntax error and {TIMEOUT_PENALTY} for a timeout or an endless loop."
)
_VERSION = "2"
_ATTEMPTS = 5
_TASKS: dict[str, tuple[Difficulty, str]] = {
    ACCESS: ("easy", "Repair a web or load-balancer access log parser after its format drifted."),
    APP: ("medium", "Repair an application log parser whose stream now mixes several formats."),
    TRACES: ("hard", "Repair a trace parser: recover corrupted spans, and reject the rest."),
}


def _task(task_id: str, description: str, version: str, pack: bool = False) -> TaskInfo:
    return TaskInfo(
        task_id=task_id,
        domain="logs",
        description=description,
        scoring=_SCORING,
        max_steps=_ATTEMPTS,
        version=with_python(version),
        pack=pack,
    )


BUILT_IN = [_task(task_id, text, _VERSION) for task_id, (_, text) in _TASKS.items()]


def pack_task(pack: Pack) -> TaskInfo:
    return _task(
        pack.name, "Repair the parser of an imported log.", f"{_VERSION}-{pack.digest}", True
    )


def difficulty_of(task_id: str) -> Difficulty:
    return _TASKS[task_id][0]
