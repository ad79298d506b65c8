-- answers: worked out on a calendar
CREATE TABLE t (id INT PRIMARY KEY, ts DATETIME(3), d DATE);
INSERT INTO t VALUES (1, '2024-03-08 14:34:59.999', '2024-03-31'), (2, '1969-12-31 23:59:59.750', '1969-12-31'), (3, NULL, NULL);
SELECT id, time_bucket('5m', ts) a, time_bucket('500ms', ts) b, time_bucket('1w', ts) c, time_bucket('1q', ts) d FROM t;
-- types: INT | DATETIME | DATETIME(1) | DATETIME | DATETIME
-- | id | a                   | b                     | c                   | d                   |
-- | 1  | 2024-03-08 14:30:00 | 2024-03-08 14:34:59.5 | 2024-03-04 00:00:00 | 2024-01-01 00:00:00 |
-- | 2  | 1969-12-31 23:55:00 | 1969-12-31 23:59:59.5 | 1969-12-29 00:00:00 | 1969-10-01 00:00:00 |
-- | 3  | NULL                | NULL                  | NULL                | NULL                |
SELECT id, time_bucket('1w', d) a, time_bucket('1y', d, '2000-04-01') b, time_bucket('1mo', d, '2000-01-15') c, time_bucket('1h', ts, '2024-01-01 09:30:00') e FROM t;
-- types: INT | DATE | DATE | DATE | DATETIME
-- | id | a          | b          | c          | e                   |
-- | 1  | 2024-03-25 | 2023-04-01 | 2024-03-15 | 2024-03-08 14:30:00 |
-- | 2  | 1969-12-29 | 1969-04-01 | 1969-12-15 | 1969-12-31 23:30:00 |
-- | 3  | NULL       | NULL       | NULL       | NULL                |
SELECT time_bucket('1d', ts, 'America/New_York') a, time_bucket('1d', ts, 'America/New_York', '2024-01-01 17:00:00') b, time_bucket('1h', ts, '+05:30') c,
  time_bucket('1mo', ts, '+05:30') d FROM t WHERE id = 1;
-- | a                   | b                   | c                   | d                   |
-- | 2024-03-08 05:00:00 | 2024-03-07 22:00:00 | 2024-03-08 14:30:00 | 2024-02-29 18:30:00 |
SET time_zone = '+09:00';
SELECT time_bucket('1d', ts) a, time_bucket('1d', ts, 'UTC') b, time_bucket('1d', ts, 'America/New_York') c FROM t WHERE id = 1;
-- | a                   | b                   | c                   |
-- | 2024-03-08 00:00:00 | 2024-03-08 09:00:00 | 2024-03-08 14:00:00 |
SELECT time_bucket('1M', ts) FROM t;
-- error: 1210 is not a width
SELECT time_bucket(id, ts) FROM t;
-- error: 1210 must be constants
SELECT time_bucket('1d', ts, 'Mars/Olympus') FROM t;
-- error: 1298
SELECT time_bucket('1d', ts, 'UTC', 'noon') FROM t;
-- error: 1292
