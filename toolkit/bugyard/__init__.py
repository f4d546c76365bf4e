"""Bugyard for its users: command line, client, evaluation and trainer adapters."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bugyard.client import BugyardAction, BugyardEnv, BugyardObservation, BugyardState
    from bugyard.private_server import local
    from bugyard.training.conversation import play
    from bugyard.training.curriculum import Curriculum

__all__ = [
    "BugyardAction",
    "BugyardEnv",
    "BugyardObservation",
    "BugyardState",
    "Curriculum",
    "local",
    "play",
]

# Loaded on first use, so that the command line and the servers start at once.
_HOMES = dict.fromkeys(__all__, "bugyard.client") | {
    "Curriculum": "bugyard.training.curriculum",
    "local": "bugyard.private_server",
    "play": "bugyard.training.conversation",
}
_ADAPTERS = ("trl", "verifiers", "verl")


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("bugyard")
    if name in _ADAPTERS:
        return import_module(f"bugyard.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'bugyard' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
