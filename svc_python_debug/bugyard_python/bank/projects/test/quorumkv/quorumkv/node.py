from .config import Config
from .coordinator import Coordinator
from .handoff import Courier
from .health import Stats
from .messages import (
    Deadline,
    Digest,
    Fetch,
    Fetched,
    Get,
    HandedOff,
    Handoff,
    HandoffDue,
    Put,
    Repair,
    Store,
    Stored,
)
from .network import Network
from .ring import Ring
from .storage import Hint, Table
from .versions import Siblings, Vector, unseen


class Node:
    def __init__(self, name: str, config: Config, network: Network, ring: Ring) -> None:
        self.name = name
        self.stats = Stats()
        self._network = network
        self._ring = ring
        self._table = Table()
        self._courier = Courier(name, config, network, self.stats)
        self._coordinator = Coordinator(name, config, network, ring, self._courier, self.stats)
        network.attach(name, self._receive)

    def stored_keys(self) -> list[str]:
        return list(self._table)

    def versions(self, key: str) -> Siblings:
        return self._table.read(key)

    def hints(self) -> list[Hint]:
        return list(self._courier.box)

    def suspects(self) -> list[str]:
        return self._coordinator.detector.suspects(self._network.now)

    def crash(self, wipe: bool = False) -> None:
        self._network.take_down(self.name)
        self._coordinator.forget()
        # The table and the hints are on disk, so only a wipe loses them.
        if wipe:
            self._table.clear()
            self._courier.box.clear()

    def restart(self) -> None:
        if not self._network.is_up(self.name):
            self._network.bring_up(self.name)
            self._courier.resume()

    def sync_with(self, peer: str) -> None:
        self._send(peer, Digest(self._summary(), opening=True))

    def stream_to(self, peer: str) -> None:
        self._push(peer, {})

    def _receive(self, source: str, message: object) -> None:
        self._coordinator.detector.heard(source)
        match message:
            # As a coordinator.
            case Get():
                self._coordinator.start_read(source, message)
            case Put():
                self._coordinator.start_write(source, message)
            case Fetched(op, versions):
                self._coordinator.on_fetched(op, source, versions)
            case Stored(op, home):
                self._coordinator.on_stored(op, source, home)
            case Deadline(op):
                self._coordinator.on_deadline(op)

            # As a replica.
            case Fetch(op, key):
                self._send(source, Fetched(op, self._table.read(key)))
            case Store(op, key, version, home) if home == self.name:
                self._table.absorb(key, (version,))
                self._send(source, Stored(op, home))
            case Repair(key, versions):
                if self._table.absorb(key, versions):
                    self.stats.repairs_applied += 1
            case Handoff(key, version):
                self._table.absorb(key, (version,))
                self._send(source, HandedOff(key, version))
            case Digest(vectors, opening):
                self._push(source, vectors)
                if opening:
                    self._send(source, Digest(self._summary(), opening=False))

            # As a stand-in. Staying silent is how a full box declines.
            case Store(op, key, version, home):
                if self._courier.keep(Hint(home, key, version)):
                    self._send(source, Stored(op, home))
            case HandoffDue():
                self._courier.make_round()
            case HandedOff(key, version):
                self._courier.confirm(Hint(source, key, version))

    def _summary(self) -> dict[str, list[Vector]]:
        return {key: [version.vector for version in self.versions(key)] for key in self._table}

    def _push(self, peer: str, known: dict[str, list[Vector]]) -> None:
        for key in self._table:
            missing = unseen(self.versions(key), known.get(key, []))
            if missing and peer in self._ring.homes(key):
                self._send(peer, Repair(key, missing))

    def _send(self, target: str, message: object) -> None:
        self._network.send(self.name, target, message)
