-- answers: worked out from the rows
CREATE TABLE t (id INT, ts DATETIME, note TEXT) RETENTION '30d';
CREATE MATERIALIZED VIEW tally AS SELECT COUNT(*) AS n, SUM(id) AS ids FROM t;
INSERT INTO t (id, ts) VALUES (1, NOW() - INTERVAL 31 DAY), (2, NOW() - INTERVAL 29 DAY), (4, NULL), (8, NOW());
SET time_zone = '-10:00';
CREATE TABLE local (id INT, made DATETIME, seen TIMESTAMP) WITH (retention = '2h', retention_column = 'made');
CREATE TABLE instants (id INT, seen TIMESTAMP) TTL = seen + INTERVAL 2 HOUR;
INSERT INTO local VALUES (1, NOW() - INTERVAL 3 HOUR, NOW()), (2, NOW() - INTERVAL 1 HOUR, NOW());
INSERT INTO instants SELECT id, made FROM local;
-- @retry
SELECT n, ids, (SELECT SUM(id) FROM local) AS local, (SELECT SUM(id) FROM instants) AS instants FROM tally;
-- | n | ids | local | instants |
-- | 3 | 14  | 2     | 2        |
ALTER TABLE local RENAME COLUMN made TO born;
ALTER TABLE local DROP COLUMN born;
-- error: 3730 RETENTION
SHOW CREATE TABLE instants;
-- | Table    | Create Table |
-- | instants | CREATE TABLE `instants` (\n  `id` int DEFAULT NULL,\n  `seen` timestamp NULL DEFAULT NULL\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci RETENTION='2 hour' ON `seen` TIME ZONE '-10:00' |
ALTER TABLE instants REMOVE RETENTION;
SET time_zone = DEFAULT;
ALTER TABLE t SET RETENTION 7 DAYS;
-- @restart
SELECT name, period, column_name FROM bourse.retention WHERE database_name = DATABASE();
-- | name  | period | column_name |
-- | t     | 7 days | ts          |
-- | local | 2h     | born        |
-- @retry
SELECT * FROM tally;
-- | n | ids |
-- | 2 | 12  |

CREATE TABLE bad (a DATE, b DATE) RETENTION '1d';
-- error: 1210 ON column
CREATE TABLE bad (a INT) RETENTION '1d' ON a;
-- error: 1210 DATETIME
CREATE TABLE bad (a DATE) RETENTION '1d' ON b;
-- error: 1054
CREATE TABLE bad (a DATE) RETENTION 30;
-- error: 1210 period
CREATE TABLE bad (a DATE) RETENTION '1M';
-- error: 1210 period
CREATE USER ann;
GRANT ALTER ON script_retention.* TO ann;
-- @connection ann ann
ALTER TABLE script_retention.t RETENTION '1s';
-- error: 1142 DELETE
