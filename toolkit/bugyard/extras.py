"""Optional dependencies."""

from importlib.util import find_spec

from bugyard_shared.errors import BugyardError


class MissingExtraError(BugyardError, ImportError):
    """A feature needs a package that the core install leaves out."""


def require_extra(extra: str, module: str) -> None:
    """Raise an error that names the install command, unless `module` can be imported."""
    if find_spec(module) is None:
        raise MissingExtraError(
            f"This needs the '{extra}' extra. In a Bugyard checkout, run: pip install '.[{extra}]'"
        )
