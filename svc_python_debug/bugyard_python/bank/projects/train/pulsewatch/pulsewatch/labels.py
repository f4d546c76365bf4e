"""Label sets and the filters that pick them."""

import re

from .errors import ConfigError

Labels = dict[str, str]
LabelKey = tuple[tuple[str, str], ...]
# label name, whether a hit is wanted, regular expression
Filter = list[tuple[str, bool, str]]

NAME = r"[a-z_][a-z0-9_]*"
VALUE = r"[A-Za-z0-9_./:-]*"
PATTERN = r"[A-Za-z0-9_./:*|-]*"


def check_name(name: str) -> str:
    """Metric, label, rule and receiver names all follow the same rule."""
    if not isinstance(name, str) or not re.fullmatch(NAME, name):
        raise ConfigError(f"bad name: {name!r}")
    return name


def clean_labels(labels: Labels) -> Labels:
    """Return a checked copy."""
    cleaned = {}
    for name, value in labels.items():
        check_name(name)
        if not isinstance(value, str) or not re.fullmatch(VALUE, value):
            raise ConfigError(f"bad value for {name}: {value!r}")
        # exporters disagree on empty versus absent; we treat them as the same
        if value:
            cleaned[name] = value
    return cleaned


def label_key(labels: Labels) -> LabelKey:
    """Hashable form of a label set. Sorting by it gives label order."""
    return tuple(sorted(labels.items()))


def keep_labels(labels: Labels, names: list[str]) -> Labels:
    return {name: labels[name] for name in names if name in labels}


def series_name(name: str, labels: Labels) -> str:
    """The text form: `cpu,dc=eu,host=a`."""
    parts = [name]
    for label, value in label_key(labels):
        parts.append(f"{label}={value}")
    return ",".join(parts)


def parse_filter(text: str) -> Filter:
    """Parse `job=api|web, code!=2*`."""
    terms: Filter = []
    if not text.strip():
        return terms
    for part in text.split(","):
        found = re.fullmatch(rf"({NAME}) *(!?=) *({PATTERN})", part.strip())
        if found is None:
            raise ConfigError(f"bad filter term: {part.strip()!r}")
        name, op, pattern = found.groups()
        # the dot is the only other character in PATTERN that re cares about
        regex = pattern.replace(".", r"\.").replace("*", ".*")
        terms.append((name, op == "=", regex))
    return terms


def matches(terms: Filter, labels: Labels) -> bool:
    """Whether the labels pass every term of a parsed filter."""
    for name, wanted, regex in terms:
        hit = re.fullmatch(regex, labels.get(name, "")) is not None
        if hit != wanted:
            return False
    return True
