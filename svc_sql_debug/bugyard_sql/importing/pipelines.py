"""`bugyard import pipeline`: a folder of working SQL files and their database, as a pack."""

import gzip
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from sqlglot import exp

from bugyard_shared.errors import BadInputError
from bugyard_shared.packs import Imported
from bugyard_shared.records import read_text
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.seeding import rng_for
from bugyard_shared.workspace.files import MAX_CHANGED_CHARS, MAX_CHANGED_FILES
from bugyard_sql.bank.pipelines.incident import DATA, MODELS, SCHEMA, Files, Output, csv_file
from bugyard_sql.bank.pipelines.packs import PIPELINE_FILE, StoredPipeline
from bugyard_sql.grading.figures import failed_checks, reading
from bugyard_sql.importing.injecting import Bench, problems_from
from bugyard_sql.importing.records import stored_name
from bugyard_sql.importing.samples import sample
from bugyard_sql.importing.sources import MAX_GIVEN_BYTES, Source, read_source
from bugyard_sql.importing.splicing import parsed
from bugyard_sql.runtime.connection import quoted
from bugyard_sql.runtime.pipelines import MAX_ROWS, statements
from bugyard_sql.workspace.reports import why
from bugyard_sql.workspace.running import OWN_STEPS, Built, run_models

_HIDDEN, _DRAWS, _FEWEST_HIDDEN = 4, 16, 2
_OBJECTS = "SELECT name FROM sqlite_master WHERE type IN ('table', 'view')"


async def import_file(
    path: Path, name: str, sandbox: Sandbox, *, database: Path, limit: int = 60
) -> Imported:
    """`path` is the folder. Raises BadInputError if its files or the database cannot be used."""
    models, source = _read_models(path, database), await _read_source(database, sandbox)
    assert source.given is not None
    imported = Imported(noun="files")
    outputs = await _outputs(sandbox, models, source.given, imported)
    bench = await _bench(sandbox, models, outputs, source)
    records = await problems_from(bench, source.layout, name, limit)
    imported.problems = [record.model_dump(mode="json") for record in records]
    changed = {path for record in records for path in record.broken}
    imported.kept = len(models)
    imported.summary += [
        f"Checked outputs: {', '.join(output.name for output in outputs)}",
        f"Faults were injected in {len(changed)} of the files, and are checked on "
        f"{len(bench.databases) - 1} hidden databases",
    ]
    stored = StoredPipeline(
        models=dict(models),
        documents=_documents(path, source),
        outputs={output.name: list(output.columns) for output in outputs},
        databases=[stored_name(image, imported.files) for image in bench.databases],
    )
    imported.files[PIPELINE_FILE] = gzip.compress(stored.model_dump_json().encode(), mtime=0)
    return imported


def _text(path: Path) -> str:
    return read_text(path).replace("\r\n", "\n").replace("\r", "\n").rstrip("\n") + "\n"


def _by_number(path: str) -> str:
    return re.sub(r"^\d+|(?<=/)\d+", lambda number: number[0].zfill(20), path)


