"""The store's tables, and the migrations that bring any older store up to them."""

from collections.abc import Sequence

from bugyard_gateway.store.database import Database, StoreError
from bugyard_shared.errors import BadInputError

# Times are milliseconds since 1970. Free text is JSON, because PostgreSQL's TEXT holds no NUL.
_VERSION_1 = """
    CREATE TABLE episodes (
        id TEXT PRIMARY KEY,
        label TEXT,
        task_id TEXT NOT NULL,
        task_version TEXT NOT NULL,
        problem_id TEXT NOT NULL,
        split TEXT NOT NULL,
        difficulty TEXT NOT NULL,
        category TEXT,
        hints INTEGER NOT NULL,
        reward_mode TEXT NOT NULL,
        max_steps INTEGER NOT NULL,
        max_probes INTEGER NOT NULL,
        bonus_weight DOUBLE PRECISION NOT NULL,
        baseline_progress DOUBLE PRECISION NOT NULL,
        started_ms BIGINT NOT NULL,
        updated_ms BIGINT NOT NULL,
        step_count INTEGER NOT NULL DEFAULT 0,
        attempts INTEGER NOT NULL DEFAULT 0,
        score DOUBLE PRECISION NOT NULL DEFAULT 0,
        solved INTEGER NOT NULL DEFAULT 0,
        done INTEGER NOT NULL DEFAULT 0,
        verdict TEXT
    );
    CREATE TABLE steps (
        episode TEXT NOT NULL REFERENCES episodes ON DELETE CASCADE,
        number INTEGER NOT NULL,
        taken_ms BIGINT NOT NULL,
        request_id TEXT,
        outcome_json TEXT NOT NULL,
        reply_json TEXT,
        content_json TEXT NOT NULL,
        PRIMARY KEY (episode, number)
    );
    CREATE TABLE starters (
        problem_id TEXT NOT NULL,
        task_version TEXT NOT NULL,
        starter_json TEXT NOT NULL,
        PRIMARY KEY (problem_id, task_version)
    );
    CREATE TABLE sessions (
        id TEXT PRIMARY KEY,
        episode TEXT,
        address TEXT,
        may_reset INTEGER NOT NULL,
        touched_ms BIGINT NOT NULL
    );
    CREATE INDEX sessions_by_address ON sessions (address, episode) WHERE address IS NOT NULL;
    CREATE INDEX sessions_by_age ON sessions (touched_ms);
    CREATE TABLE heartbeat (beat_ms BIGINT NOT NULL);
    INSERT INTO heartbeat VALUES (0)
"""

# An episode of format 1 has no standing, and gets one from its steps when it is next played.
_VERSION_2 = """
    ALTER TABLE episodes ADD COLUMN level INTEGER;
    ALTER TABLE episodes ADD COLUMN max_calls INTEGER;
    CREATE TABLE standings (
        episode TEXT PRIMARY KEY REFERENCES episodes ON DELETE CASCADE,
        standing_json TEXT NOT NULL
    );
    CREATE INDEX episodes_by_label ON episodes (label, id) WHERE label IS NOT NULL;
    CREATE INDEX steps_by_request ON steps (episode, request_id) WHERE request_id IS NOT NULL
"""

MIGRATIONS = (_VERSION_1, _VERSION_2)
"""Version N is the first N scripts. Add to the end; never edit one that has been released."""


async def migrate(database: Database, migrations: Sequence[str] = MIGRATIONS) -> None:
    """Apply each missing migration whole and once, even if several gateways start together."""
    current = await _version(database)
    if current > len(migrations):
        raise BadInputError(
            f"The episode store has format {current}, and this Bugyard reads up to "
            f"{len(migrations)}. Upgrade Bugyard, or use another store."
        )
    claim = "INSERT INTO bugyard_migrations VALUES (:version) ON CONFLICT DO NOTHING"
    for version, script in enumerate(migrations[current:], current + 1):
        await database.write([(claim, {"version": version}), *((s, {}) for s in script.split(";"))])


async def _version(database: Database) -> int:
    create = "CREATE TABLE IF NOT EXISTS bugyard_migrations (version INTEGER PRIMARY KEY)"
    try:
        await database.write([(create, {})])
    except StoreError:
        # In PostgreSQL, the later of two gateways that create it at the same moment fails.
        await database.write([(create, {})])
    rows = await database.read("SELECT MAX(version) AS version FROM bugyard_migrations")
    return rows[0]["version"] or 0
