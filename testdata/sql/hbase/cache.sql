-- answers: worked out from the rows above
-- @needs BOURSE_HBASE
-- The table `other` is the same HBase table without a copy. Nothing here waits for a refresh.
CREATE TABLE trades (ticker VARCHAR(8), id INT, size INT, price DECIMAL(8,2), PRIMARY KEY (ticker, id))
  ENGINE=HBASE CONNECTION='hbase://${BOURSE_HBASE}/script_cache?salt=2&cache=columnar&refresh=1h';
CREATE TABLE other (ticker VARCHAR(8), id INT, size INT, price DECIMAL(8,2), PRIMARY KEY (ticker, id))
  ENGINE=HBASE CONNECTION='hbase://${BOURSE_HBASE}/script_cache?salt=2';
DELETE FROM trades;
INSERT INTO trades VALUES ('IBM', 1, 100, 10.50), ('ibm', 2, 50, NULL), ('AAPL', 3, 7, 2.25);
SELECT COUNT(*) AS n, SUM(size) AS size, SUM(price) AS price FROM trades;
-- | n | size | price |
-- | 3 | 157  | 12.75 |
SELECT COUNT(*) AS n FROM trades;
-- | n |
-- | 3 |
SELECT id FROM trades WHERE ticker = 'Ibm' ORDER BY id DESC LIMIT 1;
-- | id |
-- | 2  |
CREATE TABLE sectors (ticker VARCHAR(8) PRIMARY KEY, sector VARCHAR(9));
INSERT INTO sectors VALUES ('IBM', 'services'), ('AAPL', 'devices');
CREATE MATERIALIZED VIEW volume AS SELECT sector, SUM(size) AS size, MAX(price) AS high FROM trades JOIN sectors USING (ticker) GROUP BY sector;
CREATE CUBE sizes FROM other DIMENSIONS (id) MEASURES (SUM(size) AS size);
CREATE MATERIALIZED VIEW refused AS SELECT id FROM trades LIMIT 1;
-- error: 1235
UPDATE trades SET size = 60, price = 11 WHERE id = 2;
DELETE FROM other WHERE id = 1;
UPDATE sectors SET sector = 'phones' WHERE ticker = 'AAPL';
SELECT * FROM volume;
-- | sector   | size | high  |
-- | services | 60   | 11.00 |
-- | phones   | 7    | 2.25  |
SELECT a.id, b.id AS larger FROM trades a JOIN trades b ON b.size > a.size;
-- | id | larger |
-- | 3  | 2      |
BEGIN;
INSERT INTO trades VALUES ('AAPL', 4, 1, 3);
SELECT MEASURE(size) AS size FROM sizes;
-- | size |
-- | 68   |
ROLLBACK;
-- @restart
SELECT MEASURE(size) AS size FROM sizes;
-- | size |
-- | 68   |
SELECT name, rows_copied, lag_seconds < 60 AS recent, last_error FROM bourse.caches;
-- | name   | rows_copied | recent | last_error |
-- | trades | 3           | 1      | NULL       |
-- | other  | 3           | 1      | NULL       |
REFRESH TABLE trades;
REFRESH MATERIALIZED VIEW volume;
CHECK TABLE volume;
-- | Table               | Op    | Msg_type | Msg_text |
-- | script_cache.volume | check | status   | OK       |
CREATE USER outsider;
GRANT SELECT ON script_cache.volume TO outsider;
GRANT SELECT ON bourse.* TO outsider;
-- @connection outsider outsider
SELECT COUNT(*) AS n FROM bourse.caches;
-- | n |
-- | 0 |
REFRESH TABLE script_cache.trades;
-- error: 1142
-- @connection main
DROP TABLE other;
-- error: 3730
DROP CUBE sizes;
REFRESH TABLE other;
-- error: 1347
ALTER TABLE other CONNECTION='hbase://${BOURSE_HBASE}/script_cache?salt=3&cache=columnar';
-- error: 1235
ALTER TABLE other CONNECTION='hbase://${BOURSE_HBASE}/script_cache?salt=2&cache=rows';
-- error: 1433
ALTER TABLE other CONNECTION='hbase://${BOURSE_HBASE}/script_cache?cache=columnar&salt=2';
SELECT rows_copied FROM bourse.caches WHERE name = 'other';
-- | rows_copied |
-- | 3           |
TRUNCATE TABLE trades;
SELECT (SELECT COUNT(*) FROM volume) AS sectors, COUNT(*) AS n FROM trades;
-- | sectors | n |
-- | 0       | 0 |
DROP MATERIALIZED VIEW volume;
DROP TABLE other, trades;
