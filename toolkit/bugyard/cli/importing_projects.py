"""`bugyard import project`."""


def project() -> None:
    """Import a package with its tests, and inject bugs."""
