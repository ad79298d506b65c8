-- answers: worked out from the rows above
CREATE TABLE t (id INT PRIMARY KEY, v INT, note VARCHAR(9), at TIMESTAMP);
CREATE TABLE other (id INT);
CREATE VIEW last AS SELECT cached, rows_read FROM bourse.queries WHERE connection_id = CONNECTION_ID() ORDER BY id DESC LIMIT 1;
INSERT INTO t VALUES (1, 10, '7x', '2024-07-01 12:00:00'), (2, 20, '{"a": 1}', NULL);

-- A repeat reads nothing, whatever other tables do, until its own changes.
SELECT SUM(v) AS s FROM t;
-- | s  |
-- | 30 |
SELECT * FROM last;
-- | cached | rows_read |
-- | 0      | 2         |
INSERT INTO other VALUES (1);
-- @connection second
SELECT SUM(v) AS s FROM t;
-- | s  |
-- | 30 |
SELECT * FROM last;
-- | cached | rows_read |
-- | 1      | 0         |
SHOW GLOBAL STATUS LIKE 'Result_cache_hits';
-- | Variable_name     | Value |
-- | Result_cache_hits | 1     |

-- A hit fixes a transaction's snapshot, and a newer answer does not reach it.
SET autocommit = 0;
SELECT SUM(v) AS s FROM t;
-- | s  |
-- | 30 |
COMMIT;
SELECT SUM(v) AS s FROM t;
-- | s  |
-- | 30 |
SELECT cached FROM last;
-- | cached |
-- | 1      |
-- @connection main
SET autocommit = 0;
UPDATE t SET v = 11 WHERE id = 1;
SELECT SUM(v) AS s FROM t;
-- | s  |
-- | 31 |
ROLLBACK;
SELECT SUM(v) AS s FROM t;
-- | s  |
-- | 30 |
UPDATE t SET v = 12 WHERE id = 1;
COMMIT;
SELECT SUM(v) AS s FROM t;
-- | s  |
-- | 32 |
-- @connection second
SELECT SUM(v) AS s FROM t;
-- | s  |
-- | 30 |
SET autocommit = 1;
-- @connection main
SET autocommit = 1;
SELECT SUM(v) AS s FROM t;
-- | s  |
-- | 32 |

-- A temporary table hides the table from its own session alone.
CREATE TEMPORARY TABLE t (v INT);
INSERT INTO t VALUES (5);
SELECT SUM(v) AS s FROM t;
-- | s |
-- | 5 |
INSERT INTO t VALUES (1);
SELECT SUM(v) AS s FROM t;
-- | s |
-- | 6 |
DROP TEMPORARY TABLE t;

-- Variables, parameters and settings are part of the question.
PREPARE p FROM 'SELECT v / ? AS q FROM t WHERE id = 2';
SET @d = 3;
EXECUTE p USING @d;
-- | q      |
-- | 6.6667 |
SET @d = 8e0;
EXECUTE p USING @d;
-- | q   |
-- | 2.5 |
SET time_zone = 'Europe/Paris';
SELECT at FROM t WHERE id = 1;
-- | at                  |
-- | 2024-07-01 14:00:00 |
SET time_zone = 'America/New_York';
SELECT at FROM t WHERE id = 1;
-- | at                  |
-- | 2024-07-01 08:00:00 |
SET time_zone = '+00:00', timestamp = 1700000000;
SELECT COUNT(*) AS n FROM t WHERE at < NOW();
-- | n |
-- | 0 |
SET timestamp = 1800000000;
SELECT COUNT(*) AS n FROM t WHERE at < NOW();
-- | n |
-- | 1 |
SET timestamp = DEFAULT;

-- A hit still sets what its query sets.
SELECT @last := v AS v FROM t ORDER BY id;
-- | v  |
-- | 12 |
-- | 20 |
SET @last = 0;
SELECT @last := v AS v FROM t ORDER BY id;
-- | v  |
-- | 12 |
-- | 20 |
SELECT @last AS l, FOUND_ROWS() AS n;
-- | l  | n |
-- | 20 | 2 |

-- A row's warning is given each time.
SELECT CAST(note AS SIGNED) AS n FROM t WHERE id = 1;
-- | n |
-- | 7 |
SELECT CAST(note AS SIGNED) AS n FROM t WHERE id = 1;
-- | n |
-- | 7 |
SELECT @@warning_count AS n;
-- | n |
-- | 1 |

-- Grants are checked each time.
CREATE USER viewer;
GRANT SELECT ON t TO viewer;
-- @connection viewer viewer
SELECT MAX(v) AS m FROM script_result_cache.t;
-- | m  |
-- | 20 |
-- @connection main
REVOKE SELECT ON t FROM viewer;
-- @connection viewer
SELECT MAX(v) AS m FROM script_result_cache.t;
-- error: 1142

-- Definitions change answers too.
-- @connection main
CREATE VIEW w AS SELECT v FROM t;
SELECT MAX(v) AS m FROM w;
-- | m  |
-- | 20 |
CREATE OR REPLACE VIEW w AS SELECT -v AS v FROM t;
SELECT MAX(v) AS m FROM w;
-- | m   |
-- | -12 |
TRUNCATE t;
SELECT MAX(v) AS m FROM w;
-- | m    |
-- | NULL |
