-- answers: worked out from the statements
CREATE USER ann, bob;
-- @connection ann ann
INSERT INTO bourse.dashboards (name, tiles) VALUES ('Mine', '[{"title": "One", "sql": "SELECT 1"}]');
REPLACE INTO bourse.dashboards (name, shared, tiles) VALUES ('Desk', TRUE, JSON_ARRAY(JSON_OBJECT('sql', 'SELECT 2')));
INSERT INTO bourse.dashboards (name) VALUES ('desk');
-- error: 1062
INSERT INTO bourse.dashboards (name, tiles) VALUES ('Bad', '[{"sql": "SELECT 1"}, {"sql": "DROP TABLE t"}]');
-- error: 1792 Tile 2
UPDATE bourse.dashboards SET tiles = '[{"sql": "SELECT 1 INTO @a"}]';
-- error: 1792
UPDATE bourse.dashboards SET tiles = '{"sql": "SELECT 1"}';
-- error: 1210 array
UPDATE bourse.dashboards SET owner = 'bob@%';
-- error: 1142
-- @connection bob bob
SELECT owner, name, tiles->>'$[0].sql' AS q FROM bourse.dashboards;
-- | owner | name | q        |
-- | ann@% | Desk | SELECT 2 |
INSERT INTO bourse.dashboards (name) VALUES ('Desk'), ('Other');
INSERT INTO bourse.dashboards (name) VALUES ('Desk') ON DUPLICATE KEY UPDATE database_name = 'x';
-- affected: 2
REPLACE INTO bourse.dashboards (owner, name) VALUES ('ann@%', 'Desk');
-- error: 1142
INSERT INTO bourse.dashboards (owner, name) VALUES ('ann@%', 'Mine') ON DUPLICATE KEY UPDATE owner = 'bob@%';
-- error: 1142
UPDATE bourse.dashboards SET shared = FALSE WHERE owner = 'ann@%';
-- affected: 0
DELETE FROM bourse.dashboards WHERE name = 'Desk';
-- affected: 1
TRUNCATE bourse.dashboards;
-- error: 1044
-- @restart
SELECT owner, name, shared FROM bourse.dashboards;
-- | owner | name  | shared |
-- | ann@% | Mine  | 0      |
-- | ann@% | Desk  | 1      |
-- | bob@% | Other | 0      |
RENAME USER ann TO anne;
DROP USER bob;
SELECT owner, name FROM bourse.dashboards;
-- | owner  | name |
-- | anne@% | Mine |
-- | anne@% | Desk |
