-- answers: mysql
CREATE TABLE t (a BIGINT UNSIGNED, b TINYINT UNSIGNED);
INSERT INTO t VALUES (0, 1), (7, 0), (18446744073709551615, 200);
-- affected: 3
SET sql_mode = 'NO_UNSIGNED_SUBTRACTION';
SELECT a - b AS x, b - 5 AS y, 1 - a AS z, a + b AS s FROM t WHERE b < 2;
-- | x  | y  | z  | s |
-- | -1 | -4 | 1  | 1 |
-- | 7  | -5 | -6 | 7 |
SELECT a - b FROM t;
-- error: 1690
SELECT a - a AS x FROM t;
-- | x |
-- | 0 |
-- | 0 |
-- | 0 |
SET sql_mode = DEFAULT;
SELECT b - 5 FROM t;
-- error: 1690
