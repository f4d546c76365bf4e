"""What the quirks of incremental loads share: an inbox of rows that are not yet in the feed."""

from bugyard_sql.authoring.pipelines.records import Tables
from bugyard_sql.authoring.pipelines.sketch import Sketch, Step

INBOX = "inbox|landing|incoming"


def hold_back_latest(tables: Tables) -> None:
    """Move the newest tenth of the feed to the inbox, apart from rows that are in both."""
    times = sorted(row["at"] for row in tables["feed"])
    cutoff, waiting = times[len(times) * 9 // 10], {row["id"] for row in tables["inbox"]}
    rows, tables["feed"] = tables["feed"], []
    for row in rows:
        tables["inbox" if row["at"] > cutoff and row["id"] not in waiting else "feed"].append(row)


def load_inbox(sketch: Sketch, where: str) -> None:
    sql = f"INSERT INTO {{feed}}\nSELECT *\nFROM {{inbox}}{where}"
    sketch.loads.insert(0, Step("load_{inbox}", sql))
