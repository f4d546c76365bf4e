"""The built-in functions whose arguments are all evaluated first."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

from .errors import CellError, Failure
from .values import Block, Operand, Value, scalar, sort_key, to_boolean, to_number, to_text


class Builtin(NamedTuple):
    """A function and the numbers of arguments that it accepts."""

    run: Callable[..., Value]
    fewest: int = 1
    most: float = math.inf


def _numbers(operands: tuple[Operand, ...]) -> list[float]:
    """Gather what an aggregate works on: only true numbers are taken from references."""
    numbers = []
    for operand in operands:
        if isinstance(operand, Block):
            values = [scalar(value) for value in operand.filled()]
            numbers += [value for value in values if isinstance(value, float)]
        else:
            numbers.append(to_number(operand))
    return numbers


def _sum(*operands: Operand) -> float:
    return math.fsum(_numbers(operands))


def _average(*operands: Operand) -> float:
    return _sum(*operands) / len(_numbers(operands))


def _minimum(*operands: Operand) -> float:
    return min(_numbers(operands), default=0.0)


def _maximum(*operands: Operand) -> float:
    return max(_numbers(operands), default=0.0)


def _count(*operands: Operand) -> float:
    return float(len(_numbers(operands)))


def _round(number: Operand, digits: Operand = None) -> float:
    exact = Fraction(repr(to_number(number)))
    places = int(to_number(digits))
    if abs(places) > 15:
        raise Failure(CellError.NUM)
    scale = Fraction(10) ** places
    return math.copysign(math.floor(abs(exact) * scale + Fraction(1, 2)) / scale, exact)


def _all(*operands: Operand) -> bool:
    return False not in [to_boolean(operand) for operand in operands]


def _any(*operands: Operand) -> bool:
    return True in [to_boolean(operand) for operand in operands]


def _lookup(key: Operand, table: Operand, column: Operand) -> Value:
    wanted = sort_key(key, key)
    if not isinstance(table, Block):
        scalar(table)
        raise Failure(CellError.VALUE)
    position = int(to_number(column))
    if not 1 <= position <= table.area.width:
        raise Failure(CellError.REF)
    for down in range(table.area.height):
        candidate = table.at(down, 0)
        if candidate is not None and sort_key(candidate, key) == wanted:
            return table.at(down, position - 1)
    raise Failure(CellError.NA)


BUILTINS: Mapping[str, Builtin] = {
    "SUM": Builtin(_sum),
    "AVERAGE": Builtin(_average),
    "MIN": Builtin(_minimum),
    "MAX": Builtin(_maximum),
    "COUNT": Builtin(_count),
    "AND": Builtin(_all),
    "OR": Builtin(_any),
    "NOT": Builtin(lambda operand: not to_boolean(operand), most=1),
    "ABS": Builtin(lambda operand: abs(to_number(operand)), most=1),
    "LEN": Builtin(lambda operand: float(len(to_text(operand))), most=1),
    "ROUND": Builtin(_round, most=2),
    "LOOKUP": Builtin(_lookup, fewest=3, most=3),
}
