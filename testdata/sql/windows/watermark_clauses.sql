-- answers: worked out from the rows
CREATE TABLE t (ts DATETIME);
CREATE MATERIALIZED VIEW a WITH (watermark = '10s') AS SELECT window_end FROM tumble(TABLE t, 'ts', '1m') GROUP BY window_end EMIT ON WINDOW CLOSE;
CREATE MATERIALIZED VIEW b WATERMARK 20 SECOND EMIT ON WINDOW CLOSE AS SELECT window_end FROM tumble(TABLE t, 'ts', '1m') GROUP BY window_end;
CREATE MATERIALIZED VIEW c EMIT ON WINDOW CLOSE AS SELECT window_end FROM tumble(TABLE t, 'ts', '1m') GROUP BY window_end WITH (watermark = '30s');
CREATE MATERIALIZED VIEW d AS SELECT window_end FROM tumble(TABLE t, 'ts', '1m') GROUP BY window_end WATERMARK INTERVAL '40' SECOND EMIT ON WINDOW CLOSE;
-- @restart
INSERT INTO t VALUES ('2024-01-02 09:31:00');
SELECT name, watermark FROM bourse.views;
-- | name | watermark                  |
-- | a    | 2024-01-02 09:30:50.000000 |
-- | b    | 2024-01-02 09:30:40.000000 |
-- | c    | 2024-01-02 09:30:30.000000 |
-- | d    | 2024-01-02 09:30:20.000000 |
CREATE MATERIALIZED VIEW wrong WITH (watermark = '10s') AS SELECT * FROM tumble(TABLE t, 'ts', '1m');
-- error: 1210 A watermark needs EMIT ON WINDOW CLOSE
CREATE MATERIALIZED VIEW wrong WITH (delay = '10s') AS SELECT * FROM tumble(TABLE t, 'ts', '1m') EMIT ON WINDOW CLOSE;
-- error: 1210 The one option
CREATE MATERIALIZED VIEW wrong AS SELECT * FROM tumble(TABLE t, 'ts', '1m') EMIT ON WINDOW CLOSE WATERMARK FOR ts AS ts - INTERVAL 5 SECOND;
-- error: 1210 as in WATERMARK '5s'
