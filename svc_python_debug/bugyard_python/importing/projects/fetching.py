"""Fetching an sdist from a package index, without running its build."""

import os
from importlib.resources import files
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.version import InvalidVersion
from pypi_simple import (
    PYPI_SIMPLE_ENDPOINT,
    DigestMismatchError,
    NoSuchProjectError,
    PyPISimple,
)

from bugyard_python.importing.projects.reading import MAX_BYTES
from bugyard_shared.errors import BadInputError, NotFoundError, TooLargeError, UnavailableError

_TIMEOUT_S = 60


def known_packages() -> dict[str, int]:
    """The pins of the published packages that are known to import well, with their limits."""
    lines = files(__package__).joinpath("known_packages.txt").read_text().splitlines()
    return {pin: int(limit) for pin, limit in (line.split() for line in lines if line[0] != "#")}


def read_pin(pin: str) -> Requirement:
    try:
        wanted = Requirement(pin)
    except InvalidRequirement:
        wanted = None
    if not wanted or [clause.operator for clause in wanted.specifier] != ["=="]:
        raise BadInputError(f"{pin!r} names no one release. Write NAME==VERSION.")
    return wanted


def fetch_sdist(pin: str, folder: Path) -> Path:
    """Download it into `folder`, from the index in PIP_INDEX_URL or else from PyPI."""
    wanted = read_pin(pin)
    try:
        with PyPISimple(os.environ.get("PIP_INDEX_URL") or PYPI_SIMPLE_ENDPOINT) as index:
            offered = index.get_project_page(wanted.name, timeout=_TIMEOUT_S).packages
            sdists = (each for each in offered if each.package_type == "sdist" and each.version)
            sdist = next((each for each in sdists if _is(each.version or "", wanted)), None)
            if sdist is None:
                raise NotFoundError(f"The index has no sdist of {pin}. Check the version.")
            if (sdist.size or 0) > MAX_BYTES:
                raise TooLargeError(f"The sdist of {pin} is over {MAX_BYTES >> 20} MiB.")
            path = folder / Path(sdist.filename).name
            index.download_package(sdist, path, verify=bool(sdist.digests), timeout=_TIMEOUT_S)
    except NoSuchProjectError as error:
        raise NotFoundError(f"The index has no package named '{wanted.name}'.") from error
    except (OSError, DigestMismatchError) as error:
        raise UnavailableError(f"Cannot fetch {pin}: {type(error).__name__}. Retry.") from error
    return path


def _is(version: str, wanted: Requirement) -> bool:
    try:
        return wanted.specifier.contains(version, prereleases=True)
    except InvalidVersion:
        return False
