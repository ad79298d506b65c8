-- answers: worked out from the rows above
-- A dump names a view before its table. The view is a plain table until the checks are on again.
SET foreign_key_checks = 0;
CREATE TABLE a_totals (total DECIMAL(32,0))
  SECONDARY_ENGINE_ATTRIBUTE='{"bourse":{"kind":"materialized","text":"SELECT SUM(n) FROM t","time_zone":"+00:00"}}';
INSERT INTO a_totals VALUES (99);
CREATE TABLE t (n INT);
INSERT INTO t VALUES (1), (2);
SET foreign_key_checks = 1;
INSERT INTO t VALUES (4);
SELECT * FROM a_totals;
-- | total |
-- | 7     |

-- If one cannot be made, none is, and the dumped rows stay.
SET foreign_key_checks = 0;
CREATE TABLE sound (n INT) SECONDARY_ENGINE_ATTRIBUTE='{"bourse":{"kind":"materialized","text":"SELECT n FROM t","time_zone":"+00:00"}}';
CREATE TABLE orphan (n INT) SECONDARY_ENGINE_ATTRIBUTE='{"bourse":{"kind":"materialized","text":"SELECT n FROM gone","time_zone":"+00:00"}}';
INSERT INTO sound VALUES (99);
SET foreign_key_checks = 1;
-- error: 1146
SELECT * FROM sound;
-- | n  |
-- | 99 |

-- With the checks on, it is made at once or not at all.
CREATE TABLE cells (n INT, c BIGINT)
  SECONDARY_ENGINE_ATTRIBUTE='{"bourse":{"kind":"cube","text":"FROM t DIMENSIONS (n) MEASURES (COUNT(*) AS c)","time_zone":"+00:00"}}';
SELECT MEASURE(c) AS c FROM cells;
-- | c |
-- | 3 |
CREATE TABLE bad (n INT) SECONDARY_ENGINE_ATTRIBUTE='{"bourse":{"kind":"materialized","text":"SELEKT","time_zone":"+00:00"}}';
-- error: 1064
CREATE TABLE bad (n INT) SECONDARY_ENGINE_ATTRIBUTE='{"bourse":{"kind":"materialized","text":"SELECT n FROM t","time_zone":"Mars"}}';
-- error: 1298
CREATE TABLE bad (n INT) SECONDARY_ENGINE_ATTRIBUTE='{"bourse":{"kind":"computed"}}';
-- error: 1210
CREATE TABLE bad (n INT) SECONDARY_ENGINE_ATTRIBUTE='{"bourse":';
-- error: 1210
CREATE TABLE bad (n INT) SECONDARY_ENGINE_ATTRIBUTE='{"bourse":{"sources":[{"name":"s","kind":"files"}]}}';
-- error: 1210
CREATE TABLE IF NOT EXISTS t (n INT) SECONDARY_ENGINE_ATTRIBUTE='{"bourse":{"kind":"materialized","text":"SELECT 1"}}';
-- error: 1235
CREATE VIEW bad AS DEFINITION '{"bourse":{"text":"SELECT @n"}}';
-- error: 1351
CREATE VIEW bad AS DEFINITION '';
-- error: 1210
SELECT * FROM bad;
-- error: 1146
CREATE TABLE plain (n INT) SECONDARY_ENGINE_ATTRIBUTE='{"another":"engine"}';

-- A view that is not part of a dump fails at once.
SET foreign_key_checks = 0;
CREATE VIEW bad AS SELECT * FROM gone;
-- error: 1146
SET foreign_key_checks = 1;

-- A recipe shows and grants nothing beyond the account's privileges.
CREATE DATABASE restore_own;
CREATE TABLE restore_own.fed (n INT);
CREATE SOURCE restore_own.feed INTO restore_own.fed FROM FILES WITH (path='secret.csv');
CREATE USER restore_ann;
GRANT SELECT, INSERT, CREATE, DROP, CREATE VIEW ON restore_own.* TO restore_ann;
GRANT SELECT ON script_restore.a_totals TO restore_ann;
-- @connection ann restore_ann
SHOW CREATE TABLE restore_own.fed;
-- | Table | Create Table |
-- | fed | CREATE TABLE `fed` (\n  `n` int DEFAULT NULL\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
SHOW CREATE TABLE script_restore.a_totals;
-- | Table | Create Table |
-- | a_totals | CREATE TABLE `a_totals` (\n  `total` decimal(32,0) DEFAULT NULL\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
CREATE TABLE restore_own.copy (n INT)
  SECONDARY_ENGINE_ATTRIBUTE='{"bourse":{"kind":"materialized","text":"SELECT n FROM t","database":"script_restore","time_zone":"+00:00"}}';
-- error: 1142
CREATE VIEW restore_own.copy AS DEFINITION '{"bourse":{"text":"SELECT n FROM t","database":"script_restore"}}';
-- error: 1142
CREATE TABLE restore_own.copy (n INT)
  SECONDARY_ENGINE_ATTRIBUTE='{"bourse":{"sources":[{"name":"s","kind":"files","options":{"path":"secret.csv"}}]}}';
-- error: 1227
