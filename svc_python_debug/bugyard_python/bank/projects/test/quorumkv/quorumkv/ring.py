import hashlib
from bisect import bisect_left, insort


def position(text: str) -> str:
    # Digests have one length, so comparing them as text compares them as numbers.
    return hashlib.sha256(text.encode()).hexdigest()


class Ring:
    def __init__(self, replicas: int, tokens: int) -> None:
        self._replicas = replicas
        self._tokens = tokens
        self._points: list[tuple[str, str]] = []
        # Every request asks for its key's walk several times over.
        self._walks: dict[str, list[str]] = {}

    def add(self, node: str) -> None:
        for index in range(self._tokens):
            insort(self._points, (position(f"{node}#{index}"), node))
        self._walks.clear()

    def walk(self, key: str) -> list[str]:
        if key not in self._walks:
            start = bisect_left(self._points, (position(key),))
            clockwise = self._points[start:] + self._points[:start]
            # A node owns several points, and only its first one counts.
            self._walks[key] = list(dict.fromkeys(node for _, node in clockwise))
        return list(self._walks[key])

    def homes(self, key: str) -> list[str]:
        return self.walk(key)[: self._replicas]

    def spares(self, key: str) -> list[str]:
        return self.walk(key)[self._replicas :]
