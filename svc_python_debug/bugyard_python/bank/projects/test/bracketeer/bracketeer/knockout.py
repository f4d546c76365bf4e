"""The projection of the single-elimination bracket."""

from typing import TypedDict

from .events import Event
from .results import Game, Results
from .rules import outcomes


class Match(TypedDict):
    """One position in the bracket, whose players may not be known yet."""

    id: str
    first: str | None
    second: str | None
    result: str | None
    winner: str | None


def layout(count: int) -> list[int]:
    """Order the seed numbers of the smallest full bracket that holds count players."""
    lines = [1]
    while len(lines) < count:
        total = 2 * len(lines) + 1
        lines = [seed for top in lines for seed in (top, total - top)]
    return lines


class Knockout:
    """The qualifiers, from whom the bracket follows given the results."""

    def __init__(self, results: Results) -> None:
        self._results = results
        self.seeds: list[str] = []

    def apply(self, event: Event) -> None:
        """Note the qualifiers."""
        if event["type"] == "knockout":
            self.seeds = event["seeds"]

    def bracket(self) -> list[list[Match]]:
        """Build the stages from the opening one to the final."""
        by_seed = dict(enumerate(self.seeds, 1))
        field = [by_seed.get(seed) for seed in layout(len(self.seeds))]
        stages: list[list[Match]] = []
        while len(field) > 1:
            stage = [
                self._match(len(stages) + 1, slot + 1, field[2 * slot], field[2 * slot + 1])
                for slot in range(len(field) // 2)
            ]
            stages.append(stage)
            field = [match["winner"] for match in stage]
        return stages

    def _match(self, stage: int, slot: int, first: str | None, second: str | None) -> Match:
        """Settle one position as far as the results allow."""
        match_id = f"K{stage}.{slot}"
        result = winner = None
        if first is not None and second is not None:
            result = self._results.game(match_id, first, second)["result"]
            if result is not None:
                winner = first if outcomes(result)[0] == "win" else second
        elif stage == 1:
            winner = first
        return {
            "id": match_id,
            "first": first,
            "second": second,
            "result": result,
            "winner": winner,
        }

    def games(self) -> list[Game]:
        """List the matches that have both their players."""
        return [
            self._results.game(match["id"], match["first"], match["second"])
            for stage in self.bracket()
            for match in stage
            if match["first"] is not None and match["second"] is not None
        ]

    def built_on(self, game_id: str) -> list[str]:
        """List the decided matches further along from a game, latest first."""
        found: list[str] = []
        slot = None
        for stage in self.bracket():
            ids = [match["id"] for match in stage]
            if slot is not None:
                slot //= 2
                if stage[slot]["result"] is not None:
                    found.insert(0, ids[slot])
            elif game_id in ids:
                slot = ids.index(game_id)
        return found

    def placings(self) -> dict[str, int]:
        """Give a place to everybody whose run has ended."""
        places = {}
        for stage in self.bracket():
            for match in stage:
                for name in (match["first"], match["second"]):
                    if name is None or match["winner"] is None:
                        continue
                    if name != match["winner"]:
                        places[name] = len(stage) + 1
                    elif len(stage) == 1:
                        places[name] = 1
        return places
