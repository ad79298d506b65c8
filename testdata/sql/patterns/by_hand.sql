-- answers: worked out from the rows below
CREATE TABLE s (ticker VARCHAR(4), step INT, v DOUBLE);
INSERT INTO s VALUES ('A', 1, 5), ('A', 2, 5), ('A', 3, 5), ('a', 4, 7), ('A', 5, NULL), ('A', 6, 6), ('A', 7, 1),
  ('B', 1, 3), ('B', 2, 2), ('C', 1, 1e12 + 1), ('C', 2, 1e12 + 3), ('C', 3, 1e12 + 2);
-- A stretch skips a NULL, never runs into the next ticker, and loses nothing to a high level.
SELECT ticker, start_ts, end_ts, ROUND(distance, 9) d, ROUND(correlation, 9) r FROM match_pattern(TABLE s, '1, 3, 2');
-- | ticker | start_ts | end_ts | d | r |
-- | A      | 3        | 6      | 0 | 1 |
-- | C      | 1        | 3      | 0 | 1 |
SELECT COUNT(*) n FROM match_pattern(TABLE s, pattern => '[1 3 2]', overlap => TRUE);
-- | n |
-- | 4 |
CREATE TABLE p (k INT, y DECIMAL(4,1));
INSERT INTO p VALUES (2, 5), (1, 5), (3, 4);
SELECT * FROM match_pattern(TABLE s, TABLE p, 2, normalize => FALSE);
-- | rank | ticker | start_ts | end_ts | distance     | correlation  |
-- | 1    | A      | 1        | 3      | 1            | NULL         |
-- | 2    | A      | 4        | 7      | ~3.741657386 | ~0.987829161 |
SELECT COUNT(*) n FROM match_pattern(TABLE p, '1,2,3,4');
-- | n |
-- | 0 |
SELECT * FROM match_pattern(TABLE s);
-- error: 1210 pattern must be given once
SELECT * FROM match_pattern(TABLE s, '2,2,2');
-- error: 1210 has no shape
SELECT * FROM match_pattern(TABLE s, '1,,2');
-- error: 1210 item 2 of pattern must be a number
SELECT * FROM match_pattern(TABLE s, '1,NaN');
-- error: 1210 item 2 of pattern must be a number
SELECT * FROM match_pattern(TABLE s, pattern => '1');
-- error: 1210 from 2 to 100000 values, not 1
SELECT * FROM match_pattern(TABLE s, TABLE s);
-- error: 1210 pattern must be one series
SELECT * FROM match_pattern(TABLE s, TABLE (SELECT y FROM p) AS q);
-- error: 1210 pattern needs a column ts
SELECT * FROM match_pattern(TABLE s, TABLE p, top => 0);
-- error: 1210 top must be a whole number from 1 to 100000
