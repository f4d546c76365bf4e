"""Finding a project's pytest options and its tests."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from typing import Any

from bugyard_python.bank.project import SITE, TEST_FILES, Code, Layout
from bugyard_python.importing.projects.reading import IMPORT_FOLDERS
from bugyard_python.workspace.building import Builder, Compiler
from bugyard_shared.errors import BadInputError
from bugyard_shared.sandbox.protocol import ROOT
from bugyard_shared.sandbox.run import Limits
from bugyard_shared.text import clip
from bugyard_shared.workspace.python_tools import scrubbed

_LIMITS = Limits(cpu_seconds=30, output_bytes=12 << 20)
_MISSING = re.compile(r"No module named '([\w.]+)'|cannot import name '(\w+)'")
_NATIVE = (".c", ".cc", ".cpp", ".pyx", ".rs", ".so", ".pyd")


@dataclass(frozen=True)
class Discovery:
    units: dict[str, str | None]
    """For each test, the function that it runs."""
    errors: dict[str, str]
    """Why each file or class that could not be collected was not."""


async def find_layout(code: Code, compiler: Compiler) -> Layout:
    files = {f"{ROOT}/{path}": text for path, text in code.files.items()}
    tree = {"files": files, "code": {}, "path": [ROOT]}
    run = await compiler.sandbox.run("find_options", {"tree": tree}, _LIMITS)
    if run.failure:
        reason = scrubbed(run.error).rstrip("'\"").removesuffix("\\n").rpartition("\\n")[2]
        raise BadInputError(f"The pytest settings of '{code.name}' cannot be read. {reason}")
    options: dict[str, Any] = run.records[0]
    if options["python_files"] == list(TEST_FILES[:2]):
        options["python_files"] = list(TEST_FILES)  # As unittest finds them.
    roots = [f for f in IMPORT_FOLDERS if _has(code, f) and f"{f}/__init__.py" not in code.files]
    path = [*options.pop("pythonpath"), *(f"{ROOT}/{root}" for root in roots), ROOT, SITE]
    return Layout(path=list(dict.fromkeys(path)), options=options)


def _has(code: Code, folder: str) -> bool:
    return any(path.startswith(f"{folder}/") for path in code.files)


async def discover(builder: Builder) -> Discovery:
    code, build = builder.code, await builder.build({}, "graded")
    places = {str(p) for path in code.files for p in (path, *PurePosixPath(path).parents)}
    wanted = [str(PurePosixPath(path)) for path in builder.layout.options["testpaths"]]
    starts = sorted(place for place in places if any(fnmatchcase(place, p) for p in wanted))
    payload = {"tree": build.tree, "paths": [f"{ROOT}/{start}" for start in starts] or [ROOT]}
    run = await builder.sandbox.run("discover", payload, _LIMITS)
    match run.records:
        case [{"tests": list(tests), "errors": dict(errors)}] if not run.failure:
            # A test in a file that the model may write would prove nothing.
            fixed = {t: u for t, u in tests if builder.layout.is_test_side(t.partition("::")[0])}
            return Discovery(fixed, {name: scrubbed(why) for name, why in errors.items() if why})
    raise BadInputError(f"Collecting the tests of '{code.name}' ended in '{run.failure}'.")


def why_nothing_passes(code: Code, reasons: Mapping[str, str]) -> BadInputError:
    """`reasons` has the error of each test, or file of tests, that was left out."""
    start = f"'{code.name}' has no passing test"
    if not reasons:
        return BadInputError(f"{start}: pytest finds none. Does the folder or sdist include them?")
    name, reason = next(iter(reasons.items()))
    told = f"{start}. {name}: {clip(reason.strip(), 300)}"
    if not (missing := next(filter(None, map(_MISSING.search, reasons.values())), None)):
        return BadInputError(told)
    module = missing[1] or missing[2]
    native = [PurePosixPath(path) for path in code.files if path.endswith(_NATIVE)]
    is_own = module.rpartition(".")[2].lstrip("_") in {
        p.name.split(".")[0].lstrip("_") for p in native
    }
    if is_own or (native and not module.isidentifier()):
        return BadInputError(
            f"{start}, since it cannot run without its C extension '{module}'. "
            "The sandbox runs pure Python only."
        )
    return BadInputError(f"{told}. If '{module}' is pure Python, add it with --with.")
