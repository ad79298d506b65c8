-- answers: worked out from the rows above
CREATE TABLE ticks (id INT PRIMARY KEY, ticker VARCHAR(4), size INT);
INSERT INTO ticks VALUES (1, 'A', 10), (2, 'A', 5), (3, 'B', 1);
CREATE VIEW large AS SELECT ticker, size FROM ticks WHERE size > 1;
CREATE MATERIALIZED VIEW volume AS SELECT ticker, SUM(size) AS total FROM large GROUP BY ticker;
DROP TABLE ticks;
-- error: 3730 script_dependents.volume
DROP VIEW large;
-- error: 3730 script_dependents.volume
CREATE OR REPLACE VIEW large AS SELECT 1;
-- error: 3730
RENAME TABLE ticks TO other;
-- error: 3730
ALTER TABLE ticks MODIFY size BIGINT;
-- error: 3730
ALTER TABLE ticks RENAME COLUMN ticker TO symbol;
-- error: 3730
ALTER TABLE ticks DROP PRIMARY KEY;
-- error: 3730
ALTER TABLE ticks ADD venue INT, ADD KEY (ticker), ALTER size SET DEFAULT 7, COMMENT 'harmless';
INSERT INTO ticks (id, ticker) VALUES (4, 'A');
DELETE FROM ticks WHERE id = 2;
SELECT * FROM volume;
-- | ticker | total |
-- | A      | 17    |
TRUNCATE ticks;
SELECT * FROM volume;
-- | ticker | total |
RENAME TABLE volume TO traded;
-- @restart
INSERT INTO ticks (id, ticker) VALUES (1, 'C');
SELECT * FROM traded;
-- | ticker | total |
-- | C      | 7     |
TRUNCATE traded;
-- error: 1347
ALTER TABLE traded ADD a INT;
-- error: 1347
DROP TABLE traded;
-- error: 1347 MATERIALIZED VIEW
DROP CUBE traded;
-- error: 1347
CREATE MATERIALIZED VIEW overall AS SELECT SUM(total) AS total FROM traded;
DROP MATERIALIZED VIEW traded;
-- error: 3730 script_dependents.overall
DROP MATERIALIZED VIEW traded, overall;
DROP VIEW large;

CREATE DATABASE raw;
CREATE TABLE raw.t (a INT);
CREATE MATERIALIZED VIEW raw.inside AS SELECT COUNT(*) AS n FROM raw.t;
CREATE MATERIALIZED VIEW outside AS SELECT COUNT(*) AS n FROM raw.t;
DROP DATABASE raw;
-- error: 3730 script_dependents.outside
DROP MATERIALIZED VIEW outside;
DROP DATABASE raw;
-- affected: 2
