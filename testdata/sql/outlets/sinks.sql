-- answers: worked out from the rows above
CREATE TABLE trades (id INT PRIMARY KEY, ticker VARCHAR(8), size INT);
CREATE MATERIALIZED VIEW volumes AS SELECT ticker, SUM(size) AS volume FROM trades GROUP BY ticker;
INSERT INTO trades VALUES (1, 'IBM', 10), (2, 'SAP', 10);
CREATE TABLE keyed (ticker VARCHAR(8) PRIMARY KEY, volume BIGINT, note VARCHAR(9) DEFAULT 'new');
CREATE TABLE bag (volume BIGINT);
CREATE TABLE journal (_id VARCHAR(64) PRIMARY KEY, _op VARCHAR(6), ticker VARCHAR(8), volume BIGINT);
CREATE SINK to_keyed FROM volumes INTO TABLE keyed;
CREATE SINK to_bag FROM volumes INTO TABLE bag;
CREATE SINK to_journal FROM volumes INTO TABLE journal WITH (snapshot = false);
-- @retry
SELECT SUM(delivered) AS delivered FROM bourse.sinks;
-- | delivered |
-- | 4         |
UPDATE keyed SET note = 'kept';
ALTER SINK to_keyed PAUSE;
INSERT INTO trades VALUES (3, 'IBM', 5);
REFRESH MATERIALIZED VIEW volumes;
-- @restart
-- @retry
SELECT name, state, delivered, pending FROM bourse.sinks;
-- | name       | state   | delivered | pending |
-- | to_keyed   | paused  | 2         | 2       |
-- | to_bag     | running | 4         | 0       |
-- | to_journal | running | 2         | 0       |
SELECT * FROM bag;
-- | volume |
-- | 10     |
-- | 15     |
DELETE FROM trades WHERE ticker = 'SAP';
ALTER SINK to_keyed RESUME;
-- @retry
SELECT * FROM keyed;
-- | ticker | volume | note |
-- | IBM    | 15     | kept |
TRUNCATE trades;
-- @retry
SELECT SUBSTRING_INDEX(_id, '-', -1) AS n, _op, ticker, volume FROM journal;
-- | n | _op    | ticker | volume |
-- | 1 | delete | IBM    | 10     |
-- | 2 | insert | IBM    | 15     |
-- | 3 | delete | SAP    | 10     |
-- | 4 | delete | IBM    | 15     |

SHOW CREATE SINK to_journal;
-- | Sink       | Create Sink |
-- | to_journal | CREATE SINK `to_journal` FROM `volumes` INTO TABLE `journal` WITH (snapshot='false') |
CREATE SINK to_bag FROM volumes INTO TABLE bag;
-- error: 1050
CREATE SINK circle FROM keyed INTO TABLE trades;
-- error: 1210 feed itself
CREATE SINK odd FROM volumes INTO PIGEON;
-- error: 1235
CREATE SINK odd FROM volumes INTO WEBHOOK;
-- error: 1210 url
CREATE SINK odd FROM nothing INTO TABLE bag;
-- error: 1146
DROP TABLE bag;
-- error: 3730 sink 'script_sinks.to_bag'
DROP MATERIALIZED VIEW volumes;
-- error: 3730 sink 'script_sinks.to_keyed'
ALTER TABLE keyed DROP COLUMN volume;
-- error: 3730 sink
DROP SINK to_bag;
DROP SINK IF EXISTS to_bag;
DROP TABLE bag;
