-- answers: worked out from the rows below
CREATE TABLE ticks (id INT PRIMARY KEY, day DATE, sector VARCHAR(40), ts DATETIME(3), price DECIMAL(38,10));
INSERT INTO ticks VALUES
  (1, '2024-01-02', 'Tech', '2024-01-02 09:30:00.125', 1234567890123456789012345678.0123456789),
  (2, '2024-01-02', 'tech', '2024-01-02 09:31:00', -0.0000000001),
  (3, '2024-01-02', 'Tech', '2024-01-02 10:00:00', 3),
  (4, '2024-01-03', '../a/b=c%2F 银行', '2024-01-03 09:30:00', 4),
  (5, '2024-01-03', NULL, '2024-01-03 09:30:00', NULL),
  (6, '2024-01-03', '', '2024-01-03 11:00:00', 6),
  (7, NULL, '__HIVE_DEFAULT_PARTITION__', NULL, 7),
  (8, '2024-01-04', '007', '2024-01-04 09:30:00', 8);
EXPORT ticks TO 'out/ticks' WITH (format='parquet', partition_by='day,sector');
-- affected: 8
SHOW WARNINGS;
-- | Level   | Code | Message                                                                                         |
-- | Warning | 1210 | The partition key 'sector' has empty texts, which readers other than read_file() take for NULL |
SELECT * FROM read_file('out/ticks') ORDER BY id;
-- types: BIGINT | DATE | VARCHAR | DATETIME(3) | DECIMAL(38,10)
-- | id | day        | sector                     | ts                      | price                                   |
-- | 1  | 2024-01-02 | Tech                       | 2024-01-02 09:30:00.125 | 1234567890123456789012345678.0123456789 |
-- | 2  | 2024-01-02 | tech                       | 2024-01-02 09:31:00.000 | -0.0000000001                           |
-- | 3  | 2024-01-02 | Tech                       | 2024-01-02 10:00:00.000 | 3.0000000000                            |
-- | 4  | 2024-01-03 | ../a/b=c%2F 银行           | 2024-01-03 09:30:00.000 | 4.0000000000                            |
-- | 5  | 2024-01-03 | NULL                       | 2024-01-03 09:30:00.000 | NULL                                    |
-- | 6  | 2024-01-03 |                            | 2024-01-03 11:00:00.000 | 6.0000000000                            |
-- | 7  | NULL       | __HIVE_DEFAULT_PARTITION__ | NULL                    | 7.0000000000                            |
-- | 8  | 2024-01-04 | 007                        | 2024-01-04 09:30:00.000 | 8.0000000000                            |

-- The names are Hive's. One file is read without its keys.
SELECT id FROM read_file('out/ticks/day=2024-01-03/sector=..%2Fa%2Fb%3Dc%252F 银行/part-00000.parquet');
-- | id |
-- | 4  |
SELECT id, day, sector FROM read_file('out/ticks/day=2024-01-04/');
-- | id | day        | sector |
-- | 8  | 2024-01-04 | 007    |
SELECT COUNT(*) AS n, COUNT(DISTINCT day) AS days FROM read_file('out/ticks/**/*.parquet');
-- | n | days |
-- | 8 | 3    |
SELECT id FROM read_file('out/ticks/day=*-02/*/*.parquet') ORDER BY id;
-- | id |
-- | 1  |
-- | 2  |
-- | 3  |

-- Pruning follows the column's collation, and takes any condition on the keys.
SELECT SUM(id) AS ids FROM read_file('out/ticks') WHERE sector = 'TECH' AND id > 1;
-- | ids |
-- | 5   |
SELECT rows_read FROM bourse.queries ORDER BY id DESC LIMIT 1;
-- | rows_read |
-- | 3         |
SELECT SUM(id) AS ids FROM read_file('out/ticks') WHERE DAY(day) = 4 OR day IS NULL AND price > 0;
-- | ids |
-- | 15  |
SELECT rows_read FROM bourse.queries ORDER BY id DESC LIMIT 1;
-- | rows_read |
-- | 2         |
SELECT COUNT(*) AS n FROM read_file('out/ticks') WHERE day > '2030-01-01';
-- | n |
-- | 0 |
SELECT id FROM read_file('out/ticks') WHERE day = '2024-01-04' OR id = 1 ORDER BY id;
-- | id |
-- | 1  |
-- | 8  |
SELECT COUNT(*) AS n FROM ticks t LEFT JOIN read_file('out/ticks') f ON f.id = t.id WHERE f.day IS NULL;
-- | n |
-- | 1 |
WITH f AS (SELECT * FROM read_file('out/ticks'))
SELECT COUNT(*) AS n FROM f a, f b WHERE a.day = '2024-01-02' AND b.day = '2024-01-04';
-- | n |
-- | 3 |

