-- answers: mysql
-- The later rows of these statements stay text until they are written.
CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, day DATE, amount DECIMAL(8,2), note VARCHAR(5));
SET @rows = CONCAT('(''2026-01-01'', 1, ''first'')', REPEAT(', (''2026-01-02'', -0.25, NULL), (20260103, 1.005, x''41'')', 1500));
SET @q = CONCAT('INSERT INTO t (day, amount, note) VALUES ', @rows, ', (NULL, TRUE, ''it''''s'')');
PREPARE s FROM @q;
EXECUTE s;
SELECT day, note, COUNT(*), SUM(amount), MIN(id), MAX(id) FROM t GROUP BY day, note ORDER BY 5;
-- | day        | note  | COUNT(*) | SUM(amount) | MIN(id) | MAX(id) |
-- | 2026-01-01 | first | 1        | 1.00        | 1       | 1       |
-- | 2026-01-02 | NULL  | 1500     | -375.00     | 2       | 3000    |
-- | 2026-01-03 | A     | 1500     | 1515.00     | 3       | 3001    |
-- | NULL       | it's  | 1        | 1.00        | 3002    | 3002    |

-- A fault in the last row undoes all.
SET @q = CONCAT('INSERT INTO t (day, amount, note) VALUES ', @rows, ', (NULL, 1, ''too long'')');
PREPARE s FROM @q;
EXECUTE s;
-- error: 1406
SET @q = CONCAT('INSERT INTO t (day, amount, note) VALUES ', @rows, ', (NULL, 1)');
PREPARE s FROM @q;
-- error: 1136
SET @q = CONCAT('INSERT INTO t (day, amount, note) VALUES ', @rows, ', (NULL, 1e999, NULL)');
PREPARE s FROM @q;
-- error: 1367
SELECT COUNT(*) FROM t;
-- | COUNT(*) |
-- | 3002     |

CREATE TABLE counts (k INT PRIMARY KEY, n INT);
SET @q = CONCAT('INSERT INTO counts VALUES (1, 1)', REPEAT(', (1, 2), (2, 3)', 600), ' AS new ON DUPLICATE KEY UPDATE n = counts.n + new.n');
PREPARE s FROM @q;
EXECUTE s;
SELECT * FROM counts ORDER BY k;
-- | k | n    |
-- | 1 | 1201 |
-- | 2 | 1800 |

CREATE TABLE g (a INT, b INT AS (a + 1));
SET @q = CONCAT('INSERT INTO g VALUES (1, DEFAULT)', REPEAT(', (1, DEFAULT)', 682), REPEAT(', (1, 2)', 10));
PREPARE s FROM @q;
-- error: 3105
