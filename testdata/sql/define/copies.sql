-- answers: mysql
CREATE TABLE t (id INT PRIMARY KEY AUTO_INCREMENT, name VARCHAR(9) NOT NULL DEFAULT 'x' COMMENT 'who', price DECIMAL(6,2), UNIQUE (name)) COMMENT 'model';
INSERT INTO t VALUES (1, 'a', 1.5), (2, 'b', 1.5), (7, 'c', NULL);
-- affected: 3
CREATE TABLE alike LIKE t;
SHOW CREATE TABLE alike;
-- | Table | Create Table |
-- | alike | CREATE TABLE `alike` (\n  `id` int NOT NULL AUTO_INCREMENT,\n  `name` varchar(9) NOT NULL DEFAULT 'x' COMMENT 'who',\n  `price` decimal(6,2) DEFAULT NULL,\n  PRIMARY KEY (`id`),\n  UNIQUE KEY `name` (`name`)\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci COMMENT='model' |
SELECT COUNT(*) FROM alike;
-- | COUNT(*) |
-- | 0        |
CREATE TABLE whole AS SELECT * FROM t;
-- affected: 3
SHOW CREATE TABLE whole;
-- | Table | Create Table |
-- | whole | CREATE TABLE `whole` (\n  `id` int NOT NULL DEFAULT '0',\n  `name` varchar(9) NOT NULL DEFAULT 'x' COMMENT 'who',\n  `price` decimal(6,2) DEFAULT NULL\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
CREATE TABLE sums SELECT price, COUNT(*) AS n, AVG(price) AS mean, price > 1 AS dear FROM t GROUP BY price;
SHOW CREATE TABLE sums;
-- | Table | Create Table |
-- | sums  | CREATE TABLE `sums` (\n  `price` decimal(6,2) DEFAULT NULL,\n  `n` bigint NOT NULL DEFAULT '0',\n  `mean` decimal(10,6) DEFAULT NULL,\n  `dear` int DEFAULT NULL\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
SELECT * FROM sums;
-- | price | n | mean     | dear |
-- | 1.50  | 2 | 1.500000 | 1    |
-- | NULL  | 1 | NULL     | NULL |
CREATE TABLE mixed (price DECIMAL(3,0), extra INT DEFAULT 9, PRIMARY KEY (id)) (SELECT id, price FROM t);
SELECT * FROM mixed;
-- | extra | id | price |
-- | 9     | 1  | 2     |
-- | 9     | 2  | 2     |
-- | 9     | 7  | NULL  |
CREATE TABLE firsts (UNIQUE (price)) IGNORE SELECT id, price FROM t ORDER BY id;
SELECT * FROM firsts;
-- | id | price |
-- | 1  | 1.50  |
-- | 7  | NULL  |
CREATE TABLE lasts (UNIQUE (price)) REPLACE AS SELECT id, price FROM t ORDER BY id;
SELECT * FROM lasts;
-- | id | price |
-- | 2  | 1.50  |
-- | 7  | NULL  |
CREATE TABLE nulls AS WITH c AS (SELECT NULL AS n) SELECT * FROM c;
SELECT * FROM nulls;
-- | n    |
-- | NULL |
CREATE TABLE IF NOT EXISTS whole AS SELECT * FROM t;
SELECT COUNT(*) FROM whole;
-- | COUNT(*) |
-- | 3        |
CREATE TABLE bad (UNIQUE (price)) SELECT price FROM t;
-- error: 1062
CREATE TABLE bad SELECT 1 / (id - 1) AS q FROM t;
-- error: 1365
CREATE TABLE bad SELECT id, id FROM t;
-- error: 1060
CREATE TABLE bad SELECT * FROM bad;
-- error: 1146
CREATE TABLE bad LIKE nothing;
-- error: 1146
SELECT * FROM bad;
-- error: 1146

RENAME TABLE whole TO spare, alike TO whole, spare TO alike;
SELECT (SELECT COUNT(*) FROM whole) AS whole, (SELECT COUNT(*) FROM alike) AS alike;
-- | whole | alike |
-- | 0     | 3     |
RENAME TABLE whole TO spare, nothing TO other;
-- error: 1146
RENAME TABLE whole TO alike;
-- error: 1050
RENAME TABLE whole TO define_nowhere.whole;
-- error: 1049
DROP TABLE whole, nothing;
-- error: 1051
DROP TABLE whole, whole;
-- error: 1066
DROP TABLE IF EXISTS whole, nothing;
SHOW WARNINGS;
-- | Level | Code | Message                               |
-- | Note  | 1051 | Unknown table 'script_copies.nothing' |
TRUNCATE TABLE nothing;
-- error: 1146
TRUNCATE TABLE alike;
-- @restart
SELECT COUNT(*) FROM alike;
-- | COUNT(*) |
-- | 0        |
SHOW TABLES;
-- | Tables_in_script_copies |
-- | alike                   |
-- | firsts                  |
-- | lasts                   |
-- | mixed                   |
-- | nulls                   |
-- | sums                    |
-- | t                       |

-- A temporary table hides a lasting one, from its own session only, and leaves a transaction open.
BEGIN;
DELETE FROM t WHERE id = 7;
-- affected: 1
CREATE TEMPORARY TABLE t AS SELECT 5 AS five;
CREATE TEMPORARY TABLE t (a INT);
-- error: 1050
CREATE TEMPORARY TABLE empty_one (a INT);
ROLLBACK;
SELECT * FROM empty_one;
-- | a |
DROP TEMPORARY TABLE empty_one, t;
CREATE TEMPORARY TABLE t (a INT PRIMARY KEY AUTO_INCREMENT);
INSERT INTO t VALUES (), ();
-- affected: 2
ALTER TABLE t ADD b INT DEFAULT 3;
ALTER TABLE t ADD UNIQUE (b);
-- error: 1062
SELECT * FROM t;
-- | a | b |
-- | 1 | 3 |
-- | 2 | 3 |
-- @connection other
SELECT COUNT(*) FROM t;
-- | COUNT(*) |
-- | 3        |
DROP TEMPORARY TABLE t;
-- error: 1051
-- @connection main
TRUNCATE t;
SELECT COUNT(*) FROM t;
-- | COUNT(*) |
-- | 0        |
ALTER TABLE t RENAME TO u;
SELECT COUNT(*) FROM t;
-- | COUNT(*) |
-- | 3        |
DROP TABLE u;
CREATE TEMPORARY TABLE bad (UNIQUE (price)) SELECT price FROM t;
-- error: 1062
SELECT * FROM bad;
-- error: 1146

-- Other DDL commits.
BEGIN;
DELETE FROM t WHERE id = 7;
-- affected: 1
CREATE TABLE committing (a INT);
ROLLBACK;
SELECT COUNT(*) FROM t;
-- | COUNT(*) |
-- | 2        |
