"""The ways in which a command can be refused."""


class TournamentError(Exception):
    """Base class of every refusal."""


class InvalidError(TournamentError):
    """An argument is not acceptable in any state."""


class NotFoundError(TournamentError):
    """There is no such player or game."""


class ConflictError(TournamentError):
    """The command contradicts what is recorded about a player or game."""


class PhaseError(TournamentError):
    """The command comes too early or too late."""


class PairingError(TournamentError):
    """The players at hand cannot be paired."""
