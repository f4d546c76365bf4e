from collections.abc import Sequence
from itertools import combinations

from .client import Client
from .config import Config
from .errors import AddressError, ConfigError
from .network import Network
from .node import Node
from .ring import Ring


class Cluster:
    def __init__(self, names: Sequence[str], config: Config | None = None, seed: int = 0) -> None:
        self.config = config or Config()
        if len(names) < self.config.n:
            raise ConfigError(f"need at least {self.config.n} nodes")
        self.network = Network(seed)
        self.ring = Ring(self.config.n, self.config.tokens)
        self._nodes: dict[str, Node] = {}
        for name in names:
            self.join(name)

    def node(self, name: str) -> Node:
        if name not in self._nodes:
            raise AddressError(f"unknown node {name}")
        return self._nodes[name]

    def client(self, name: str, via: Sequence[str] = ()) -> Client:
        route = [self.node(each).name for each in via]
        return Client(name, self.config, self.network, self.ring, route)

    def join(self, name: str) -> Node:
        # The node claims its address first, so a name clash leaves the ring untouched.
        newcomer = Node(name, self.config, self.network, self.ring)
        self.ring.add(name)
        for node in self._nodes.values():
            node.stream_to(name)
        self._nodes[name] = newcomer
        return newcomer

    def sync(self) -> None:
        for first, second in combinations(self._nodes, 2):
            self._nodes[first].sync_with(second)

    def divergent(self) -> list[str]:
        # An outside view for operators: it reads the disks, reachable or not.
        keys = {key for node in self._nodes.values() for key in node.stored_keys()}
        return [key for key in sorted(keys) if not self._agreed(key)]

    def _agreed(self, key: str) -> bool:
        return len({self._nodes[home].versions(key) for home in self.ring.homes(key)}) == 1
