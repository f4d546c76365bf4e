"""Python's `logging`, with the usual formatter, Celery's and Gunicorn's."""

import re

from bugyard_logs.bank.model import Format, Layout, Source
from bugyard_logs.bank.notations import events, times
from bugyard_logs.tasks import APP

_NOTATIONS = {"time": times.spaced("%Y-%m-%d %H:%M:%S,%L"), "level": events.FULL_UPPER_LEVEL}
_DASHED = Layout(
    "{time} - {logger} - {level} - {message}",
    re.compile(r"(?P<time>\S+ \S+) - (?P<logger>\S+) - (?P<level>\S+) - (?P<message>.*)"),
    _NOTATIONS,
)
_CELERY = Layout(
    "[{time}: {level}/ForkPoolWorker-{count}] {logger}[{token}]: {message}",
    re.compile(
        r"\[(?P<time>\S+ \S+): (?P<level>\w+)/[\w-]+\] (?P<logger>[\w.]+)\[\w+\]: (?P<message>.*)"
    ),
    _NOTATIONS,
)
_GUNICORN = Layout(
    "[{time}] [{pid}] [{level}] {message}",
    re.compile(r"\[(?P<time>[^\]]+)\] \[(?P<pid>\d+)\] \[(?P<level>\w+)\] (?P<message>.*)"),
    _NOTATIONS | {"time": times.spaced("%Y-%m-%d %H:%M:%S +0000")},
)

FORMAT = Format(
    "python_logging",
    "Python logging",
    APP,
    (
        Source("forecast-jobs", "train", "model dataset feature run", _DASHED),
        Source("billing-worker", "validation", "invoice refund plan coupon", _CELERY),
        Source("survey-web", "train", "question answer respondent quota", _GUNICORN),
    ),
    newcomer=_DASHED,
)
