-- answers: worked out from the rows
CREATE TABLE t (spare INT, id INT PRIMARY KEY, ticker VARCHAR(4), note VARCHAR(4), ts DATETIME, size INT, venue INT, flag INT, lot INT);
CREATE TABLE venues (unused INT, venue INT, city VARCHAR(9));
INSERT INTO venues VALUES (0, 1, 'Paris');
INSERT INTO t VALUES (0, 1, 'A', 'x', '2024-01-02 09:30:00', 10, 1, 1, 100), (0, 2, 'A', 'y', '2024-01-02 09:31:00', 5, 1, 0, 200);
CREATE MATERIALIZED VIEW cities AS SELECT city, SUM(size) AS total, COUNT(*) AS n FROM t JOIN venues USING (venue) GROUP BY city;
CREATE MATERIALIZED VIEW latest AS SELECT ticker, size FROM t QUALIFY ROW_NUMBER() OVER (PARTITION BY ticker ORDER BY ts DESC) = 1;
CREATE VIEW flagged AS SELECT id, flag FROM t;
CREATE ALERT seen AS SELECT id FROM flagged;
CREATE MATERIALIZED VIEW lots REFRESH EVERY '1h' AS SELECT MAX(lot) AS lot FROM t;
ALTER TABLE t DROP spare;
ALTER TABLE t MODIFY note VARCHAR(40);
ALTER TABLE t RENAME COLUMN note TO city;
ALTER TABLE t ADD first_of_all INT FIRST, MODIFY size INT AFTER lot;
ALTER TABLE venues DROP unused;
ALTER TABLE t DROP venue;
-- error: 3730 'script_unread_columns.cities' depends
ALTER TABLE t DROP ts;
-- error: 3730 'script_unread_columns.latest' depends
ALTER TABLE t DROP flag;
-- error: 3730 'script_unread_columns.seen' depends
ALTER TABLE t MODIFY lot BIGINT;
-- error: 3730 'script_unread_columns.lots' depends
-- @restart
INSERT INTO t (id, ticker, city, ts, size, venue, lot) VALUES (3, 'A', 'Oslo', '2024-01-02 09:32:00', 7, 1, 300);
DELETE FROM t WHERE id = 1;
REFRESH MATERIALIZED VIEW lots;
SELECT * FROM cities, latest, lots;
-- | city  | total | n | ticker | size | lot |
-- | Paris | 12    | 2 | A      | 7    | 300 |
SELECT id FROM seen;
-- | id |
-- | 1  |
-- | 2  |
-- | 3  |

CREATE TABLE u (a INT, b INT);
CREATE MATERIALIZED VIEW whole AS SELECT * FROM u;
ALTER TABLE u DROP b;
-- error: 3730 whole
ALTER TABLE u MODIFY b INT FIRST;
CREATE TABLE copy (own INT, a INT, b INT);
CREATE SINK copier FROM whole INTO TABLE copy;
ALTER TABLE copy DROP own;
ALTER TABLE copy MODIFY b TINYINT;
-- error: 3730 copier
INSERT INTO u (a, b) VALUES (1, 2);
-- @retry
SELECT * FROM whole, copy;
-- | a | b | a | b |
-- | 1 | 2 | 1 | 2 |