def _read_models(folder: Path, database: Path) -> Files:
    """Hidden files are passed over, and so is a script that makes the database."""
    if not folder.is_dir():
        raise BadInputError(f"{folder} is not a folder. Give the folder that holds the SQL files.")
    scripts = (p for p in folder.rglob("*.[sS][qQ][lL]") if p.resolve() != database.resolve())
    found = (path.relative_to(folder) for path in scripts if path.is_file())
    paths = sorted(p.as_posix() for p in found if not any(part[0] == "." for part in p.parts))
    if not 0 < len(paths) <= MAX_CHANGED_FILES - 2:
        most = MAX_CHANGED_FILES - 2
        raise BadInputError(f"{folder} has {len(paths)} .sql files, and may have 1 to {most}.")
    for path, meant in zip(paths, sorted(paths, key=_by_number), strict=True):
        if path != meant:
            raise BadInputError(f"{path} would run before {meant}. Pad their numbers with zeros.")
    models = {f"{MODELS}{path}": _text(folder / path) for path in paths}
    if sum(map(len, models.values())) > (most := MAX_CHANGED_CHARS * 4 // 5):
        raise BadInputError(f"The SQL in {folder} is over {most:,} characters. Import a part.")
    return models


async def _read_source(path: Path, sandbox: Sandbox) -> Source:
    if not path.is_file():
        raise BadInputError(f"The file {path} does not exist. Check --database.")
    try:
        source = await read_source(path, sandbox, whole=True)
    except ValueError as error:
        raise BadInputError(f"{error}. Check --database.") from error
    if source.given is None:
        raise BadInputError(f"{path} is over {MAX_GIVEN_BYTES >> 20} MiB. Give a sample of it.")
    return source


def _documents(folder: Path, source: Source) -> dict[str, str]:
    documents = {SCHEMA: f"{source.ddl}\n"}
    if (readme := folder / "README.md").is_file():
        documents[readme.name] = _text(readme)
    for name, columns in source.rows.items():
        rows = zip(*columns.values(), strict=True)
        documents |= csv_file(DATA, source.layout[name].name, list(columns), rows)
    return documents


def _must_run(built: Built) -> Built:
    if failure := built.failure:
        named = failure._replace(place=failure.place.removeprefix(MODELS))
        raise BadInputError(f"The pipeline {why(named, '')}")
    return built


def _final_names(models: Files) -> Iterator[str]:
    """What the files write, and no later statement reads to write something else."""
    written: dict[str, None] = {}
    for sql in (text[start:end] for text in models.values() for start, end in statements(text)):
        tree = parsed(sql)
        if isinstance(tree, exp.Create | exp.Insert | exp.Update | exp.Delete):
            names = [table.name.lower() for table in tree.find_all(exp.Table)]
            target = tree.this.find(exp.Table)
            if target and tree.args.get("kind") in (None, "TABLE", "VIEW"):
                written = {name: None for name in written if name not in names}
                written[target.name.lower()] = None
    yield from written


async def _outputs(
    sandbox: Sandbox, models: Files, given: bytes, imported: Imported
) -> list[Output]:
    listed = _must_run(await run_models(sandbox, models, {"": _OBJECTS}, [given], OWN_STEPS))
    existing = {name.lower(): name for (name,) in listed.figures[0][""]}
    names = [existing[name] for name in _final_names(models) if name in existing]
    queries = {name: f"SELECT * FROM {quoted(name)}" for name in names}
    built = _must_run(await run_models(sandbox, models, queries, [given], OWN_STEPS))
    flipped = await run_models(sandbox, models, queries, [given], OWN_STEPS, reverse=True)
    outputs = []
    for name in names:
        output = Output(name, built.columns[name])
        if len(built.figures[0][name]) > MAX_ROWS:
            imported.warnings.append((name, f"it is not checked: it has over {MAX_ROWS:,} rows"))
        elif failed_checks([output], built.figures, flipped.figures):
            reason = "it is not checked: its rows depend on a tie, or on the order of a scan"
            imported.warnings.append((name, reason))
        else:
            outputs.append(output)
    if not outputs:
        reasons = "".join(f" For {name}, {reason}." for name, reason in imported.warnings)
        raise BadInputError(f"The files leave no table or view that can be checked.{reasons}")
    return outputs


async def _bench(
    sandbox: Sandbox, models: Files, outputs: Sequence[Output], source: Source
) -> Bench:
    """The given database, and samples on which the pipeline has one right result."""
    assert source.given is not None
    rng, queries = rng_for("pipeline", source.ddl, *models.values()), reading(outputs)
    given = await run_models(sandbox, models, queries, [source.given], OWN_STEPS)
    bench = Bench(sandbox, models, outputs, [source.given], _must_run(given).figures, given.steps)
    for _ in range(_DRAWS):
        image = sample(source, rng)
        built = await run_models(sandbox, models, queries, [image], OWN_STEPS)
        flipped = await run_models(sandbox, models, queries, [image], OWN_STEPS, reverse=True)
        is_sound = not (built.failure or failed_checks(outputs, built.figures, flipped.figures))
        if is_sound and built.figures[0] not in bench.expected:
            bench.databases.append(image)
            bench.expected.extend(built.figures)
        if len(bench.databases) > _HIDDEN:
            break
    if len(bench.databases) <= _FEWEST_HIDDEN:
        raise BadInputError(
            "The pipeline fails, depends on a tie or gives the same figures on nearly every "
            "variation of the database. Give a database with more rows."
        )
    _must_run(await run_models(sandbox, models, queries, bench.databases, OWN_STEPS))
    return bench
