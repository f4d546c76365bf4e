"""A parser that touches what parsers commonly use, for the fork server to run at its start."""

PARSER = r"""
import ipaddress, json, re, urllib.parse
from datetime import datetime

LINE = re.compile(r'(?P<a>[\w.-]+|\S{1,3}) \[(?P<b>[^\]]+?)\](?: "(.*)" \d+)?$|TURN')
TIMES = ("%d/%b/%Y:%H:%M:%S", "%d/%b/%Y:%H:%M:%S %z", "%Y %b %d %H:%M:%S", "%Y-%m-%d %H:%M:%S")


def parse(line):
    address, time = LINE.fullmatch(line).group("a", "b")
    moment = datetime.fromisoformat(time)
    return {
        "address": str(ipaddress.ip_address(address)),
        "times": [str(datetime.strptime(moment.strftime(it), it)) for it in TIMES],
        "path": urllib.parse.unquote(urllib.parse.urlsplit("/a%20b?TURN").path),
        "body": json.loads(re.sub(r"x+", "1", '{"a": x}')),
    }
"""
LINES = ["192.0.2.1 [2025-01-31T08:05:09+00:00]"]
