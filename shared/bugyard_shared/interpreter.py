"""The Python that submissions run on. Its library and syntax are part of what earns a reward."""

import re
import sys

_RELEASE = f"{sys.version_info.major}.{sys.version_info.minor}"
_MARK = re.compile(r"\+py\d+\.\d+\Z")

RUNS_ON = f"Your code runs on Python {_RELEASE}."
"""For the prompt of every task that runs Python."""


def with_python(version: str) -> str:
    """The version of a task that runs Python, so that replicas on other Pythons are never mixed."""
    return f"{version}+py{_RELEASE}"


def without_python(version: str) -> str:
    """What a task's version is on every host."""
    return _MARK.sub("", version)
