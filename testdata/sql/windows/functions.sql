-- answers: worked out from the rows below
CREATE TABLE ticks (ticker VARCHAR(8), ts DATETIME(3), price DECIMAL(8,2));
INSERT INTO ticks VALUES ('IBM', '2024-01-31 09:30:00', 10), ('ibm', '2024-01-31 09:34:59.999', 12), ('HPQ', '2024-01-31 09:35:00', 5),
  ('IBM', '2024-01-31 09:39:59.999', 11), ('IBM', NULL, 99);
SELECT * FROM tumble(TABLE ticks, 'ts', '5m') WHERE price > 10;
-- types: VARCHAR | DATETIME(3) | DECIMAL(8,2) | DATETIME | DATETIME
-- | ticker | ts                      | price | window_start        | window_end          |
-- | ibm    | 2024-01-31 09:34:59.999 | 12.00 | 2024-01-31 09:30:00 | 2024-01-31 09:35:00 |
-- | IBM    | 2024-01-31 09:39:59.999 | 11.00 | 2024-01-31 09:35:00 | 2024-01-31 09:40:00 |
SELECT window_start, window_end, SUM(price) total FROM hop(TABLE ticks, 'ts', '10m', '5m') GROUP BY window_start, window_end;
-- | window_start        | window_end          | total |
-- | 2024-01-31 09:25:00 | 2024-01-31 09:35:00 | 22.00 |
-- | 2024-01-31 09:30:00 | 2024-01-31 09:40:00 | 38.00 |
-- | 2024-01-31 09:35:00 | 2024-01-31 09:45:00 | 16.00 |
SELECT h.window_start, COUNT(*) n FROM hop(TABLE ticks, DESCRIPTOR(ts), size => INTERVAL 1 MINUTE, slide => INTERVAL '5' MINUTE) h GROUP BY 1;
-- | window_start        | n |
-- | 2024-01-31 09:30:00 | 1 |
-- | 2024-01-31 09:35:00 | 1 |
SELECT DISTINCT window_start, window_end FROM hop(TABLE (SELECT DATE(ts) day FROM ticks), day, '2mo', '1mo');
-- | window_start | window_end |
-- | 2023-12-01   | 2024-02-01 |
-- | 2024-01-01   | 2024-03-01 |
SELECT DISTINCT window_start FROM tumble(TABLE ticks, 'TS', '1h', origin => TIMESTAMP '2020-01-01 09:35:00');
-- | window_start        |
-- | 2024-01-31 08:35:00 |
-- | 2024-01-31 09:35:00 |
SELECT window_end FROM tumble(TABLE (SELECT TIMESTAMP '9999-12-31 12:00:00' ts), 'ts', '1d');
-- | window_end          |
-- | 9999-12-31 23:59:59 |
SELECT price, window_start, window_end FROM session(TABLE ticks, 'ts', '5m', partition_by => 'ticker');
-- | price | window_start            | window_end              |
-- | 10.00 | 2024-01-31 09:30:00.000 | 2024-01-31 09:39:59.999 |
-- | 12.00 | 2024-01-31 09:30:00.000 | 2024-01-31 09:39:59.999 |
-- | 5.00  | 2024-01-31 09:35:00.000 | 2024-01-31 09:40:00.000 |
-- | 11.00 | 2024-01-31 09:39:59.999 | 2024-01-31 09:44:59.999 |
SELECT COUNT(DISTINCT window_start) n FROM session(TABLE ticks PARTITION BY ticker, DESCRIPTOR(ts), INTERVAL 5 MINUTE);
-- | n |
-- | 3 |
WITH t AS (SELECT * FROM ticks) SELECT DISTINCT window_start, window_end FROM session(TABLE t, 'ts', '5m');
-- | window_start            | window_end              |
-- | 2024-01-31 09:30:00.000 | 2024-01-31 09:44:59.999 |
SELECT window_end, COUNT(*) n FROM TABLE(tumble(TABLE ticks, 'ts', '1d')) w GROUP BY w.window_start;
-- | window_end          | n |
-- | 2024-02-01 00:00:00 | 4 |
SELECT window_end FROM session(TABLE ticks, 'ts', '5m', 'ticker') GROUP BY window_start;
-- error: 1055
PREPARE counted FROM 'SELECT COUNT(*) n FROM hop(TABLE ticks, ?, ?, ?)';
SET @name = 'ts', @size = '15m', @slide = '5m';
EXECUTE counted USING @name, @size, @slide;
-- | n  |
-- | 12 |

SELECT * FROM hop(TABLE ticks, 'ts', '5m', '10m');
-- error: 1210 the slide is longer than the size
SELECT * FROM hop(TABLE ticks, 'ts', '1d', '1s');
-- error: 1210 86400 windows
SELECT * FROM hop(TABLE ticks, 'ts', '10m');
-- error: 1210 slide is missing
SELECT * FROM tumble(TABLE ticks, 'when', '5m');
-- error: 1210 no column 'when'
SELECT * FROM tumble(TABLE ticks, 'price', '5m');
-- error: 1210 must be a DATETIME
SELECT * FROM tumble(TABLE ticks, 'ts', '0m');
-- error: 1210 size must be a length of time
SELECT * FROM tumble(TABLE ticks, 'ts', NULL);
-- error: 1210 not NULL
SELECT * FROM tumble(TABLE ticks, 'ts', '1mo', '2024-01-31');
-- error: 1210 a day that every month has
SELECT * FROM session(TABLE ticks, 'ts', '1mo');
-- error: 1210 fixed length
SELECT * FROM tumble(TABLE tumble(TABLE ticks, 'ts', '1m'), 'ts', '5m');
-- error: 1210 already has a column window_start
CREATE MATERIALIZED VIEW moving AS SELECT * FROM tumble(TABLE ticks, 'ts', '1h', origin => NOW());
-- error: 1235 not a constant
CREATE USER guest;
-- @connection guest guest
SELECT * FROM tumble(TABLE script_functions.ticks, 'ts', '5m');
-- error: 1142
