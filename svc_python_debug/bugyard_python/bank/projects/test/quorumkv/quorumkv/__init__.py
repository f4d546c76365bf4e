"""A replicated key-value store on a simulated network."""

from .client import Call, Client
from .cluster import Cluster
from .config import Conditions, Config
from .errors import AddressError, ConfigError, QuorumError, RequestTimeout, StoreError
from .health import Stats
from .network import Network, Traffic
from .node import Node
from .storage import Hint
from .versions import Reading, Vector, Version, reconcile

__all__ = [
    "AddressError",
    "Call",
    "Client",
    "Cluster",
    "Conditions",
    "Config",
    "ConfigError",
    "Hint",
    "Network",
    "Node",
    "QuorumError",
    "Reading",
    "RequestTimeout",
    "Stats",
    "StoreError",
    "Traffic",
    "Vector",
    "Version",
    "reconcile",
]
