"""What an import has found out so far, so that one which was stopped carries on from there."""

import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from bugyard_shared.errors import BadInputError
from bugyard_shared.seeding import stable_hash


class Journal:
    """An import asks the same questions in the same order each time, so it replays the answers."""

    def __init__(self, path: Path | None, subject: object) -> None:
        self._path, self._subject = path, stable_hash(subject)
        self._answers: dict[int, Any] = {}
        if path and path.exists():
            for line in path.read_bytes().splitlines():
                with suppress(ValueError):  # The line that was being written when it stopped.
                    key, answer = json.loads(line)
                    self._answers[key] = answer
        self.replayed = 0

    async def recall(self, question: object, ask: Callable[[], Awaitable[Any]]) -> Any:
        """The answer as JSON gives it back."""
        if (key := stable_hash(self._subject, question)) in self._answers:
            self.replayed += 1
            return self._answers[key]
        line = json.dumps([key, await ask()])
        if self._path:
            self._append(self._path, line)
        return json.loads(line)[1]

    @staticmethod
    def _append(path: Path, line: str) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("a", encoding="utf-8") as file:
                file.write(f"\n{line}")
        except OSError as error:
            raise BadInputError(f"Cannot write to {path.parent}: {error.strerror}.") from error
