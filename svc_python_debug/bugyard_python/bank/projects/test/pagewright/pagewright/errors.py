class LayoutError(Exception):
    pass


class MarkupError(LayoutError):
    pass


class RefError(LayoutError):
    pass


class FitError(LayoutError):
    pass


class UnstableError(LayoutError):
    pass


def need(ok: bool, what: str) -> None:
    if not ok:
        raise ValueError(f"bad {what}")
