"""Ruby's standard `Logger`: `S, [time #pid] SEVERITY -- progname: message`."""

import re
from dataclasses import replace

from bugyard_logs.bank.model import Format, Layout, Source
from bugyard_logs.bank.notations import events, times
from bugyard_logs.tasks import APP

_LAYOUT = Layout(
    "{level[0]}, [{time} #{pid}] {level:>5} -- {logger}: {message}",
    re.compile(
        r"[A-Z], \[(?P<time>\S+) #(?P<pid>\d+)\] +(?P<level>\w+) -- (?P<logger>[\w.]+): "
        r"(?P<message>.*)"
    ),
    {
        "time": times.spaced("%Y-%m-%dT%H:%M:%S.%L000"),
        "level": replace(events.UPPER_LEVEL, drifts=(events.ABBREVIATED,)),
    },
    note="Ruby's Logger pads the level with spaces to five columns.",
)

FORMAT = Format(
    "ruby_logger",
    "Ruby Logger",
    APP,
    (Source("helpdesk-rails", "train", "ticket agent macro survey", _LAYOUT),),
    newcomer=_LAYOUT,
)
