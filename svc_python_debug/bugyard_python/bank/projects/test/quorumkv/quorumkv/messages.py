from dataclasses import dataclass

from .versions import Siblings, Vector, Version

# Between a client and the coordinator that it picked. Answers echo the ticket, so the
# client can tell which attempt of which call they belong to.


@dataclass(frozen=True)
class Ticket:
    call: int
    attempt: int


@dataclass(frozen=True)
class Get:
    ticket: Ticket
    key: str
    quorum: int


@dataclass(frozen=True)
class Put:
    ticket: Ticket
    key: str
    version: Version
    quorum: int


@dataclass(frozen=True)
class Done:
    ticket: Ticket
    versions: Siblings


@dataclass(frozen=True)
class Refused:
    ticket: Ticket
    got: int
    needed: int


# Between a coordinator and replicas. `op` is the coordinator's own operation number.


@dataclass(frozen=True)
class Fetch:
    op: int
    key: str


@dataclass(frozen=True)
class Fetched:
    op: int
    versions: Siblings


@dataclass(frozen=True)
class Store:
    op: int
    key: str
    version: Version
    # The replica that this copy is meant for. Any other receiver is a stand-in.
    home: str


@dataclass(frozen=True)
class Stored:
    op: int
    home: str


# Background traffic between nodes.


@dataclass(frozen=True)
class Repair:
    key: str
    versions: Siblings


@dataclass(frozen=True)
class Handoff:
    key: str
    version: Version


@dataclass(frozen=True)
class HandedOff:
    key: str
    version: Version


@dataclass(frozen=True)
class Digest:
    vectors: dict[str, list[Vector]]
    opening: bool


# Timers, which an endpoint addresses to itself.


@dataclass(frozen=True)
class Deadline:
    op: int


@dataclass(frozen=True)
class HandoffDue:
    pass


@dataclass(frozen=True)
class AttemptExpired:
    ticket: Ticket


@dataclass(frozen=True)
class RetryDue:
    ticket: Ticket
