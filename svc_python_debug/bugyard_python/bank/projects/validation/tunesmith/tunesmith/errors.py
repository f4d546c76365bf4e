class TuneError(ValueError):
    """A value that makes no musical sense."""


class NotationError(TuneError):
    def __init__(self, problem: str, token: int) -> None:
        super().__init__(f"{problem} at token {token}")
        self.token = token
