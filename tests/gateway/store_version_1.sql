-- A store in format 1, with one episode in play. Every release must open it, so never edit it.
CREATE TABLE bugyard_migrations (version INTEGER PRIMARY KEY);
INSERT INTO bugyard_migrations VALUES (1);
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
INSERT INTO heartbeat VALUES (0);
INSERT INTO episodes VALUES ('060a24181e40000123456789', 'old', 'mend_word', '1', 'mend_word/lamp', 'train', 'easy', 'thing', 1, 'delta', 3, 5, 0.1, 0.25, 1700000000000, 1700000002000, 2, 1, 0.75, 0, 0, 'wrong');
INSERT INTO steps VALUES ('060a24181e40000123456789', 1, 1700000001000, 'first', '{"action_type":"submit","answer":"lamb","feedback":"1 slips.","reward":0.75,"reward_parts":{"letters":0.75},"score":0.75,"solved":false,"verdict":"wrong","progress":0.75,"fields":{"slips":[{"position":3}]}}', '{"observation":{"task_id":"mend_word","problem_id":"mend_word/lamp","task_version":"1","prompt":"Mend l???.","step":2,"max_steps":3,"attempts_left":2,"probes_left":5,"feedback":"1 slips.","solved":false,"score":0.75,"reward_parts":{"letters":0.75},"verdict":"wrong"},"reward":0.75,"done":false}', '"lamb"');
INSERT INTO steps VALUES ('060a24181e40000123456789', 2, 1700000002000, NULL, '{"action_type":"probe","answer":null,"feedback":"You asked why about lamb.","reward":0.0,"reward_parts":{},"score":0.0,"solved":false,"verdict":null,"progress":0.0,"fields":{}}', NULL, '"why"');
INSERT INTO starters VALUES ('mend_word/lamp', '1', '"l???"');
INSERT INTO sessions VALUES ('kept', '060a24181e40000123456789', NULL, 0, 1700000002000);
