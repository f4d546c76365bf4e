from .config import Config
from .health import Stats
from .messages import Handoff, HandoffDue
from .network import Network
from .storage import Hint, HintBox


class Courier:
    """Keeps writes for unreachable replicas and offers them until they are taken."""

    def __init__(self, name: str, config: Config, network: Network, stats: Stats) -> None:
        self.box = HintBox(config.hint_capacity, config.hint_ttl)
        self._name = name
        self._interval = config.handoff_interval
        self._network = network
        self._stats = stats
        self._armed = False

    def keep(self, hint: Hint) -> bool:
        kept = self.box.add(hint, self._network.now)
        self._arm()
        return kept

    def make_round(self) -> None:
        self._stats.hints_expired += self.box.expire(self._network.now)
        # Hints stay in the box until confirmed: the offer itself may get lost.
        for hint in self.box:
            self._network.send(self._name, hint.home, Handoff(hint.key, hint.version))
        self.resume()

    def confirm(self, hint: Hint) -> None:
        if self.box.remove(hint):
            self._stats.hints_delivered += 1

    def resume(self) -> None:
        self._armed = False
        self._arm()

    def _arm(self) -> None:
        # An idle courier sets no timer, which lets the network come to rest.
        if self.box and not self._armed:
            self._armed = True
            self._network.set_timer(self._name, self._interval, HandoffDue())
