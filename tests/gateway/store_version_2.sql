-- What format 2 adds to a store of format 1, with a workspace episode in play. Never edit it.
INSERT INTO bugyard_migrations VALUES (2);
ALTER TABLE episodes ADD COLUMN level INTEGER;
ALTER TABLE episodes ADD COLUMN max_calls INTEGER;
CREATE TABLE standings (
    episode TEXT PRIMARY KEY REFERENCES episodes ON DELETE CASCADE,
    standing_json TEXT NOT NULL
);
CREATE INDEX episodes_by_label ON episodes (label, id) WHERE label IS NOT NULL;
CREATE INDEX steps_by_request ON steps (episode, request_id) WHERE request_id IS NOT NULL;
INSERT INTO "episodes" VALUES('06637bb40c2c90d8bfcc26f2','old','pantry','TASK_VERSION','pantry/3b90e18e0c','train','easy',NULL,1,'shaped',1,5,0.0,0.0,1798232813087,1798232813108,1,0,0.0,0,0,NULL,1,5);
INSERT INTO "sessions" VALUES('working','06637bb40c2c90d8bfcc26f2',NULL,0,1798232813108);
INSERT INTO "standings" VALUES('06637bb40c2c90d8bfcc26f2','{"attempts":0,"probes":0,"calls":1,"score":0.0,"progress":0.0,"solved":false,"answer":null,"fields":{},"workspace":"{\"changes\":{\"pantry/amounts.py\":[[624,663,\"    return -(-amount * wanted // servings)\\n\"]]},\"outputs\":[[\"edit(path=\\\"pantry/amounts.py\\\", old=\\\"amount * wanted // servings\\\", new=\\\"-(-amount * wanted // servings)\\\")\",\"Edited pantry/amounts.py:\\n  22|\\n  23|def scale(amount: int, servings: int, wanted: int) -> int:\\n  24|    \\\"\\\"\\\"Rounded up, so that nobody goes hungry.\\\"\\\"\\\"\\n  25|    return -(-amount * wanted // servings)\"]]}"}');
INSERT INTO "starters" VALUES('pantry/3b90e18e0c','TASK_VERSION','""');
INSERT INTO "steps" VALUES('06637bb40c2c90d8bfcc26f2',1,1798232813108,NULL,'{"action_type":"tool","answer":null,"feedback":"Edited pantry/amounts.py:\n  22|\n  23|def scale(amount: int, servings: int, wanted: int) -> int:\n  24|    \"\"\"Rounded up, so that nobody goes hungry.\"\"\"\n  25|    return -(-amount * wanted // servings)","reward":0.0,"reward_parts":{},"score":0.0,"solved":false,"verdict":null,"progress":0.0,"fields":{},"tool":"edit"}',NULL,'"{\"name\": \"edit\", \"arguments\": {\"path\": \"pantry/amounts.py\", \"old\": \"amount * wanted // servings\", \"new\": \"-(-amount * wanted // servings)\"}}"');
