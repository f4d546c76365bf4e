"""Reading HumanEval, HumanEvalPack, MBPP, EvalPlus and plain records into one shape."""

import re
import textwrap
from dataclasses import dataclass, field, replace
from typing import Any

from bugyard_python.runtime.values import ABSOLUTE_TOLERANCE
from bugyard_shared.errors import BadInputError
from bugyard_shared.text import printable

_CALLS_CHECK = re.compile(r"^check\(", re.M)
_IMPORTS = re.compile(r"^(?:import \w|from \S+ import )", re.M)
_DEFINES_CHECK = re.compile(r"^def check\(", re.M)


class UnusableError(BadInputError):
    """Why a record is left out."""


@dataclass(frozen=True)
class Material:
    solution: str
    entry_point: str | None
    """None when only the tests say which function they are about."""
    description: str
    buggy: str | None = None
    tests: str = ""
    example_tests: str = ""
    inputs: list[list[Any]] = field(default_factory=list)
    extra_inputs: list[list[Any]] = field(default_factory=list)
    """EvalPlus's. They are many and generated, so those that do not work can be left out."""
    tolerance: float = ABSOLUTE_TOLERANCE


class Record(dict[str, Any]):
    """A user's record, which knows the fields that nothing has asked it for."""

    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__(fields)
        self.unused = set(fields)

    def get(self, key: str, default: Any = None, /) -> Any:
        self.unused.discard(key)
        return super().get(key, default)


def id_of(record: dict[str, Any], position: int) -> str:
    given = (record.get(key) for key in ("id", "task_id"))
    return next(
        (printable(str(value).strip()) for value in given if value not in (None, "")), str(position)
    )


def read_material(record: dict[str, Any]) -> Material:
    """Raises UnusableError if the record has none of the known shapes."""
    extra = [*_inputs(record, "base_input"), *_inputs(record, "plus_input")]
    return replace(_shaped(record, bool(extra)), extra_inputs=extra, tolerance=_tolerance(record))


def _shaped(record: dict[str, Any], has_inputs: bool) -> Material:
    if record.get("canonical_solution") is not None:
        return _human_eval(record, has_inputs)
    if record.get("test_list") is not None:
        return _mbpp(record)
    if record.keys() & {"solution", "inputs", "entry_point"}:
        return _plain(record)
    raise UnusableError(
        "it has no `solution` (plain), `canonical_solution` (HumanEval) or `test_list` (MBPP)"
    )


def _text(record: dict[str, Any], key: str, *, required: bool = False) -> str:
    value = record.get(key)
    if value is not None and not isinstance(value, str):
        raise UnusableError(f"its `{key}` is not text")
    if required and not (value or "").strip():
        raise UnusableError(f"it has no `{key}`")
    if re.search("[\ud800-\udfff]", value or ""):
        raise UnusableError(f"its `{key}` is not valid Unicode")
    return (value or "").replace("\r\n", "\n").replace("\r", "\n")


def _lines(record: dict[str, Any], key: str) -> list[str]:
    lines = record.get(key) or []
    if not isinstance(lines, list):
        raise UnusableError(f"its `{key}` is not a list")
    return [_text({key: line}, key).strip() for line in lines]


def _inputs(record: dict[str, Any], key: str, *, required: bool = False) -> list[list[Any]]:
    inputs = record.get(key) or []
    is_valid = isinstance(inputs, list) and all(isinstance(each, list) for each in inputs)
    if not is_valid or (required and not inputs):
        raise UnusableError(
            f"its `{key}` must be a list of argument lists, such as [[1, 2], [3, 4]]"
        )
    return inputs


def _tolerance(record: dict[str, Any]) -> float:
    given = record.get("atol") or 0
    if type(given) not in (int, float) or not 0 <= given < 1e300:
        raise UnusableError("its `atol` must be a number, 0 or more")
    return max(given, ABSOLUTE_TOLERANCE)


def _entry_point(record: dict[str, Any]) -> str:
    name = _text(record, "entry_point", required=True).strip()
    if not name.isidentifier():
        raise UnusableError("its `entry_point` is not a function's name")
    return name


def _tidy(code: str) -> str:
    return code.strip("\n").rstrip() + "\n"


def _human_eval(record: dict[str, Any], has_inputs: bool) -> Material:
    """In MBPP+ the prompt is only a docstring, the solution is whole, and the tests are asserts."""
    name = _entry_point(record)
    start = _text(record, "prompt") or _text(record, "declaration", required=True)
    solution, buggy = (
        _text(record, "canonical_solution", required=True),
        _text(record, "buggy_solution"),
    )
    description = _text(record, "docstring").strip() or _docstring_in(start, name)
    if f"def {name}" not in start and re.search(rf"^def +{name}\b", solution, re.M):
        description = description or start.strip()
        start = f"{start}\n" if _IMPORTS.search(start) else ""
    tests = _text(record, "test") or _text(record, "assertion")
    if not (tests.strip() or has_inputs):
        raise UnusableError("it has no `test`")
    return Material(
        solution=_tidy(start + solution),
        entry_point=name,
        description=description,
        buggy=_tidy(start + buggy) if buggy.strip() else None,
        tests=_with_call(tests, name),
        example_tests=_with_call(_text(record, "example_test"), name),
    )


def _docstring_in(code: str, name: str) -> str:
    function = code.rpartition(f"def {name}(")[2]
    if found := re.search(r"""("{3}|'{3})(.*?)\1""", function, re.S):
        first, _, rest = found[2].partition("\n")
        return f"{first.strip()}\n{textwrap.dedent(rest)}".strip()
    return ""


def _with_call(tests: str, name: str) -> str:
    """HumanEval only defines `check`. HumanEvalPack also calls it."""
    is_idle = _DEFINES_CHECK.search(tests) and not _CALLS_CHECK.search(tests)
    return f"{tests}\n\ncheck({name})\n" if is_idle else tests


def _mbpp(record: dict[str, Any]) -> Material:
    setup = [*_lines(record, "test_imports"), _text(record, "test_setup_code")]
    return Material(
        solution=_tidy(_text(record, "code", required=True)),
        entry_point=_entry_point(record) if record.get("entry_point") else None,
        description=(_text(record, "text") or _text(record, "prompt")).strip(),
        tests="\n".join([*setup, *_lines(record, "test_list")]),
    )


def _plain(record: dict[str, Any]) -> Material:
    name, solution = _entry_point(record), _text(record, "solution", required=True)
    inputs, buggy = _inputs(record, "inputs", required=True), _text(record, "buggy")
    return Material(
        solution=_tidy(solution),
        entry_point=name,
        description=_text(record, "description").strip() or _docstring_in(solution, name),
        buggy=_tidy(buggy) if buggy.strip() else None,
        inputs=inputs,
    )
