-- answers: mysql
CREATE TABLE t (n INT);
SET NAMES utf8mb4;
SET time_zone = '+08:00';
CREATE EVENT nightly ON SCHEDULE EVERY 1 DAY STARTS '2036-01-01 02:00:00' ENDS '2037-01-01' COMMENT 'it''s late' DO ANALYZE TABLE t;
CREATE EVENT once ON SCHEDULE AT '2036-01-01 00:00:00' + INTERVAL 90 MINUTE ON COMPLETION PRESERVE DISABLE DO INSERT INTO t VALUES (1);
CREATE EVENT odd ON SCHEDULE EVERY '1:30' HOUR_MINUTE STARTS '2036-01-01' DO DELETE FROM t;
SELECT EVENT_NAME, TIME_ZONE, EVENT_DEFINITION, EVENT_TYPE, EXECUTE_AT, INTERVAL_VALUE, INTERVAL_FIELD, STARTS, ENDS, STATUS, ON_COMPLETION,
  LAST_EXECUTED, EVENT_COMMENT FROM information_schema.EVENTS WHERE EVENT_SCHEMA = DATABASE();
-- | EVENT_NAME | TIME_ZONE | EVENT_DEFINITION         | EVENT_TYPE | EXECUTE_AT          | INTERVAL_VALUE | INTERVAL_FIELD | STARTS              | ENDS                | STATUS   | ON_COMPLETION | LAST_EXECUTED | EVENT_COMMENT |
-- | nightly    | +08:00    | ANALYZE TABLE t          | RECURRING  | NULL                | 1              | DAY            | 2036-01-01 02:00:00 | 2037-01-01 00:00:00 | ENABLED  | NOT PRESERVE  | NULL          | it's late     |
-- | odd        | +08:00    | DELETE FROM t            | RECURRING  | NULL                | '1:30'         | HOUR_MINUTE    | 2036-01-01 00:00:00 | NULL                | ENABLED  | NOT PRESERVE  | NULL          |               |
-- | once       | +08:00    | INSERT INTO t VALUES (1) | ONE TIME   | 2036-01-01 01:30:00 | NULL           | NULL           | NULL                | NULL                | DISABLED | PRESERVE      | NULL          |               |
SHOW CREATE EVENT nightly;
-- | Event   | sql_mode | time_zone | Create Event | character_set_client | collation_connection | Database Collation |
-- | nightly | ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION | +08:00    | CREATE DEFINER=`root`@`localhost` EVENT `nightly` ON SCHEDULE EVERY 1 DAY STARTS '2036-01-01 02:00:00' ENDS '2037-01-01 00:00:00' ON COMPLETION NOT PRESERVE ENABLE COMMENT 'it''s late' DO ANALYZE TABLE t | utf8mb4              | utf8mb4_0900_ai_ci   | utf8mb4_0900_ai_ci |
SHOW CREATE EVENT once;
-- | Event | sql_mode | time_zone | Create Event | character_set_client | collation_connection | Database Collation |
-- | once  | ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION | +08:00    | CREATE DEFINER=`root`@`localhost` EVENT `once` ON SCHEDULE AT '2036-01-01 01:30:00' ON COMPLETION PRESERVE DISABLE DO INSERT INTO t VALUES (1) | utf8mb4              | utf8mb4_0900_ai_ci   | utf8mb4_0900_ai_ci |
SHOW CREATE EVENT odd;
-- | Event | sql_mode | time_zone | Create Event | character_set_client | collation_connection | Database Collation |
-- | odd   | ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION | +08:00    | CREATE DEFINER=`root`@`localhost` EVENT `odd` ON SCHEDULE EVERY '1:30' HOUR_MINUTE STARTS '2036-01-01 00:00:00' ON COMPLETION NOT PRESERVE ENABLE DO DELETE FROM t | utf8mb4              | utf8mb4_0900_ai_ci   | utf8mb4_0900_ai_ci |
SHOW EVENTS LIKE 'ni%';
-- | Db                       | Name    | Definer        | Time zone | Type      | Execute at | Interval value | Interval field | Starts              | Ends                | Status  | Originator | character_set_client | collation_connection | Database Collation |
-- | script_event_definitions | nightly | root@localhost | +08:00    | RECURRING | NULL       | 1              | DAY            | 2036-01-01 02:00:00 | 2037-01-01 00:00:00 | ENABLED | 1          | utf8mb4              | utf8mb4_0900_ai_ci   | utf8mb4_0900_ai_ci |
SHOW EVENTS WHERE Status = 'DISABLED';
-- | Db                       | Name | Definer        | Time zone | Type     | Execute at          | Interval value | Interval field | Starts | Ends | Status   | Originator | character_set_client | collation_connection | Database Collation |
-- | script_event_definitions | once | root@localhost | +08:00    | ONE TIME | 2036-01-01 01:30:00 | NULL           | NULL           | NULL   | NULL | DISABLED | 1          | utf8mb4              | utf8mb4_0900_ai_ci   | utf8mb4_0900_ai_ci |
CREATE EVENT NIGHTLY ON SCHEDULE EVERY 1 DAY DO SELECT 1;
-- error: 1537
CREATE EVENT IF NOT EXISTS nightly ON SCHEDULE EVERY 1 DAY DO SELECT 1;
CREATE EVENT bad ON SCHEDULE EVERY 0 DAY DO SELECT 1;
-- error: 1542
CREATE EVENT bad ON SCHEDULE EVERY -1 SECOND DO SELECT 1;
-- error: 1542
CREATE EVENT bad ON SCHEDULE EVERY 99999999999999 YEAR DO SELECT 1;
-- error: 1542
CREATE EVENT bad ON SCHEDULE EVERY 5 MICROSECOND DO SELECT 1;
-- error: 1235
CREATE EVENT bad ON SCHEDULE EVERY 1 DAY DO BACKUP TO CLIENT;
-- error: 1235 bourse backup
CREATE EVENT bad ON SCHEDULE AT 'soon' DO SELECT 1;
-- error: 1525
CREATE EVENT bad ON SCHEDULE EVERY 1 DAY STARTS '2036-01-02' ENDS '2036-01-01' DO SELECT 1;
-- error: 1543
CREATE EVENT bad ON SCHEDULE EVERY 1 DAY DO SELEC 1;
-- error: 1064
CREATE EVENT bad ON SCHEDULE EVERY 1 DAY DO;
-- error: 1064
CREATE EVENT bad DO SELECT 1;
-- error: 1064
CREATE EVENT bad ON SCHEDULE EVERY 1 DAY DO CREATE EVENT worse ON SCHEDULE EVERY 1 DAY DO SELECT 1;
-- error: 1576
CREATE EVENT nowhere.bad ON SCHEDULE EVERY 1 DAY DO SELECT 1;
-- error: 1049
CREATE EVENT past ON SCHEDULE AT '2020-01-01' DO INSERT INTO t VALUES (2);
SHOW WARNINGS;
-- | Level | Code | Message |
-- | Note  | 1588 | Event execution time is in the past and ON COMPLETION NOT PRESERVE is set. The event was dropped immediately after creation. |
CREATE EVENT kept ON SCHEDULE AT '2020-01-01' ON COMPLETION PRESERVE DO INSERT INTO t VALUES (3);
SHOW WARNINGS;
-- | Level | Code | Message |
-- | Note  | 1544 | Event execution time is in the past. Event has been disabled |
ALTER EVENT nightly ON SCHEDULE AT '2020-01-01';
-- error: 1589
ALTER EVENT nightly;
-- error: 1064
ALTER EVENT missing ENABLE;
-- error: 1539
ALTER EVENT nightly RENAME TO nightly;
-- error: 1551
ALTER EVENT nightly RENAME TO once;
-- error: 1537
ALTER EVENT nightly ON SCHEDULE EVERY 2 WEEK STARTS '2036-02-01' RENAME TO fortnightly DISABLE DO DELETE FROM t;
DROP EVENT odd;
DROP EVENT odd;
-- error: 1539
DROP EVENT IF EXISTS odd;
SHOW CREATE EVENT odd;
-- error: 1539
SELECT EVENT_NAME, EVENT_DEFINITION, INTERVAL_VALUE, INTERVAL_FIELD, STARTS, ENDS, STATUS, EVENT_COMMENT
  FROM information_schema.EVENTS WHERE EVENT_SCHEMA = DATABASE();
-- | EVENT_NAME  | EVENT_DEFINITION         | INTERVAL_VALUE | INTERVAL_FIELD | STARTS              | ENDS | STATUS   | EVENT_COMMENT |
-- | fortnightly | DELETE FROM t            | 2              | WEEK           | 2036-02-01 00:00:00 | NULL | DISABLED | it's late     |
-- | kept        | INSERT INTO t VALUES (3) | NULL           | NULL           | NULL                | NULL | DISABLED |               |
-- | once        | INSERT INTO t VALUES (1) | NULL           | NULL           | NULL                | NULL | DISABLED |               |
SELECT COUNT(*) FROM t;
-- | COUNT(*) |
-- | 0        |
SELECT @@event_scheduler;
-- | @@event_scheduler |
-- | ON                |
