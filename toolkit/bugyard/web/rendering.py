"""Templates, which escape every value: nothing that a user wrote is read as HTML."""

import json
import re
from datetime import datetime
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from pydantic import BaseModel

from bugyard.web import prompts
from bugyard.web.addresses import address
from bugyard.web.diffs import code_in, diff, read_diff
from bugyard.web.rows import told_rows
from bugyard_shared.text import abridge, count_of, printable

_MOST_CHARS = 24_000
_TAB = Markup('<span class="tab">\t</span>')
# The end of a line that was wrapped to fit a source file: it is long, and no list item follows.
_SOFT_BREAK = re.compile(r"(?<=.{70})\n {0,3}(?![-*] |\d+\. )(?=\S)")
_CODE_SPAN = re.compile(r"(?<!`)`([^`\n]+)`(?!`)")


class Screen(BaseModel):
    """What the page shows at an address."""

    title: str
    address: str
    """The address in full, which shows the same again."""
    html: str


def _shown(text: str) -> Markup:
    """Text of any length, with its tabs and control characters made visible."""
    lines = re.split(r"\r?\n", abridge(text, _MOST_CHARS))
    return Markup("\n").join(_TAB.join(map(printable, line.split("\t"))) for line in lines)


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
_TEMPLATES.globals |= {
    "address": address,
    "code_in": code_in,
    "count_of": count_of,
    "told_rows": told_rows,
}
_TEMPLATES.filters |= {
    "shown": _shown,
    "literal": _literal,
    "moment": _moment,
    "diff": diff,
    "read_diff": read_diff,
    "passages": prompts.passages,
    "section": prompts.section,
    "statement": prompts.statement,
    "split_at_code": _CODE_SPAN.split,
    "unwrapped": lambda text: _SOFT_BREAK.sub(" ", text),
    "words": lambda name: str(name).replace("_", " "),
    "score": "{:.2f}".format,
    "percent": "{:.0%}".format,
    "points": lambda share: f"{round(100 * share):+d}".replace("-", "−").replace("+0", "0"),
    "thousands": "{:,}".format,
}


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(values)
