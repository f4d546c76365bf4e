"""The parts of an HTTP request's record."""

import re
from ipaddress import IPv4Address
from urllib.parse import quote, unquote, urlsplit

from bugyard_logs.bank.model import Drift, Notation
from bugyard_logs.bank.scene import Scene


def optional(text: str) -> str | None:
    return None if text == "-" else text


def ipv4(text: str) -> str:
    return str(IPv4Address(text))


def without_port(text: str) -> str:
    return text.split(":")[0]


def bracketed_host(text: str) -> str:
    return text[1 : text.index("]")]


def unmapped(text: str) -> str:
    return text.removeprefix("::ffff:")


def first_hop(text: str) -> str:
    return text.split(",")[0]


def url_path(text: str) -> str:
    return urlsplit(text).path


def decoded_path(text: str) -> str:
    return unquote(text)


def leading_number(text: str) -> int:
    return int(text.split()[0])


def no_bytes(text: str) -> int:
    return 0


def unescape_quotes(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)


def unescape_hex(text: str) -> str:
    return re.sub(r"\\x([0-9A-F]{2})", lambda code: chr(int(code[1], 16)), text)


def _ipv6(_: str, scene: Scene) -> str:
    return f"2001:db8:{scene.hex(4)}::{scene.hex(3)}"


def _port_for(address: str) -> int:
    return 32_768 + sum(address.encode()) * 37 % 28_000


def _quoting_agent(_: str | None, scene: Scene) -> str:
    return f'Mozilla/5.0 (compatible; "{scene.pick(scene.nouns)} bot" v{scene.number(1, 9)})'


_IPV6 = Notation(
    fit=_ipv6,
    note="an IPv6 address stays as it is written",
    kind="ipv6",
    name="ipv6",
    shape=r"[0-9a-f]+:[0-9a-f:]+",
)
_MAPPED = Notation(
    lambda address: f"::ffff:{address}",
    unmapped,
    note="an IPv4-mapped address is given as plain IPv4",
    kind="mapped_address",
    name="mapped",
    shape=r"::ffff:[\d.]+",
)
_WITH_PORT = Notation(
    lambda address: f"{address}:{_port_for(address)}",
    without_port,
    note="never with a port",
    kind="client_port",
    name="port",
    shape=r"[\d.]+:\d+",
)
_FORWARDED = Notation(
    lambda address: f"{address}, 10.0.0.{_port_for(address) % 250 + 2}",
    first_hop,
    note="of a chain of addresses, the first is the client",
    kind="forwarded_chain",
    name="forwarded",
    shape=r"[\d.]+(?:, [\d.]+)+",
    place="not in columns",
)
_IPV6_WITH_PORT = Notation(
    lambda address: f"[{address}]:{_port_for(address)}",
    bracketed_host,
    _ipv6,
    "an IPv6 address is given without brackets",
    kind="ipv6",
    name="ipv6_port",
    shape=r"\[[0-9a-f:]+\]:\d+",
)
_ADDRESS_DRIFTS = (_IPV6, _MAPPED, _WITH_PORT, _FORWARDED)
ADDRESS = Notation(drifts=_ADDRESS_DRIFTS)
"""For patterns, which have to match IPv4 addresses or host names only."""
CHECKED_ADDRESS = Notation(read=ipv4, drifts=_ADDRESS_DRIFTS)
ADDRESS_AND_PORT = Notation(
    _WITH_PORT.write, without_port, note=_WITH_PORT.note, drifts=(_IPV6_WITH_PORT,)
)

DASHED = Notation(lambda text: text or "-", optional)
_SPACED_USER = Notation(
    fit=lambda _, scene: scene.pick(("Ana Silva", "Wei Chen", "Omar Haddad", "Ida Berg")),
    kind="space_in_field",
    name="spaced_user",
    shape=r"\w+ \w+",
    place="pattern",
)
USER = Notation(DASHED.write, optional, drifts=(_SPACED_USER,))

_ABSOLUTE = Notation(
    lambda path: f"https://www.example.com{path}",
    url_path,
    note="without scheme or host",
    kind="absolute_url",
    name="absolute_url",
    shape=r"https://\S+",
)
_QUERY = Notation(
    lambda path: f"{path}?page={len(path) % 9 + 1}&ref=mail",
    url_path,
    note="without the query string",
    kind="query_string",
    name="query",
    shape=r"/\S*\?\S*",
)
_ENCODED = Notation(
    quote,
    decoded_path,
    lambda _, s: f"/{s.pick(s.plurals)}/{s.pick(('café', 'zürich', 'año'))} {s.number(1, 999)}",
    "with percent-escapes decoded as UTF-8",
    kind="percent_encoding",
    name="encoded_path",
    shape=r"/\S*%\S*",
)
PATH = Notation(drifts=(_ABSOLUTE, _QUERY, _ENCODED))
PATH_ONLY = Notation(drifts=(_ENCODED,))
"""For formats that keep the host and the query in fields of their own."""

_CACHE_STATUS = Notation(
    lambda status: f"{status} {('HIT', 'MISS', 'BYPASS')[status % 3]}",
    leading_number,
    note="an upper-case word, the cache status, may follow it",
    kind="new_field",
    name="cache_status",
    shape=r"\d{3} [A-Z]+",
    place="pattern",
)
STATUS = Notation(read=int, drifts=(_CACHE_STATUS,))
_NO_SIZE = Notation(
    lambda _: "-",
    no_bytes,
    lambda _, __: 0,
    '0 for "-"',
    kind="dash_for_size",
    name="dash_size",
    shape="-",
)
SIZE = Notation(read=int, drifts=(_NO_SIZE,))

_ESCAPED = r'[^"\\]*(?:\\.[^"\\]*)+'
BACKSLASHED_QUOTES = Drift(
    "escaped_quotes",
    "backslashed_quotes",
    "agent",
    role="agent",
    notation=Notation(
        lambda agent: agent.replace('"', '\\"'),
        unescape_quotes,
        _quoting_agent,
        "with backslash escapes undone",
        shape=_ESCAPED,
    ),
)
HEX_QUOTES = Drift(
    "escaped_quotes",
    "hex_quotes",
    "agent",
    role="agent",
    notation=Notation(
        lambda agent: agent.replace('"', "\\x22"),
        unescape_hex,
        _quoting_agent,
        "with \\xHH escapes undone",
        shape=_ESCAPED,
    ),
)
