"""Resolve, lock and install packages of the Quay ecosystem."""

from .catalog import CachedSource, Catalog, Layered, Source
from .errors import (
    CatalogError,
    GaveUp,
    InstallError,
    IntegrityError,
    LockError,
    ParseError,
    PinwrightError,
    TransientError,
    Unsatisfiable,
    WorkspaceError,
)
from .lock import Lock, Pin
from .plan import Plan, Step, make_plan
from .release import Release
from .site import Installer, Receipt, Site
from .solver import Keep, Newest, Oldest, Policy, Resolution, resolve
from .syntax import Range, Requirement, Version
from .workspace import Workspace

__all__ = [
    "CachedSource",
    "Catalog",
    "CatalogError",
    "GaveUp",
    "InstallError",
    "Installer",
    "IntegrityError",
    "Keep",
    "Layered",
    "Lock",
    "LockError",
    "Newest",
    "Oldest",
    "ParseError",
    "Pin",
    "PinwrightError",
    "Plan",
    "Policy",
    "Range",
    "Receipt",
    "Release",
    "Requirement",
    "Resolution",
    "Site",
    "Source",
    "Step",
    "TransientError",
    "Unsatisfiable",
    "Version",
    "Workspace",
    "WorkspaceError",
    "make_plan",
    "resolve",
]
