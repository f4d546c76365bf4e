"""What the warehouse raises when it refuses a well-formed request."""


class StockroomError(Exception):
    """Base class of the package's errors."""


class NotFoundError(StockroomError):
    """No item, unit, lot, bin, order or order line has that name."""


class StateError(StockroomError):
    """The object is not in a state that allows the operation."""


class CapacityError(StockroomError):
    """There is no suitable room for the goods."""


class ShortageError(StockroomError):
    """More was asked for than there is.

    Attributes
    ----------
    missing : int
        By how many eaches the request was too large.
    """

    def __init__(self, sku: str, missing: int) -> None:
        super().__init__(f"{sku}: short by {missing}")
        self.missing = missing
