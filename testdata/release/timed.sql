-- answers: worked out from the rows above
CREATE TABLE ticks (ts DATETIME, size INT) RETENTION '36500d' ON ts;
CREATE MATERIALIZED VIEW closed AS SELECT window_start, SUM(size) AS volume FROM tumble(TABLE ticks, 'ts', '5m') GROUP BY window_start
  EMIT ON WINDOW CLOSE WATERMARK '30s';
INSERT INTO ticks VALUES ('2024-01-02 09:31:00', 1), ('2024-01-02 09:36:00', 10);
CREATE MATERIALIZED VIEW periodic REFRESH EVERY '1d' AS SELECT SUM(size) AS volume FROM ticks;
CREATE TABLE runs (n INT);
CREATE EVENT later ON SCHEDULE EVERY 1 SECOND DISABLE DO INSERT INTO runs VALUES (42);

-- @restart
SELECT * FROM closed;
-- | window_start        | volume |
-- | 2024-01-02 09:30:00 | 1      |
INSERT INTO ticks VALUES ('2024-01-02 09:41:00', 100);
SELECT * FROM closed;
-- | window_start        | volume |
-- | 2024-01-02 09:30:00 | 1      |
-- | 2024-01-02 09:35:00 | 10     |
REFRESH MATERIALIZED VIEW periodic;
SELECT * FROM periodic;
-- | volume |
-- | 111    |
SELECT period, column_name FROM bourse.retention WHERE name = 'ticks';
-- | period | column_name |
-- | 36500d | ts          |
ALTER EVENT later ENABLE;
-- @retry
SELECT DISTINCT n FROM runs;
-- | n  |
-- | 42 |
