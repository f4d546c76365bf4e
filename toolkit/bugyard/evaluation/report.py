"""Runs as one HTML page, which has no script and loads nothing."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import takewhile
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from bugyard.evaluation.comparison import Comparison, compare
from bugyard.evaluation.display import print_comparison, print_summary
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


def report(paths: Sequence[Path], out: Path | None, transcripts: int, *, as_json: bool) -> None:
    """Write the page and print its path, or the JSON. The tables go to stderr."""
    runs = [read_run(path) for path in paths]
    page = write_report(paths, out, transcripts, runs)
    summaries, labels = list(map(summarise, runs)), _labels(runs)
    comparisons = [compare(runs[0], run) for run in runs[1:]]
    for summary in summaries:
        print_summary(summary, stderr=True, brief=True)
    for label, comparison in zip(labels[1:], comparisons, strict=True):
        print_comparison(f"{label} minus {labels[0]}", comparison)
    figures = [{"path": str(p)} | asdict(s) for p, s in zip(paths, summaries, strict=True)]
    compared = [_as_json(paths[0], *pair) for pair in zip(paths[1:], comparisons, strict=True)]
    whole = {"page": str(page), "runs": figures, "comparisons": compared}
    print(json.dumps(whole, indent=2) if as_json else page)


def _as_json(baseline: Path, path: Path, comparison: Comparison) -> dict[str, object]:
    differences = [
        asdict(each) | {"conclusion": each.conclusion} for each in comparison.differences
    ]
    names = {"baseline": str(baseline), "run": str(path)}
    return {**names, **asdict(comparison), "differences": differences}


def write_report(
    paths: Sequence[Path], out: Path | None, transcripts: int, runs: Sequence[Run] = ()
) -> Path:
    """Write the page for these files, or their `runs` if read, by default beside the last one."""
    runs = runs or [read_run(path) for path in paths]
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
