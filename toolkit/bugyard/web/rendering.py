"""Templates, which escape every value: nothing that a user wrote is read as HTML or Markdown."""

import json
import re
from datetime import datetime
from typing import Any

import gradio as gr
from jinja2 import Environment, PackageLoader, StrictUndefined

from bugyard.web.diffs import diff
from bugyard_shared.text import clip, printable

_MOST_CHARS = 20_000
# The end of a line that was wrapped to fit a source file: it is long, and no list item follows.
_SOFT_BREAK = re.compile(r"(?<=.{70})\n {0,3}(?![-*] |\d+\. )(?=\S)")
_CODE_SPAN = re.compile(r"(?<!`)`([^`\n]+)`(?!`)")
_REPORT_CHOICES = """
element.addEventListener("click", (event) => {
    const chosen = event.target.closest("[data-choice]");
    if (chosen) trigger("click", {choice: chosen.dataset.choice});
});
"""


def _shown(text: str) -> str:
    """Text of any length, with its control characters made visible."""
    return "\n".join(map(printable, clip(text, _MOST_CHARS).expandtabs(4).splitlines()))


def _literal(value: Any) -> str:
    """A value as JSON, in which `1`, `"1"` and null differ."""
    return json.dumps(value, ensure_ascii=False)


def _moment(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M:%S}"


_TEMPLATES = Environment(
    loader=PackageLoader("bugyard.web", "page"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {
    "shown": _shown,
    "literal": _literal,
    "moment": _moment,
    "diff": diff,
    "split_at_code": _CODE_SPAN.split,
    "unwrapped": lambda text: _SOFT_BREAK.sub(" ", text),
    "words": lambda name: str(name).replace("_", " "),
    "score": "{:.2f}".format,
    "percent": "{:.0%}".format,
    "thousands": "{:,}".format,
}


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(values)


def html_panel(name: str, html: str = "") -> gr.HTML:
    """A place for rendered HTML. A click on a `data-choice` element is its `click` event."""
    return gr.HTML(
        html, elem_id=name, elem_classes="by", apply_default_css=False, js_on_load=_REPORT_CHOICES
    )
