-- answers: worked out from the rows above
CREATE TABLE ticks (id INT PRIMARY KEY, ticker VARCHAR(8), price DECIMAL(8,2), note TEXT);
INSERT INTO ticks VALUES (1, 'IBM', 100, NULL), (2, 'IBM', 50, NULL);
CREATE ALERT spikes AS SELECT ticker, price FROM ticks WHERE price > 99;
CREATE ALERT later WITH (snapshot = false) AS SELECT id FROM ticks WHERE price > 99;
CREATE ALERT busy AS SELECT ticker FROM ticks GROUP BY ticker HAVING COUNT(*) >= 3;
CREATE MATERIALIZED VIEW tally AS SELECT COUNT(*) AS n FROM spikes;
CREATE ALERT storm AS SELECT 'many' AS what FROM tally WHERE n >= 3;
CREATE ALERT spikes AS SELECT 1 FROM ticks;
-- error: 1050
CREATE ALERT IF NOT EXISTS spikes AS SELECT 1 FROM ticks;
CREATE ALERT twice AS SELECT * FROM spikes;
-- error: 1060 fired_at
CREATE ALERT clock AS SELECT id, RAND() FROM ticks;
-- error: 1235

-- An equal row fires again; a change that the query does not show, a rollback and a rebuild do not.
INSERT INTO ticks VALUES (3, 'IBM', 100, NULL);
UPDATE ticks SET note = 'seen';
BEGIN;
INSERT INTO ticks VALUES (4, 'SAP', 500, NULL);
ROLLBACK;
ALTER TABLE ticks ADD COLUMN venue INT;
INSERT INTO ticks (id, ticker, price) VALUES (5, 'IBM', 1);
SELECT ticker, price, fired_at > NOW() - INTERVAL 1 HOUR AS recent FROM spikes;
-- | ticker | price  | recent |
-- | IBM    | 100.00 | 1      |
-- | IBM    | 100.00 | 1      |
SELECT (SELECT COUNT(*) FROM busy) AS busy, (SELECT COUNT(*) FROM storm) AS storm, (SELECT SUM(id) FROM later) AS later;
-- | busy | storm | later |
-- | 1    | 0     | 3     |
-- @restart
UPDATE ticks SET price = 101 WHERE id = 2;
TRUNCATE ticks;
SELECT n, what FROM tally, storm;
-- | n | what |
-- | 3 | many |
DELETE FROM spikes WHERE price = 100;
SELECT n FROM tally;
-- | n |
-- | 1 |

SHOW TABLES LIKE 's%';
-- | Tables_in_script_alerts (s%) |
-- | spikes                       |
-- | storm                        |
SHOW CREATE ALERT later;
-- | Alert | Create Alert |
-- | later | CREATE ALERT `later` WITH (snapshot='false') AS SELECT id FROM ticks WHERE price > 99 |
SHOW ALERTS LIKE 'b%';
-- | Name | Definer |
-- | busy | <any>   |
DROP TABLE ticks;
-- error: 3730 alert 'script_alerts.spikes'
ALTER TABLE spikes ADD COLUMN x INT;
-- error: 1347
RENAME TABLE busy TO idle;
-- error: 1347
DROP ALERT ticks;
-- error: 1347
DROP ALERT storm, later, busy;
DROP MATERIALIZED VIEW tally;
DROP ALERT spikes;
DROP ALERT IF EXISTS spikes;

-- An alert passes on nothing that its creator may no longer read.
CREATE USER ann;
GRANT SELECT, REFERENCES ON script_alerts.ticks TO ann;
CREATE DATABASE own;
GRANT ALL ON own.* TO ann;
-- @connection ann ann
CREATE ALERT own.everything AS SELECT id FROM script_alerts.ticks;
CREATE TABLE own.copied (id INT);
CREATE SINK own.copying FROM script_alerts.ticks INTO TABLE own.copied;
-- @connection main
REVOKE SELECT ON script_alerts.ticks FROM ann;
INSERT INTO ticks (id) VALUES (9);
SELECT * FROM own.everything;
-- error: 1356
-- @retry
SELECT state, pending FROM bourse.sinks;
-- | state | pending |
-- | error | 1       |
DROP DATABASE own;
DROP TABLE ticks;
