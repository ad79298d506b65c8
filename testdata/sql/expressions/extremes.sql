-- answers: worked out from the rows above; a tie goes to the least value in min_by, and the greatest in max_by
CREATE TABLE t (g VARCHAR(2), at DATETIME(6), day DATE, n BIGINT, small DECIMAL(3,1), wide DECIMAL(18,17));
INSERT INTO t VALUES
  ('a', '1960-01-01 00:00:00', '1960-01-01', -9223372036854775808, -99.9, -9.99999999999999999),
  ('A', '1960-01-01 00:00:00', '1960-01-01', 5, 0.1, 0.00000000000000001),
  ('a', '9999-12-31 23:59:59.999999', '9999-12-31', 9223372036854775807, -0.1, 9.99999999999999999),
  ('a', '9999-12-31 23:59:59.999999', '9999-12-31', -1, NULL, 1),
  ('a', NULL, NULL, 7, 7, 7), ('b', '2024-01-01 00:00:00', '2024-01-01', NULL, NULL, NULL);
SELECT min_by(n, at) a, max_by(n, day) b, min_by(small, day) c, max_by(small, at) d, min_by(wide, n) e, max_by(wide, at) f, max_by(n, small) g
FROM t GROUP BY t.g;
-- | a                    | b                   | c     | d    | e                    | f                   | g    |
-- | -9223372036854775808 | 9223372036854775807 | -99.9 | -0.1 | -9.99999999999999999 | 9.99999999999999999 | 7    |
-- | NULL                 | NULL                | NULL  | NULL | NULL                 | NULL                | NULL |
SELECT min_by(2.5, 1) a, max_by(-3, at) b, max_by(CAST(NULL AS SIGNED), at) c, min_by(n, CAST(NULL AS DATE)) d FROM t;
-- | a   | b  | c    | d    |
-- | 2.5 | -3 | NULL | NULL |
SELECT n, max_by(small, n) OVER (ORDER BY n ROWS 1 PRECEDING) AS latest FROM t WHERE n BETWEEN -1 AND 7;
-- | n  | latest |
-- | -1 | NULL   |
-- | 5  | 0.1    |
-- | 7  | 7.0    |
