"""Plain-text views for the notice board."""

from .swiss import Entry
from .tournament import Tournament


def _cell(entry: Entry, lines: dict[str, int]) -> str:
    """Abbreviate one entry of a card."""
    if entry["kind"] == "bye":
        return "bye"
    if entry["kind"] == "excused":
        return "exc"
    opponent = lines[entry["opponent"]]
    if entry["kind"] == "forfeit":
        return f"+{opponent}" if entry["outcome"] == "win" else f"-{opponent}"
    return f"{entry['outcome'][0].upper()}{opponent}"


def crosstable(tournament: Tournament) -> list[str]:
    """Lay the table out with one column for each Swiss round."""
    rows = tournament.standings()
    lines = {row["player"]: line for line, row in enumerate(rows, 1)}
    numbers = [published["number"] for published in tournament.rounds()]
    grid = []
    for row in rows:
        name = row["player"]
        cells = {entry["round"]: _cell(entry, lines) for entry in tournament.card(name)}
        label = name if row["status"] == "active" else f"({name})"
        results = [cells.get(number, ".") for number in numbers]
        grid.append([str(lines[name]), label, *results, str(row["points"])])
    return [
        " ".join(
            cell.ljust(max(len(other[column]) for other in grid))
            for column, cell in enumerate(line)
        ).rstrip()
        for line in grid
    ]


def audit(tournament: Tournament, game_id: str) -> list[str]:
    """Tell the story of one game's result."""
    story = []
    for version, event in enumerate(tournament.events(), 1):
        if event.get("game") != game_id:
            continue
        if event["type"] == "reported":
            story.append(f"{version}: reported {event['result']}")
        elif event["type"] == "corrected":
            story.append(f"{version}: corrected to {event['result']} ({event['reason']})")
        else:
            story.append(f"{version}: voided")
    return story
