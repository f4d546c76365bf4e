"""Finding one release for every package that is needed."""

from .policy import Keep, Newest, Oldest, Policy
from .search import Resolution, resolve

__all__ = ["Keep", "Newest", "Oldest", "Policy", "Resolution", "resolve"]
