-- answers: mysql
CREATE TABLE t (id INT PRIMARY KEY, n INT);
CREATE TABLE u (id INT PRIMARY KEY);
INSERT INTO t VALUES (1, 10);
-- affected: 1
BEGIN;
UPDATE t SET n = 11;
-- affected: 1
-- @connection other
SELECT n FROM t;
-- | n  |
-- | 10 |
SET innodb_lock_wait_timeout = 1;
BEGIN;
INSERT INTO u VALUES (1);
-- affected: 1
UPDATE t SET n = 12;
-- error: 1205
COMMIT;
-- @connection main
COMMIT;
SELECT * FROM u;
-- | id |
-- | 1  |

-- A transaction reads one snapshot, and writes the latest rows.
BEGIN;
SELECT n FROM t;
-- | n  |
-- | 11 |
-- @connection other
UPDATE t SET n = n + 100;
-- affected: 1
INSERT INTO t VALUES (2, 2);
-- affected: 1
-- @connection main
SELECT * FROM t;
-- | id | n  |
-- | 1  | 11 |
INSERT INTO t VALUES (2, 0);
-- error: 1062
UPDATE t SET n = n + 1;
-- affected: 2
SELECT * FROM t;
-- | id | n   |
-- | 1  | 112 |
-- | 2  | 3   |
COMMIT;

SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
BEGIN;
SELECT COUNT(*) FROM t;
-- | COUNT(*) |
-- | 2        |
-- @connection other
DELETE FROM t WHERE id = 2;
-- affected: 1
-- @connection main
SELECT COUNT(*) FROM t;
-- | COUNT(*) |
-- | 1        |
SELECT n FROM t FOR UPDATE;
-- | n   |
-- | 112 |
-- @connection other
DELETE FROM t;
-- error: 1205
-- @connection main
COMMIT;

-- FOR UPDATE in a subquery locks that subquery's tables, though the query's answer be cached.
CREATE TABLE free (n INT);
SELECT (SELECT n FROM t FOR UPDATE) AS n, COUNT(*) AS c FROM free;
-- | n   | c |
-- | 112 | 0 |
BEGIN;
SELECT (SELECT n FROM t FOR UPDATE) AS n, COUNT(*) AS c FROM free;
-- | n   | c |
-- | 112 | 0 |
-- @connection other
INSERT INTO free VALUES (1);
DELETE FROM t;
-- error: 1205
-- @connection main
BEGIN;
SET @n = (SELECT n FROM t FOR UPDATE);
-- @connection other
DELETE FROM t;
-- error: 1205
-- @connection main
COMMIT;

-- A connection that ends takes its transaction with it.
-- @connection other
BEGIN;
DELETE FROM t;
-- affected: 1
-- @close other
UPDATE t SET n = 0;
-- affected: 1
