-- answers: counted from the statements here
CREATE TABLE t (n INT);
INSERT INTO t VALUES (1), (2), (3);
CREATE TABLE book (strike DOUBLE);
INSERT INTO book VALUES (90), (100), (110);
CREATE USER hourly WITH MAX_QUERIES_PER_HOUR 3 MAX_UPDATES_PER_HOUR 1;
CREATE USER daily WITH MAX_QUERIES_PER_DAY 2 MAX_PATHS_PER_DAY 1e9;
CREATE USER quant WITH MAX_PATHS_PER_DAY 20000;
CREATE USER reader WITH MAX_ROWS_PER_DAY 5;
CREATE USER slow WITH MAX_SECONDS_PER_DAY 1;
CREATE USER lone WITH MAX_USER_CONNECTIONS 1;
CREATE USER rare WITH MAX_CONNECTIONS_PER_HOUR 1;
GRANT ALL ON script_quotas.* TO hourly, daily, quant, reader;
ALTER USER daily WITH MAX_ROWS_PER_DAY 1.5;
-- error: 1064
ALTER USER daily WITH MAX_ROWS_PER_DAY -1;
-- error: 1064
SHOW CREATE USER daily;
-- | CREATE USER for daily@% |
-- | CREATE USER `daily`@`%` IDENTIFIED WITH 'caching_sha2_password' REQUIRE NONE WITH MAX_QUERIES_PER_DAY 2 MAX_PATHS_PER_DAY 1000000000 PASSWORD EXPIRE DEFAULT ACCOUNT UNLOCK PASSWORD HISTORY DEFAULT PASSWORD REUSE INTERVAL DEFAULT PASSWORD REQUIRE CURRENT DEFAULT |
SELECT max_questions, max_updates, max_connections FROM mysql.user WHERE user = 'hourly';
-- | max_questions | max_updates | max_connections |
-- | 3             | 1           | 0               |

-- @connection hourly hourly
INSERT INTO script_quotas.book VALUES (120);
DELETE FROM script_quotas.book;
-- error: 1226 max_updates_per_hour
DO 1;
DO 2;
SELECT 1;
-- error: 1226 max_queries_per_hour
-- @connection main
FLUSH USER_RESOURCES;
-- @connection hourly
DO 3;

-- @connection daily daily
DO 1;
DO 2;
SELECT n FROM script_quotas.t;
-- error: 1226 max_queries_per_day
SELECT COUNT(*) FROM bourse.usage, script_quotas.t;
-- error: 1226
SELECT COUNT(*) FROM bourse.usage, mc_paths(100, 1, 0.05, 0.2);
-- error: 1226
SET @n = (SELECT MAX(n) FROM script_quotas.t);
-- error: 1226
ALTER USER daily WITH MAX_QUERIES_PER_DAY 0;
-- error: 1226
SELECT queries, errors FROM bourse.usage;
-- | queries | errors |
-- | 2       | 5      |
SELECT resource, allowed, used, resets_at = UTC_DATE() + INTERVAL 1 DAY AS at_midnight FROM bourse.quotas;
-- | resource            | allowed    | used | at_midnight |
-- | max_queries_per_day | 2          | 3    | 1           |
-- | max_paths_per_day   | 1000000000 | 0    | 1           |
SET NAMES utf8mb4;
SELECT @@autocommit;
-- | @@autocommit |
-- | 1            |
ROLLBACK;

-- A job that would pass the quota simulates nothing.
-- @connection quant quant
ALTER USER quant WITH MAX_PATHS_PER_DAY 0;
-- error: 1227
DO (SELECT price FROM mc_option_price(100, 90, 1, 0.05, 0.2, paths => 20001, method => 'plain'));
-- error: 1226 this needs 20001 paths, and 20000 are left
DO (SELECT delta FROM mc_option_price(100, 90, 1, 0.05, 0.2, paths => 15000, method => 'plain', greeks => TRUE));
-- error: 1226 this needs 30000 paths
DO (SELECT SUM(price) FROM mc_option_price(TABLE script_quotas.book, spot => 100, maturity => 1, rate => 0.05, volatility => 0.2, paths => 6000, method => 'plain'));
-- error: 1226 this needs 24000 paths
DO (SELECT AVG(price) FROM mc_paths(100, 1, 0.05, 0.2, paths => 30000));
-- error: 1226
SELECT SUM(paths) AS paths FROM bourse.usage;
-- | paths |
-- | 0     |
-- The first try at a target is charged, though the second is refused.
DO (SELECT price FROM mc_option_price(100, 90, 1, 0.05, 0.2, target_error => 0.01, method => 'plain'));
-- error: 1226 10000 are left
DO (SELECT price FROM mc_option_price(100, 90, 1, 0.05, 0.2, paths => 10000, method => 'plain'));
DO (SELECT AVG(price) FROM mc_paths(100, 1, 0.05, 0.2, paths => 1));
-- error: 1226 0 are left
SELECT COUNT(*) AS n FROM script_quotas.t;
-- | n |
-- | 3 |

-- @connection reader reader
SELECT n FROM script_quotas.t;
-- | n |
-- | 1 |
-- | 2 |
-- | 3 |
SELECT n FROM script_quotas.t;
-- error: 1226 max_rows_per_day
INSERT INTO script_quotas.t VALUES (4), (5);
INSERT INTO script_quotas.t VALUES (6);
-- error: 1226 max_rows_per_day

-- @connection slow slow
DO (SELECT price FROM mc_option_price(100, 90, 1, 0.05, 0.2, style => 'asian', steps => 1000, paths => 1000000000, method => 'plain'));
-- error: 1226 max_seconds_per_day
DO 1;
-- error: 1226 max_seconds_per_day
SELECT SUM(paths) BETWEEN 1 AND 999999999 AS partly FROM bourse.usage;
-- | partly |
-- | 1      |

-- @connection first lone
-- @connection second lone
-- error: 1226 max_user_connections
-- @connection once rare
-- @connection twice rare
-- error: 1226 max_connections_per_hour

-- Daily quotas outlast a restart, and an administrator can always lift one.
-- @connection main
ALTER USER root@localhost WITH MAX_QUERIES_PER_DAY 1 MAX_USER_CONNECTIONS 1;
DO 1;
-- error: 1226
-- @connection other root
ALTER USER root@localhost WITH MAX_QUERIES_PER_DAY 0 MAX_USER_CONNECTIONS 0;
DO 1;
-- @restart
-- @connection daily daily
DO 1;
-- error: 1226 max_queries_per_day
-- @connection main
ALTER USER daily WITH MAX_QUERIES_PER_DAY 0;
-- @connection daily
DO 1;
