"""The SQL service's sandbox jobs. They return plain rows, and the service compares them."""

import os
import re
import time
from typing import Any

from bugyard_shared.sandbox.protocol import Emit
from bugyard_shared.sandbox.searching import search_files
from bugyard_sql.runtime.connection import image_of, opened
from bugyard_sql.runtime.engine import Engine
from bugyard_sql.runtime.pipelines import build_database, query_pipeline, run_pipeline
from bugyard_sql.runtime.placeholders import Binding, Template

__all__ = [
    "build_database",
    "query_pipeline",
    "rehearse",
    "run_pipeline",
    "run_queries",
    "search_files",
]

_NOT_A_QUERY = re.compile(
    r"(?:ALTER|ANALYZE|ATTACH|BEGIN|COMMIT|CREATE|DELETE|DETACH|DROP|END|EXPLAIN|INSERT|PRAGMA"
    r"|REINDEX|RELEASE|REPLACE|ROLLBACK|SAVEPOINT|TRUNCATE|UPDATE|VACUUM)\b",
    re.I,
)
_PLAN_STEPS = 1_000_000


class _Query:
    """A text and one way to bind it."""

    def __init__(self, sql: str, choice: int, payload: dict[str, Any]) -> None:
        self.template = Template(sql, payload["names"])
        self.bindings = self.template.bindings(payload["usual"])
        self.binding: Binding = self.bindings[choice] if self.bindings else {}
        self.refusal = self._refusal()
        self.exhausted = False

    def _refusal(self) -> dict[str, str] | None:
        if word := _NOT_A_QUERY.match(self.template.bare):
            return {"failure": "forbidden", "message": f"{word[0].upper()} is not a query"}
        if self.template.is_several:
            return {"failure": "forbidden", "message": "there are several statements"}
        if not self.template.bare:
            return {"failure": "no_answer", "message": "there are only comments"}
        if not self.bindings:
            return {"failure": "syntax_error", "message": "a placeholder has no parameter to take"}
        return None

    def facts(self) -> dict[str, Any]:
        bound = {self.binding.get(slot, slot) for slot in self.template.slots}
        return {
            "bindings": len(self.bindings),
            "bound": sorted(bound),
            "formatted": self.template.fields,
        }

    def run(self, engine: Engine, image: bytes, case: dict[str, Any]) -> dict[str, Any]:
        if self.refusal:
            return self.refusal
        if self.exhausted:
            return {"failure": "timeout", "message": "interrupted"}
        # An outer query keeps its subquery's order in practice, and answers rely on that.
        engine.use(image, reverse=case["reverse"] and not self.template.orders_subquery)
        text = self.template.text(self.binding, case["values"], escape=not case["attack"])
        if case["plan"]:
            return engine.run(f"EXPLAIN QUERY PLAN {text}", case["values"], _PLAN_STEPS, 100)
        result = engine.run(text, case["values"], case["steps"], case["rows"])
        failure = result.get("failure")
        self.exhausted = failure == "timeout" and not case["gate"]
        if failure == "runtime_error" and not engine.compiles(text, case["values"]):
            result["failure"] = "syntax_error"
        return result


def run_queries(payload: dict[str, Any], emit: Emit) -> None:
    """Emit facts about each query's text, and then for each case the result of each query."""
    queries = [_Query(sql, choice, payload) for sql, choice in payload["queries"]]
    emit([query.facts() for query in queries])
    engine = Engine()
    for case in payload["cases"]:
        image = payload["databases"][case["database"]]
        emit([query.run(engine, image, case) for query in queries])
    engine.close()


def _sample_job() -> dict[str, Any]:
    with opened() as db:
        db.execute("CREATE TABLE t (a)")
        image = image_of(db)
    case = {"database": "", "values": {"a": 1}, "steps": 1000, "rows": 1}
    case |= dict.fromkeys(("reverse", "attack", "plan", "gate"), False)
    query = ("SELECT :a, date('now', 'localtime'), count(*) FROM t", 0)
    payload = {"queries": [query], "names": ["a"], "usual": [], "cases": [case]}
    return payload | {"databases": {"": image}}


def rehearse(emit: Emit) -> None:
    run_queries(_REHEARSAL, emit)


def _warm_up() -> None:
    """Pay in the fork server for what SQLite sets up once, and make 'localtime' mean UTC."""
    os.environ["TZ"] = "UTC0"
    time.tzset()
    for _ in range(20):
        rehearse(lambda _: None)


_REHEARSAL = _sample_job()
_warm_up()
