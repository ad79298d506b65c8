-- answers: mysql
SELECT @@autocommit, @@sql_mode, @@transaction_isolation, @@div_precision_increment, @@session.sql_select_limit;
-- | @@autocommit | @@sql_mode | @@transaction_isolation | @@div_precision_increment | @@session.sql_select_limit |
-- | 1            | ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION | REPEATABLE-READ         | 4                         | 18446744073709551615       |
-- @types
SELECT @@auto_increment_increment AS a, @@character_set_client AS b, @@max_allowed_packet AS c, @@transaction_read_only AS d;
-- types: UNSIGNED BIGINT | VARCHAR | UNSIGNED BIGINT | BIGINT
-- | a | b       | c        | d |
-- | 1 | utf8mb4 | 67108864 | 0 |
SELECT LEFT(@@version, 4) AS version, @@version = VERSION() AS same;
-- | version | same |
-- | 8.4.    | 1    |
SELECT @@no_such_variable;
-- error: 1193
SET no_such_variable = 1;
-- error: 1193
SET version = 'x';
-- error: 1238
SET max_connections = 5;
-- error: 1229
SELECT @@session.max_connections;
-- error: 1238
SET autocommit = 'perhaps';
-- error: 1231
SET autocommit = NULL;
-- error: 1231
SET wait_timeout = 'long';
-- error: 1232
SET sql_mode = 'NO_SUCH_MODE';
-- error: 1231
SET time_zone = 'Nowhere/Land';
-- error: 1298
SET time_zone = '+15:00';
-- error: 1298

SET autocommit = OFF, @@session.time_zone = '+08:00', SESSION group_concat_max_len = 2 * 1024;
SELECT @@autocommit, @@time_zone, @@group_concat_max_len, @@global.group_concat_max_len, FROM_UNIXTIME(0);
-- | @@autocommit | @@time_zone | @@group_concat_max_len | @@global.group_concat_max_len | FROM_UNIXTIME(0)    |
-- | 0            | +08:00      | 2048                   | 1024                          | 1970-01-01 08:00:00 |
SHOW VARIABLES LIKE 'autocommit';
-- | Variable_name | Value |
-- | autocommit    | OFF   |
SHOW GLOBAL VARIABLES LIKE 'autocommit';
-- | Variable_name | Value |
-- | autocommit    | ON    |
SHOW VARIABLES WHERE Variable_name IN ('time_zone', 'group_concat_max_len');
-- | Variable_name        | Value  |
-- | group_concat_max_len | 2048   |
-- | time_zone            | +08:00 |
-- @connection other
SELECT @@autocommit, @@group_concat_max_len;
-- | @@autocommit | @@group_concat_max_len |
-- | 1            | 1024                   |
-- @connection main
SET autocommit = DEFAULT, group_concat_max_len = DEFAULT, time_zone = '+00:00';
SELECT @@autocommit, @@group_concat_max_len;
-- | @@autocommit | @@group_concat_max_len |
-- | 1            | 1024                   |

-- A SET that fails changes nothing.
SET div_precision_increment = 8, autocommit = 7;
-- error: 1231
SELECT 1 / 3;
-- | 1 / 3  |
-- | 0.3333 |
SET div_precision_increment = 8;
SELECT 1 / 3;
-- | 1 / 3      |
-- | 0.33333333 |

SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED;
SET SESSION TRANSACTION READ ONLY;
SELECT @@transaction_isolation, @@transaction_read_only;
-- | @@transaction_isolation | @@transaction_read_only |
-- | READ-COMMITTED          | 1                       |
CREATE TABLE refused (id INT);
-- error: 1792
SET SESSION TRANSACTION READ WRITE;

SET NAMES utf8mb4 COLLATE utf8mb4_bin;
SELECT @@character_set_client, @@collation_connection, 'a' = 'A';
-- | @@character_set_client | @@collation_connection | 'a' = 'A' |
-- | utf8mb4                | utf8mb4_bin            | 0         |
SET NAMES utf8mb4 COLLATE latin1_bin;
-- error: 1253
SET NAMES no_such_charset;
-- error: 1115
SET NAMES utf8mb4;
SET character_set_results = NULL;
SELECT @@character_set_results, @@collation_connection, 'a' = 'A';
-- | @@character_set_results | @@collation_connection | 'a' = 'A' |
-- | NULL                    | utf8mb4_0900_ai_ci     | 1         |

SET @saved = @@sql_mode, sql_mode = 'ansi_quotes,pipes_as_concat';
SELECT @@sql_mode, 'a' || 'b' AS "joined";
-- | @@sql_mode                  | joined |
-- | PIPES_AS_CONCAT,ANSI_QUOTES | ab     |
SET sql_mode = @saved;
SELECT @@sql_mode = @@global.sql_mode AS restored;
-- | restored |
-- | 1        |

-- The limit is for the outermost query only.
CREATE TABLE t (id INT);
INSERT INTO t VALUES (1), (2), (3);
-- affected: 3
SET sql_select_limit = 2;
SELECT id FROM t ORDER BY id;
-- | id |
-- | 1  |
-- | 2  |
SELECT COUNT(*) FROM (SELECT id FROM t) AS d;
-- | COUNT(*) |
-- | 3        |
SELECT id FROM t ORDER BY id LIMIT 3;
-- | id |
-- | 1  |
-- | 2  |
-- | 3  |
SET sql_select_limit = DEFAULT;

SET timestamp = 1700000000;
SELECT NOW(), CURDATE();
-- | NOW()               | CURDATE()  |
-- | 2023-11-14 22:13:20 | 2023-11-14 |
SET timestamp = DEFAULT;
SELECT NOW() > '2024-01-01' AS running;
-- | running |
-- | 1       |

SET @n = 1.50, @t = 'x';
SELECT @n, @t, @unset;
-- | @n   | @t | @unset |
-- | 1.50 | x  | NULL   |
DROP TABLE IF EXISTS absent;
SHOW WARNINGS;
-- | Level | Code | Message                                 |
-- | Note  | 1051 | Unknown table 'script_variables.absent' |
SELECT * FROM absent;
-- error: 1146
SHOW ERRORS;
-- | Level | Code | Message |
-- | Error | 1146 | Table 'script_variables.absent' doesn't exist |
SHOW COUNT(*) ERRORS;
-- | @@session.error_count |
-- | 1                     |
