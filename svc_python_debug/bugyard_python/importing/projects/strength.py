"""How many edits of a blind mutator a project's suite catches.

No test can catch an edit that changes no behaviour, and no program can tell which those are. So the
edits that survive are printed, to be read, and the share counts them all as missed.
"""

import ast
import asyncio
from collections.abc import Iterator
from dataclasses import dataclass, field

from bugyard_python.authoring.injection.sites import Listing
from bugyard_python.authoring.strength import replacements
from bugyard_python.bank.masks import members
from bugyard_python.bank.project import Code, Layout
from bugyard_python.importing.projects.discovery import find_layout
from bugyard_python.importing.projects.survey import survey
from bugyard_python.workspace.building import Builder, Compiler
from bugyard_python.workspace.running import limits_of, run_named
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.seeding import rng_for

TARGET = 0.95


@dataclass
class Strength:
    tried: int = 0
    missed: list[str] = field(default_factory=list)

    @property
    def share(self) -> float:
        return 1 - len(self.missed) / max(self.tried, 1)

    def __str__(self) -> str:
        return f"caught {self.tried - len(self.missed)} of {self.tried} ({self.share:.1%})"


def _edits(code: Code, layout: Layout) -> Iterator[tuple[str, str, str]]:
    """In a random order: a file, its edited text, and the edit in words."""
    rng, found = rng_for("strength", code.name), []
    for path in filter(layout.is_source, code.files):
        listing = Listing(code.files[path])
        for site in listing.sites():
            is_docstring = any(
                isinstance(each.node, ast.Expr) and isinstance(each.node.value, ast.Constant)
                for each in site.lineage()
            )
            found += [(path, site, new) for new in replacements(site, rng) if not is_docstring]
    rng.shuffle(found)
    for path, site, new in found:
        said = f"  {path}:{site.node.lineno}: {site.text().splitlines()[0]} → {new}"
        yield path, site.listing.replace(site.node, site.node, new), said


async def measure(code: Code, sandbox: Sandbox, edits: int) -> Strength:
    compiler, strength, counting = Compiler(sandbox), Strength(), asyncio.Lock()
    builder = Builder(code, await find_layout(code, compiler), compiler)
    suite, pending = (await survey(builder, lambda: None)).suite, _edits(code, builder.layout)

    async def work() -> None:
        while True:
            async with counting:
                if strength.tried >= edits or not (edit := next(pending, None)):
                    return
                build = await builder.build({edit[0]: edit[1]}, "graded")
                if build.errors or not build.changed:
                    continue
                strength.tried += 1
            tests = [suite.tests[test] for test in members(suite.reaching(build.changed))]
            run = await run_named(builder.sandbox, build, tests, limits_of(suite, 0.5), halt=1)
            if not run.failure and all(record["status"] == "passed" for record in run.records):
                strength.missed.append(edit[2])

    await asyncio.gather(*(work() for _ in range(sandbox.settings.workers)))
    strength.missed.sort()
    return strength
