-- answers: worked out from the rows below
CREATE TABLE ticks (ticker VARCHAR(8), ts DATETIME, size INT);
CREATE MATERIALIZED VIEW final EMIT ON WINDOW CLOSE WITH (watermark = '10s') AS
  SELECT ticker, time_bucket('1m', ts) AS minute, SUM(size) AS volume FROM ticks GROUP BY ticker, minute;
CREATE MATERIALIZED VIEW bursts AS SELECT ticker, window_start, window_end, SUM(size) AS volume
  FROM session(TABLE ticks, 'ts', '20s', 'ticker') GROUP BY ticker, window_start, window_end EMIT ON WINDOW CLOSE;
CREATE MATERIALIZED VIEW each_row AS SELECT size, window_end FROM tumble(TABLE ticks, 'ts', '1m') EMIT ON WINDOW CLOSE WATERMARK INTERVAL 0 SECOND;
CREATE MATERIALIZED VIEW total AS SELECT SUM(volume) AS volume FROM final;
SELECT name, strategy, watermark, late_rows FROM bourse.views;
-- | name     | strategy              | watermark | late_rows |
-- | final    | merge, close          | NULL      | 0         |
-- | bursts   | session, merge, close | NULL      | 0         |
-- | each_row | close                 | NULL      | 0         |
-- | total    | merge                 | NULL      | NULL      |
INSERT INTO ticks VALUES ('IDLE', '2024-01-02 09:30:05', 1), ('IBM', '2024-01-02 09:30:50', 2), ('IBM', '2024-01-02 09:31:09', 4);
INSERT INTO ticks VALUES ('IBM', '2024-01-02 09:30:59', 8);
SELECT COUNT(*) n FROM final;
-- | n |
-- | 0 |
BEGIN;
INSERT INTO ticks VALUES ('IBM', '2030-01-01', 1000);
ROLLBACK;
-- @restart
INSERT INTO ticks VALUES ('IBM', '2024-01-02 09:31:10', 16);
SELECT * FROM final;
-- | ticker | minute              | volume |
-- | IDLE   | 2024-01-02 09:30:00 | 1      |
-- | IBM    | 2024-01-02 09:30:00 | 10     |
CHECK TABLE final;
-- | Table                | Op    | Msg_type | Msg_text |
-- | script_closing.final | check | status   | OK       |

INSERT INTO ticks VALUES ('IDLE', '2024-01-02 09:30:06', 32);
SHOW WARNINGS;
-- | Level   | Code  | Message |
-- | Warning | <any> | <any>   |
-- | Warning | <any> | <any>   |
-- | Warning | <any> | <any>   |
INSERT INTO ticks VALUES ('IBM', '2024-01-02 09:31:30', 64);
SELECT * FROM total;
-- | volume |
-- | 11     |
SELECT * FROM bursts;
-- | ticker | window_start        | window_end          | volume |
-- | IDLE   | 2024-01-02 09:30:05 | 2024-01-02 09:30:25 | 1      |
-- | IBM    | 2024-01-02 09:30:50 | 2024-01-02 09:31:30 | 30     |
SELECT name, watermark, late_rows FROM bourse.views WHERE late_rows > 0;
-- | name     | watermark                  | late_rows |
-- | final    | 2024-01-02 09:31:20.000000 | 1         |
-- | bursts   | 2024-01-02 09:31:30.000000 | 1         |
-- | each_row | 2024-01-02 09:31:30.000000 | 2         |
CHECK TABLE final;
-- | Table                | Op    | Msg_type | Msg_text |
-- | script_closing.final | check | Error    | <any>    |
-- | script_closing.final | check | error    | Corrupt  |
REFRESH MATERIALIZED VIEW final;
SELECT * FROM total;
-- | volume |
-- | 43     |
UPDATE ticks SET size = 3 WHERE size = 2;
SELECT late_rows FROM bourse.views WHERE name = 'final';
-- | late_rows |
-- | 1         |

-- Deleting the row that bridged two parts of an open session leaves the first part closed.
INSERT INTO ticks VALUES ('IBM', '2024-01-02 09:31:45', 128), ('IBM', '2024-01-02 09:32:00', 256);
DELETE FROM ticks WHERE size = 128;
SELECT window_end, volume FROM bursts WHERE volume > 30;
-- | window_end          | volume |
-- | 2024-01-02 09:31:50 | 64     |

CREATE MATERIALIZED VIEW wrong AS SELECT ticker, MAX(window_end) FROM tumble(TABLE ticks, 'ts', '1m') GROUP BY ticker EMIT ON WINDOW CLOSE;
-- error: 1210 needs each row to belong to one window
CREATE MATERIALIZED VIEW wrong AS SELECT * FROM ticks EMIT ON WINDOW CLOSE;
-- error: 1210 needs each row to belong to one window
CREATE MATERIALIZED VIEW wrong AS SELECT * FROM tumble(TABLE ticks, 'ts', '1m') EMIT ON WINDOW CLOSE WATERMARK 'soon';
-- error: 1210 not 'soon'
CREATE MATERIALIZED VIEW wrong REFRESH EVERY '1m' AS SELECT * FROM tumble(TABLE ticks, 'ts', '1m') EMIT ON WINDOW CLOSE;
-- error: 1235 REFRESH EVERY
