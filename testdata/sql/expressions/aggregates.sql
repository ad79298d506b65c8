-- answers: mysql
CREATE TABLE t (id INT PRIMARY KEY, g INT, n INT, price DECIMAL(10,2), s VARCHAR(9), e ENUM('low', 'high'), day DATE);
INSERT INTO t VALUES (1, 1, 1, 1, 'b', 'low', '2024-01-02'), (2, 1, 1, 1, 'Á', 'high', '2024-01-01'), (3, 1, -4, 1, 'C', 'low', NULL),
  (4, 2, 7, 2.55, 'c', NULL, '1999-12-31'), (5, 2, NULL, NULL, NULL, NULL, NULL);
-- affected: 5
SELECT g, SUM(n), AVG(n), AVG(price), AVG(n) * 1000, SUM(price / 3), SUM(n > 0) FROM t GROUP BY g;
-- | g | SUM(n) | AVG(n)  | AVG(price) | AVG(n) * 1000 | SUM(price / 3) | SUM(n > 0) |
-- | 1 | -2     | -0.6667 | 1.000000   | -666.6667     | 0.999999       | 2          |
-- | 2 | 7      | 7.0000  | 2.550000   | 7000.0000     | 0.850000       | 1          |
SELECT g, SUM(DISTINCT price), AVG(DISTINCT n) FROM t GROUP BY g;
-- | g | SUM(DISTINCT price) | AVG(DISTINCT n) |
-- | 1 | 1.00                | -1.5000         |
-- | 2 | 2.55                | 7.0000          |
SELECT SUM(price / 3), AVG(price / 3), SUM(price / 3) * 100 FROM t;
-- | SUM(price / 3) | AVG(price / 3) | SUM(price / 3) * 100 |
-- | 1.850000       | 0.4624999998   | 185.000000           |
SELECT COUNT(DISTINCT s), COUNT(DISTINCT n, price), MIN(s), MIN(e), MAX(day), BIT_AND(n), BIT_OR(n), BIT_XOR(n), STDDEV(n), VAR_SAMP(price) FROM t;
-- | COUNT(DISTINCT s) | COUNT(DISTINCT n, price) | MIN(s) | MIN(e) | MAX(day)   | BIT_AND(n) | BIT_OR(n)            | BIT_XOR(n)           | STDDEV(n)         | VAR_SAMP(price)    |
-- | 3                 | 3                        | Á      | high   | 2024-01-02 | 0          | 18446744073709551615 | 18446744073709551611 | 3.897114317029974 | 0.6006249999999999 |
SELECT COUNT(*), SUM(n), AVG(n), MIN(s), GROUP_CONCAT(s), BIT_AND(n), BIT_OR(n), STDDEV(n), JSON_ARRAYAGG(n), JSON_OBJECTAGG(id, n) FROM t WHERE id < 0;
-- | COUNT(*) | SUM(n) | AVG(n) | MIN(s) | GROUP_CONCAT(s) | BIT_AND(n)           | BIT_OR(n) | STDDEV(n) | JSON_ARRAYAGG(n) | JSON_OBJECTAGG(id, n) |
-- | 0        | NULL   | NULL   | NULL   | NULL            | 18446744073709551615 | 0         | NULL      | NULL             | NULL                  |
SELECT GROUP_CONCAT(DISTINCT e), GROUP_CONCAT(DISTINCT n ORDER BY n DESC SEPARATOR ' '), GROUP_CONCAT(id, ':', price ORDER BY day DESC, id) FROM t;
-- | GROUP_CONCAT(DISTINCT e) | GROUP_CONCAT(DISTINCT n ORDER BY n DESC SEPARATOR ' ') | GROUP_CONCAT(id, ':', price ORDER BY day DESC, id) |
-- | low,high                 | 7 1 -4 | 1:1.00,2:1.00,4:2.55,3:1.00 |
SELECT JSON_ARRAYAGG(price), JSON_ARRAYAGG(s), JSON_OBJECTAGG(g, day) FROM t;
-- | JSON_ARRAYAGG(price)           | JSON_ARRAYAGG(s)           | JSON_OBJECTAGG(g, day) |
-- | [1.00, 1.00, 1.00, 2.55, null] | ["b", "Á", "C", "c", null] | {"1": null, "2": null} |
SELECT JSON_OBJECTAGG(s, n) FROM t;
-- error: 3158
SELECT id, LAG(price) OVER w, LEAD(n, 2, 0.5) OVER w, NTILE(2) OVER w, NTH_VALUE(s, 2) OVER w, RANK() OVER (ORDER BY s), CUME_DIST() OVER (ORDER BY e)
  FROM t WINDOW w AS (ORDER BY id);
-- | id | LAG(price) OVER w | LEAD(n, 2, 0.5) OVER w | NTILE(2) OVER w | NTH_VALUE(s, 2) OVER w | RANK() OVER (ORDER BY s) | CUME_DIST() OVER (ORDER BY e) |
-- | 5  | 2.55              | 0.5                    | 2               | Á                      | 1                        | 0.4                           |
-- | 4  | 1.00              | 0.5                    | 2               | Á                      | 4                        | 0.4                           |
-- | 1  | NULL              | -4.0                   | 1               | NULL                   | 3                        | 0.8                           |
-- | 3  | 1.00              | NULL                   | 1               | Á                      | 4                        | 0.8                           |
-- | 2  | 1.00              | 7.0                    | 1               | Á                      | 2                        | 1                             |
SELECT id, AVG(price) OVER w, MIN(s) OVER w, BIT_OR(n) OVER w, JSON_ARRAYAGG(n) OVER w FROM t WINDOW w AS (ORDER BY id ROWS 1 PRECEDING);
-- | id | AVG(price) OVER w | MIN(s) OVER w | BIT_OR(n) OVER w     | JSON_ARRAYAGG(n) OVER w |
-- | 1  | 1.000000          | b             | 1                    | [1]                     |
-- | 2  | 1.000000          | Á             | 1                    | [1, 1]                  |
-- | 3  | 1.000000          | Á             | 18446744073709551613 | [1, -4]                 |
-- | 4  | 1.775000          | C             | 18446744073709551615 | [-4, 7]                 |
-- | 5  | 2.550000          | c             | 7                    | [7, null]               |
SET group_concat_max_len = 4;
SELECT GROUP_CONCAT(id ORDER BY id) FROM t;
-- | GROUP_CONCAT(id ORDER BY id) |
-- | 1,2,                         |
