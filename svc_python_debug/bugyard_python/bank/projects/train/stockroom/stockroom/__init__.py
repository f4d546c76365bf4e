"""Warehouse inventory and fulfilment."""

from .bins import Kind
from .catalog import Item
from .errors import CapacityError, NotFoundError, ShortageError, StateError, StockroomError
from .warehouse import Warehouse

__all__ = [
    "CapacityError",
    "Item",
    "Kind",
    "NotFoundError",
    "ShortageError",
    "StateError",
    "StockroomError",
    "Warehouse",
]
