"""The bank's formats of keys and values, as templates that write a line in a microsecond or two."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from bugyard_logs.bank.ingest.names import Names

_PAIRS = 'dict(pair.split("=", 1) for pair in {text}.split(" "))'
_ISO = 'datetime.fromisoformat(fields["time"])'


def _iso(moment: datetime) -> str:
    return f"{moment.date().isoformat()}T{moment.time().isoformat()}Z"


def _spaced(moment: datetime) -> str:
    return f"{moment.date().isoformat()} {moment.time().isoformat()}"


class Format(NamedTuple):
    title: str
    split: str
    """The body of the package's function that turns an `entry` into its fields."""
    head: str = ""
    """What comes before the pairs. The time and the host are pairs unless it holds them."""
    tail: str = ""
    pair: str = "%s=%s"
    gap: str = " "
    """Between pairs. It ends in white space, where a long line may be wrapped."""
    quote: str = ""
    module: str = ""
    """What `split` needs imported."""
    write_time: Callable[[datetime], str] = _iso
    read_time: str = _ISO

    def written(self, key: str, value: object) -> str:
        quote = self.quote * isinstance(value, str)
        return self.pair % (key, f"{quote}{value}{quote}")

    def template(self, names: Names) -> str:
        """For `%`, with the time as text and then the values of `names.logged`."""
        keys = ["time", *names.logged][2 * ("%s" in self.head) :]
        numbers = (names.amount, names.duration, names.reading)
        pairs = (self.pair % (k, "%d") if k in numbers else self.written(k, "%s") for k in keys)
        return self.head + self.gap.join(pairs) + self.tail


def _headed(title: str, head: str, pattern: str, *, zoned: bool) -> Format:
    split = (
        f'header = re.fullmatch(r"{pattern}", entry)\n'
        "if header is None:\n"
        '    raise ValueError(f"not an event: {entry}")\n'
        f"fields = {_PAIRS.format(text='header[3]')}\n"
        'return {"time": header[1], "host": header[2], **fields}'
    )
    if zoned:
        return Format(title, split, head, module="re")
    in_utc = 'datetime.fromisoformat(fields["time"] + "Z")'
    return Format(title, split, head, module="re", write_time=_spaced, read_time=in_utc)


FORMATS = {
    "logfmt": Format("logfmt", f"return {_PAIRS.format(text='entry')}"),
    "json_lines": Format(
        "JSON lines", "return json.loads(entry)", "{", "}", '"%s": %s', ", ", '"', "json"
    ),
    "ltsv": Format(
        "LTSV",
        'return dict(pair.split(":", 1) for pair in entry.split("\\t"))',
        pair="%s:%s",
        gap="\t",
    ),
    "syslog_5424": _headed(
        "RFC 5424 syslog",
        "<134>1 %s %s events - - - ",
        r"<\d+>1 (\S+) (\S+) events - - - (.*)",
        zoned=True,
    ),
    "python_logging": _headed(
        "Python's logging", "%s - %s - INFO - ", r"(\S+ \S+) - (\S+) - INFO - (.*)", zoned=False
    ),
    "java_logging": _headed(
        "Logback's pattern layout",
        "%s [%s] INFO  Events - ",
        r"(\S+ \S+) \[(\S+)\] INFO +Events - (.*)",
        zoned=False,
    ),
    "ruby_logger": _headed(
        "Ruby's Logger",
        "I, [%s #1]  INFO -- %s: ",
        r"I, \[(\S+) #\d+\] +INFO -- (\S+): (.*)",
        zoned=True,
    ),
}
