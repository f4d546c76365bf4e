"""The built-in problems, read from what `bugyard_sql.verify` wrote."""

import json
import re
from functools import partial
from pathlib import Path
from typing import Any

from bugyard_shared.contract import Difficulty, ProblemInfo, task_of
from bugyard_shared.splices import spliced
from bugyard_sql.bank.calling_code import Listing, Lookup
from bugyard_sql.bank.data.schema import Schema, database, load_schema
from bugyard_sql.bank.flaws import SLOW, Flaw, Kind
from bugyard_sql.bank.problem import Case, Classification, Problem, Repair
from bugyard_sql.runtime.connection import image_of, opened
from bugyard_sql.tasks import CLASSIFY, FIX, REVIEW

VERIFIED = Path(__file__).parent / "verified"
_DIFFICULTY: dict[str, Difficulty] = {CLASSIFY: "easy", FIX: "medium", REVIEW: "hard"}


class Bank:
    def __init__(self) -> None:
        self.infos: list[ProblemInfo] = []
        self._lines: dict[str, tuple[str, str]] = {}
        for path in sorted(VERIFIED.glob("*.jsonl")):
            head, *lines = path.read_text(encoding="utf-8").splitlines()
            for line in lines:
                self._add(path.stem, json.loads(head)["split"], line)
        # A classification's neighbours in the order of the file would give its label away.
        self.infos.sort(key=lambda info: info.problem_id)

    def _add(self, schema: str, split: Any, line: str) -> None:
        for record in json.loads(line)["problems"]:
            task = task_of(record["id"])
            self._lines[record["id"]] = schema, line
            self.infos.append(
                ProblemInfo(
                    problem_id=record["id"],
                    task_id=task,
                    split=split,
                    difficulty=_DIFFICULTY[task],
                    category=record["flaws"][0][0] if task == FIX else None,
                    source=schema,
                )
            )

    def problem(self, problem_id: str) -> Problem:
        name, line = self._lines[problem_id]
        shared = json.loads(line)
        own = next(record for record in shared["problems"] if record["id"] == problem_id)
        build = _classification if task_of(problem_id) == CLASSIFY else _repair
        return build(load_schema(name), shared, own)


def _classification(schema: Schema, shared: dict[str, Any], own: dict[str, Any]) -> Classification:
    query, label = schema.queries[shared["query"]], Kind(own["label"])
    sql, lookup = spliced(shared["printed"], [own["sql"]]), Lookup(*own["lookup"])
    params, columns = list(query.params), shared["columns"]
    listing = Listing(shared["query"], sql, params, columns, lookup, label, own["style"])
    ddl = re.sub(rf"CREATE INDEX {own['without']} ON .*\n?", "", schema.ddl)
    load = partial(_without_index, schema.name, own["without"])
    sample = Case(*shared["cases"][shared["spare"][0]][:2])
    return Classification(ddl.strip(), query.returns, listing.code(), label, load, sample)


def _without_index(name: str, index: str, seed: str) -> bytes:
    with opened(database(name, seed)) as db:
        db.execute(f"DROP INDEX {index}")
        return image_of(db)


def _repair(schema: Schema, shared: dict[str, Any], own: dict[str, Any]) -> Repair:
    query, cases = schema.queries[shared["query"]], [Case(*case) for case in shared["cases"]]
    flat = " ".join(shared["printed"].split())
    return Repair(
        ddl=schema.ddl.strip(),
        statement=query.returns,
        broken=spliced(shared["printed"], [own["sql"]]),
        flaws=[Flaw(Kind(kind), tuple(anchors)) for kind, anchors in own["flaws"]],
        reference=query.sql.strip(),
        tie_broken=[spliced(flat, [splice]) for splice in shared["tie_broken"]],
        load=partial(database, schema.name),
        hidden=[cases[i] for i in own["hidden"]],
        baseline=own["baseline"],
        shown=[cases[i] for i in dict.fromkeys(own["shown"] + shared["spare"])],
        params=list(query.params),
        columns=shared["columns"],
        free_text=shared["free_text"],
        gate=(Case(*shared["gate"][0]), shared["gate"][1]) if _is_slow(own) else None,
        is_review=task_of(own["id"]) == REVIEW,
    )


def _is_slow(own: dict[str, Any]) -> bool:
    return any(kind in SLOW for kind, _ in own["flaws"])
