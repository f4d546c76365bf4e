"""Trace and span ids. A record holds them as lower-case hex of full length."""

import base64
import re
from typing import Any

from bugyard_logs.bank.model import Notation


def hex_id(text: str, digits: int) -> str:
    if len(text) != digits or not re.fullmatch("0*[1-9a-f][0-9a-f]*", text):
        raise ValueError(f"invalid id {text!r}")
    return text


def trace_id(text: str) -> str:
    return hex_id(text, 32)


def span_id(text: str) -> str:
    return hex_id(text, 16)


def parent_id(text: str | None) -> str | None:
    return span_id(text) if text else None


def is_set(value: Any) -> bool:
    return bool(int(value))


def sampled_flag(flags: str) -> bool:
    return bool(int(flags, 16) & 1)


def lowered_trace_id(text: str) -> str:
    return trace_id(text.lower())


def padded_trace_id(text: str) -> str:
    return trace_id(text.zfill(32))


def padded_span_id(text: str) -> str:
    return span_id(text.zfill(16))


def base64_trace_id(text: str) -> str:
    return trace_id(base64.b64decode(text).hex())


def uuid_trace_id(text: str) -> str:
    return trace_id(text.replace("-", ""))


def decimal_span_id(value: Any) -> str:
    return span_id(f"{int(value):016x}")


_PADDED = "a shorter id is padded with zeros on the left"
_UPPER = Notation(
    str.upper,
    lowered_trace_id,
    lambda id_, scene: id_[:-1] + scene.pick("abcdef"),
    "upper-case digits are valid, and lowered",
    kind="id_case",
    name="upper_trace_id",
    shape="[0-9A-F]{32}",
)
_SHORT = Notation(
    lambda id_: id_[16:],
    padded_trace_id,
    lambda _, scene: scene.hex(16).zfill(32),
    _PADDED,
    kind="short_ids",
    name="64_bit_trace_id",
    shape="[0-9a-f]{16}",
)
_BASE64 = Notation(
    lambda id_: base64.b64encode(bytes.fromhex(id_)).decode(),
    base64_trace_id,
    note="its 16 bytes in standard base64 are valid too",
    kind="id_encoding",
    name="base64_trace_id",
    shape=r"[\w+/]{22}==",
    place="key",
)
_UUID = Notation(
    lambda id_: f"{id_[:8]}-{id_[8:12]}-{id_[12:16]}-{id_[16:20]}-{id_[20:]}",
    uuid_trace_id,
    note="written as a UUID it is valid too",
    kind="id_encoding",
    name="uuid_trace_id",
    shape="[0-9a-f]{8}-[0-9a-f-]{27}",
    place="key",
)
_STRIPPED = Notation(
    lambda id_: id_.lstrip("0"),
    padded_span_id,
    lambda _, scene: scene.hex(scene.number(14, 15)).zfill(16),
    _PADDED,
    kind="short_ids",
    name="stripped_span_id",
    shape="[0-9a-f]{1,15}",
)
TRACE_ID = Notation(read=trace_id, drifts=(_UPPER, _SHORT, _BASE64, _UUID))
SPAN_ID = Notation(read=span_id, drifts=(_STRIPPED,))
PARENT_ID = Notation(read=parent_id, optional=True)
DECIMAL_SPAN_ID = Notation(lambda id_: int(id_, 16), decimal_span_id)
BIT = Notation(int, is_set)
