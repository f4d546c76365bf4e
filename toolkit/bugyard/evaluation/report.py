"""Runs as one HTML page, which has no script and loads nothing."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from bugyard.evaluation.comparison import compare
from bugyard.evaluation.results import Episode, Run, read_run, writing
from bugyard.evaluation.summary import Group, summarise
from bugyard_shared.errors import BadInputError

_TEMPLATES = Environment(
    loader=PackageLoader("bugyard.evaluation", "page"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass(frozen=True)
class _Entry:
    """One run as the page shows it."""

    number: int
    label: str
    run: Run
    transcripts: list[Episode]


def write_report(paths: Sequence[Path], out: Path | None, transcripts: int) -> Path:
    """Write the page for these result files, by default beside the last one, and say where."""
    runs = [read_run(path) for path in paths]
    out = out or paths[-1].with_name(paths[-1].name.removesuffix(".gz")).with_suffix(".html")
    if out.suffix == ".jsonl" or out.resolve() in [path.resolve() for path in paths]:
        raise BadInputError(f"The page would replace the results in {out}. Give another --out.")
    page = render_report(runs, transcripts)
    with writing(out):
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_text(page, encoding="utf-8")
    return out


def render_report(runs: Sequence[Run], transcripts: int) -> str:
    """The page. The first run is the baseline, and each shows at most `transcripts` episodes."""
    entries = [
        _Entry(number, label, run, _sample(run, transcripts))
        for number, (label, run) in enumerate(zip(_labels(runs), runs, strict=True))
    ]
    summaries = [summarise(run) for run in runs]
    sections: dict[str, dict[str, list[tuple[_Entry, Group]]]] = {}
    for entry, summary in zip(entries, summaries, strict=True):
        for group in summary.groups:
            sections.setdefault(group.by, {}).setdefault(group.name, []).append((entry, group))
    return _TEMPLATES.get_template("report.html").render(
        entries=entries,
        summaries=summaries,
        sections=sections,
        ks=sorted({k for summary in summaries for k in summary.groups[0].pass_at}),
        comparisons=[(entry, compare(runs[0], entry.run)) for entry in entries[1:]],
        new_part=_new_part,
    )


def _labels(runs: Sequence[Run]) -> list[str]:
    """The models' names without their organisations or folders, numbered where they clash."""
    models = [re.sub(r"^[\w./-]*/(?=\w)", "", run.header.agent.model) for run in runs]
    uses = Counter(models)
    return [model if uses[model] == 1 else f"{model} ({n})" for n, model in enumerate(models, 1)]


def _sample(run: Run, limit: int) -> list[Episode]:
    """The plan's first episodes, which cover every task, grouped by problem."""
    return sorted(run.episodes()[:limit], key=lambda episode: episode.slot)


def _new_part(prompt: str, first: str) -> str:
    """A later prompt without the lines that repeat the start of the first."""
    lines = prompt.split("\n")
    repeated = list(takewhile(bool, map(str.__eq__, lines, first.split("\n"))))
    return "\n".join(lines[len(repeated) :]).strip("\n")
