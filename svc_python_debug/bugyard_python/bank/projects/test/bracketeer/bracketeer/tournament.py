"""The commands, which check the projections and append events, and the queries."""

from collections.abc import Sequence
from copy import deepcopy

from .errors import ConflictError, InvalidError, NotFoundError, PairingError, PhaseError
from .events import Event
from .journal import Journal, Listener, decode, encode
from .knockout import Knockout, Match
from .pairing import Pairer
from .ratings import Change, Ratings
from .results import Game, Results
from .roster import Player, Roster, tidy
from .rules import DECISIVE, FORFEITS, PLAYED, Rules, check_rules, outcomes
from .standings import Row, Standings
from .swiss import Entry, Round, Swiss

MIN_RATING = 100
MAX_RATING = 3000


class Tournament:
    """One tournament: Swiss rounds, then optionally a knockout."""

    def __init__(
        self,
        *,
        rounds: int = 3,
        capacity: int = 16,
        win: int = 2,
        draw: int = 1,
        k: int = 32,
        tiebreaks: Sequence[str] = ("buchholz", "sonneborn"),
    ) -> None:
        self._rules: Rules = {
            "rounds": rounds,
            "capacity": capacity,
            "win": win,
            "draw": draw,
            "k": k,
            "tiebreaks": list(tiebreaks),
        }
        check_rules(self._rules)
        results = Results()
        self._roster = Roster()
        self._swiss = Swiss(results)
        self._knockout = Knockout(results)
        self._standings = Standings(self._roster, self._swiss, self._rules)
        self._ratings = Ratings(self._roster, self.games, k)
        self._journal = Journal(
            [results, self._roster, self._swiss, self._knockout, self._standings, self._ratings]
        )
        self._journal.append({"type": "created", "rules": self._rules})

    @classmethod
    def replay(cls, events: Sequence[Event]) -> "Tournament":
        """Rebuild a tournament from its events."""
        if not events or events[0]["type"] != "created":
            raise InvalidError("a log starts with a created event")
        tournament = cls(**events[0]["rules"])
        for event in events[1:]:
            tournament._journal.append(deepcopy(event))
        return tournament

    @classmethod
    def loads(cls, text: str) -> "Tournament":
        """Rebuild a tournament from the text that dumps gave."""
        return cls.replay(decode(text))

    def dumps(self) -> str:
        """Write the log as JSON lines."""
        return encode(self.events())

    @property
    def version(self) -> int:
        """The number of events so far."""
        return len(self._journal)

    def events(self, after: int = 0) -> list[Event]:
        """List the events that came after a version."""
        return self._journal.read(after)

    def at(self, version: int) -> "Tournament":
        """Make an independent tournament as this one was at a version."""
        self._journal.check_version(version, 1)
        return self.replay(self.events()[:version])

    def subscribe(self, listener: Listener) -> None:
        """Have every future event passed to a listener, with its version."""
        self._journal.subscribe(listener)

    def register(self, name: str, rating: int = 1500) -> Player:
        """Enter a player, who gets a place if one is free."""
        self._require_open()
        name = tidy(name)
        if not name:
            raise InvalidError("a player needs a name")
        if not MIN_RATING <= rating <= MAX_RATING:
            raise InvalidError(f"rating {rating} is out of range")
        if self._roster.find(name):
            raise ConflictError(f"{name} is already registered")
        self._journal.append({"type": "registered", "player": name, "rating": rating})
        self._follow_up()
        return self.player(name)

    def withdraw(self, name: str) -> None:
        """Take a player out of the tournament or off the waiting list."""
        player = self._roster.get(name)
        if player["status"] == "withdrawn":
            raise ConflictError(f"{name} has already withdrawn")
        self._journal.append({"type": "withdrawn", "player": player["name"]})
        self._follow_up()

    def reinstate(self, name: str) -> None:
        """Let a withdrawn player queue for a place again."""
        self._require_open()
        player = self._roster.get(name)
        if player["status"] != "withdrawn":
            raise ConflictError(f"{name} has not withdrawn")
        self._journal.append({"type": "reinstated", "player": player["name"]})
        self._follow_up()

    def excuse(self, name: str) -> None:
        """Let a player miss the next Swiss round for the points of a draw."""
        self._require_round_to_come()
        player = self._roster.get(name)
        if player["status"] != "active":
            raise ConflictError(f"{name} is not active")
        if player["name"] not in self._swiss.requests:
            self._journal.append({"type": "excused", "player": player["name"]})

    def pair_round(self) -> Round:
        """Publish the next Swiss round."""
        self._require_round_to_come()
        self._require_results()
        active = self._roster.active()
        excused = [name for name in active if name in self._swiss.requests]
        cards = self._swiss.cards([name for name in active if name not in excused])
        pairs, bye = Pairer(cards, self._rules, self._swiss.count + 1).pair()
        self._journal.append({"type": "paired", "pairs": pairs, "bye": bye, "excused": excused})
        return self.rounds()[-1]

    def unpair_round(self) -> None:
        """Take back the latest Swiss round before any of it is decided."""
        if self.phase != "swiss":
            raise PhaseError("there is no round to take back")
        if any(game["result"] for game in self.rounds()[-1]["games"]):
            raise ConflictError("the round already has results")
        self._journal.append({"type": "unpaired"})
        self._follow_up()

    def start_knockout(self, size: int) -> None:
        """Put the best active players of the table into a bracket."""
        if self._knockout.seeds or self._swiss.count < self._rules["rounds"]:
            raise PhaseError("the knockout cannot start now")
        self._require_results()
        if size < 2:
            raise InvalidError("a knockout needs at least 2 players")
        field = [row["player"] for row in self._standings.table() if row["status"] == "active"]
        if len(field) < size:
            raise PairingError("not enough players")
        self._journal.append({"type": "knockout", "seeds": field[:size]})

    def report(self, game_id: str, result: str) -> None:
        """Record the result of a game."""
        known = self._checked(game_id, result)
        if known is None:
            self._journal.append({"type": "reported", "game": game_id, "result": result})
            self._follow_up()
        elif known != result:
            raise ConflictError(f"{game_id} already has a result")

    def correct(self, game_id: str, result: str, reason: str) -> list[str]:
        """Replace a result, and return the games that this voids."""
        known = self._checked(game_id, result)
        if not reason.strip():
            raise InvalidError("a correction needs a reason")
        if known is None or known == result:
            raise ConflictError(f"nothing to correct in {game_id}")
        voided = [] if outcomes(known) == outcomes(result) else self._knockout.built_on(game_id)
        for later in voided:
            self._journal.append({"type": "voided", "game": later})
        self._journal.append(
            {"type": "corrected", "game": game_id, "result": result, "reason": reason}
        )
        self._follow_up()
        return voided

    @property
    def phase(self) -> str:
        """How far the tournament has come."""
        if self._knockout.seeds:
            return "knockout" if self.pending() else "finished"
        return "swiss" if self._swiss.count else "registration"

    def player(self, name: str) -> Player:
        """Describe one player."""
        return self._roster.get(name).copy()

    def waiting_list(self) -> list[str]:
        """List the players without a place, next to be admitted first."""
        return list(self._roster.queue)

    def rounds(self) -> list[Round]:
        """List the Swiss rounds."""
        return self._swiss.rounds()

    def games(self) -> list[Game]:
        """List every game whose players are known, in schedule order."""
        return self._swiss.games() + self._knockout.games()

    def game(self, game_id: str) -> Game:
        """Describe one game."""
        for game in self.games():
            if game["id"] == game_id:
                return game
        raise NotFoundError(f"no game {game_id}")

    def pending(self) -> list[Game]:
        """List the games that wait for a result."""
        return [game for game in self.games() if game["result"] is None]

    def card(self, name: str) -> list[Entry]:
        """List what a player got out of each Swiss round."""
        name = self._roster.get(name)["name"]
        return self._swiss.cards([name])[name]

    def standings(self) -> list[Row]:
        """Return the Swiss table."""
        return deepcopy(self._standings.table())

    def bracket(self) -> list[list[Match]]:
        """Return the stages of the knockout."""
        return self._knockout.bracket()

    def placings(self) -> dict[str, int]:
        """Return the knockout places that are settled."""
        return self._knockout.placings()

    def rating(self, name: str) -> int:
        """Return a player's current rating."""
        return self._ratings.current(self._roster.get(name)["name"])

    def rating_history(self, name: str) -> list[Change]:
        """List the changes to a player's rating."""
        return deepcopy(self._ratings.history(self._roster.get(name)["name"]))

    def _is_open(self) -> bool:
        """Tell whether a newcomer could still get a game."""
        return self.phase == "registration" or self._swiss.count < self._rules["rounds"]

    def _require_open(self) -> None:
        """Refuse entries that come too late."""
        if not self._is_open():
            raise PhaseError("entries are closed")

    def _require_round_to_come(self) -> None:
        """Refuse to look beyond the last Swiss round."""
        if self._swiss.count == self._rules["rounds"]:
            raise PhaseError("there are no more rounds")

    def _require_results(self) -> None:
        """Refuse to move on while games are open."""
        if self.pending():
            raise PhaseError("results are missing")

    def _checked(self, game_id: str, result: str) -> str | None:
        """Make sure that a game can end this way, and return its present result."""
        game = self.game(game_id)
        if result not in (DECISIVE if game_id.startswith("K") else PLAYED + FORFEITS):
            raise InvalidError(f"{game_id} cannot end {result}")
        return game["result"]

    def _follow_up(self) -> None:
        """Append the events that the last one makes necessary."""
        while forfeit := self._next_forfeit():
            self._journal.append(forfeit)
        while self._roster.queue and self._is_open() and self._has_room():
            self._journal.append({"type": "admitted", "player": self._roster.queue[0]})

    def _has_room(self) -> bool:
        """Tell whether a place is free."""
        return len(self._roster.active()) < self._rules["capacity"]

    def _next_forfeit(self) -> Event | None:
        """Decide the first open game that lacks one of its players."""
        for game in self.pending():
            if not self._roster.is_active(game["second"]):
                return {"type": "reported", "game": game["id"], "result": "+-"}
            if not self._roster.is_active(game["first"]):
                return {"type": "reported", "game": game["id"], "result": "-+"}
        return None
