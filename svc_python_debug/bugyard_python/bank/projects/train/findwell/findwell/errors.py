"""The errors of the package. All share one base, so that a caller can catch them together."""


class FindwellError(Exception):
    """The base of every error that is about documents, queries or saved folders."""


class SchemaError(FindwellError):
    """A field is unknown, or is used in a way that its kind does not allow."""


class DuplicateKeyError(FindwellError):
    """A document was added under a key that is taken."""


class MissingKeyError(FindwellError):
    """No document has the key."""


class QueryError(FindwellError):
    """The text of a query cannot be understood."""


class StorageError(FindwellError):
    """A folder does not hold a usable index."""