-- Expressions as keys, and the other ways to write the statement.
EXPORT SELECT id, ts FROM ticks WHERE id < 5 TO 'hours' WITH (partition_by='DATE(ts), id % 2 AS bucket');
-- affected: 4
SELECT id, date_ts, bucket FROM read_file('hours') WHERE bucket = 0 ORDER BY id;
-- | id | date_ts    | bucket |
-- | 2  | 2024-01-02 | 0      |
-- | 4  | 2024-01-03 | 0      |
export table ticks to 'hours' partition by (DAY) with (FORMAT='CSV', overwrite=true);
-- affected: 8
SELECT COUNT(*) AS n FROM read_file('hours');
-- | n |
-- | 8 |
EXPORT (SELECT sector, SUM(id) AS total FROM ticks WHERE id < 4 GROUP BY sector) TO 'totals';
SELECT total FROM read_file('totals');
-- | total |
-- | 6     |
EXPORT (SELECT id, day FROM ticks WHERE id > 99) TO 'none' WITH (partition_by='day');
-- affected: 0
SELECT id, day FROM read_file('none');
-- | id | day |

-- A failure leaves nothing, and keeps what it would have replaced.
EXPORT ticks TO 'hours';
-- error: 1086 overwrite=TRUE
EXPORT ticks TO 'out' WITH (overwrite=TRUE);
-- error: 1086 only what EXPORT wrote
EXPORT ticks TO 'hours' WITH (partition_by='id, REPEAT(''x'', id * 40) AS wide', overwrite=TRUE);
-- error: 1210 too long
SELECT COUNT(*) AS n FROM read_file('hours');
-- | n |
-- | 8 |
EXPORT ticks TO 'failed/here' WITH (partition_by='REPEAT(''x'', id * 40) AS wide');
-- error: 1210 too long
SELECT * FROM read_file('failed');
-- error: 29
SELECT * FROM read_file('.draft*');
-- error: 29 no files
EXPORT ticks TO '../elsewhere';
-- error: 1290
EXPORT ticks TO '.' WITH (overwrite=TRUE);
-- error: 1210
EXPORT ticks TO 'x' WITH (partition_by='month');
-- error: 1054 'month'
EXPORT ticks TO 'x' WITH (partition_by='day sector');
-- error: 1210 comma
EXPORT ticks TO 'x' WITH (partition_by='day; sector');
-- error: 1064
EXPORT ticks TO 'x' WITH (partition_by='day,day');
-- error: 1210 twice
EXPORT ticks TO 'x' WITH (partition_by='DATE(ts) AS day');
-- error: 1060
EXPORT (SELECT day FROM ticks) TO 'x' WITH (partition_by='day');
-- error: 1210 every column
EXPORT ticks TO 'x' WITH (format='orc');
-- error: 1210 'parquet'
EXPORT ticks TO 'x' WITH (partitions='day');
-- error: 1210 partition_by
EXPORT ticks 'x';
-- error: 1064 EXPORT table TO

CREATE USER clerk;
GRANT SELECT ON script_partitions.* TO clerk;
CREATE USER porter;
GRANT FILE ON *.* TO porter;
-- @connection clerk clerk
EXPORT script_partitions.ticks TO 'x';
-- error: 1227
SELECT * FROM read_file('out/ticks');
-- error: 1227
-- @connection porter porter
EXPORT script_partitions.ticks TO 'x';
-- error: 1142
