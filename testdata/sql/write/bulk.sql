-- answers: mysql
-- These statements have too many rows to be taken one at a time.
CREATE TABLE digits (d INT);
INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
-- affected: 10
CREATE TABLE n AS SELECT a.d + 10 * b.d + 100 * c.d + 1000 * d.d + 10000 * e.d AS n FROM digits a, digits b, digits c, digits d, digits e;
CREATE TABLE t (id INT PRIMARY KEY, code VARCHAR(9) UNIQUE, v BIGINT NOT NULL, twice BIGINT AS (v * 2), CHECK (v >= 0));
INSERT INTO t (id, code, v) SELECT n, CONCAT('k', n), n FROM n WHERE n < 5000;
-- affected: 5000
INSERT INTO t (id, code, v) SELECT n, CONCAT('K', n - 1), n FROM n WHERE n >= 5000;
-- error: 1062
INSERT INTO t (id, v) SELECT IF(n = 77777, 5000, n), n FROM n WHERE n >= 5000;
-- error: 1062
INSERT INTO t (id, v) SELECT n, NULLIF(n, 77777) FROM n WHERE n >= 5000;
-- error: 1048
INSERT INTO t (id, v) SELECT n, 77777 - n FROM n WHERE n >= 5000;
-- error: 3819
INSERT IGNORE INTO t (id, v) SELECT n, 7000 - n FROM n WHERE n BETWEEN 5000 AND 8000;
-- affected: 2001
INSERT IGNORE INTO t (id, v) SELECT n, 1 FROM n WHERE n < 10000;
-- affected: 2999
REPLACE INTO t (id, code, v) SELECT n, CONCAT('k', n + 1), 2 FROM n WHERE n < 3000 ORDER BY n;
-- affected: 6001
INSERT INTO t (id, v) SELECT n % 20000, n FROM n ORDER BY n ON DUPLICATE KEY UPDATE v = (v * 3 + VALUES(v)) % 1000003;
-- affected: 189999
SELECT COUNT(*), COUNT(code), SUM(id), SUM(v), SUM(twice) FROM t;
-- | COUNT(*) | COUNT(code) | SUM(id)   | SUM(v)     | SUM(twice)  |
-- | 20000    | 4999        | 199990000 | 8038122381 | 16076244762 |
UPDATE t SET id = id + 100000, v = v + 1 WHERE id % 2 = 0;
-- affected: 10000
UPDATE t SET id = id + 100001 WHERE id < 100000;
-- error: 1062
UPDATE IGNORE t SET code = CONCAT('z', id % 1500);
-- affected: 1500
DELETE t FROM t JOIN n ON n.n DIV 3 = t.id WHERE n.n % 5 = 0;
-- affected: 6000
SELECT COUNT(*), COUNT(code), SUM(id), SUM(v), SUM(twice), SUM(IF(code LIKE 'z%', id, 0)) AS renamed FROM t;
-- | COUNT(*) | COUNT(code) | SUM(id)    | SUM(v)     | SUM(twice)  | renamed  |
-- | 14000    | 3499        | 1140002000 | 5626965892 | 11253931784 | 75787650 |

CREATE TABLE a (id INT AUTO_INCREMENT PRIMARY KEY, n INT UNIQUE);
INSERT INTO a (n) SELECT n FROM n WHERE n < 3000 ORDER BY n DESC;
-- affected: 3000
INSERT IGNORE INTO a (n) SELECT n FROM n WHERE n BETWEEN 3000 AND 5999 ORDER BY n;
-- affected: 3000
INSERT IGNORE INTO a (n) SELECT n FROM n WHERE n < 9000 ORDER BY n;
-- affected: 3000
SELECT COUNT(*), MAX(id), SUM(id * n) FROM a;
-- | COUNT(*) | MAX(id) | SUM(id * n)  |
-- | 9000     | 11190   | 302552570000 |

-- Rows this wide take several chunks, and each must see what the earlier ones did.
CREATE TABLE wide (id INT PRIMARY KEY, code INT UNIQUE, v BIGINT, pad TEXT);
INSERT INTO wide SELECT n % 700, n % 700, n, REPEAT('x', 2000) FROM n WHERE n < 30000 ORDER BY n
  ON DUPLICATE KEY UPDATE v = (v * 3 + VALUES(v)) % 1000003, code = code + IF(VALUES(v) % 99 = 0, 1000, 0);
-- affected: 59300
SELECT COUNT(*), SUM(code), SUM(v) FROM wide;
-- | COUNT(*) | SUM(code) | SUM(v)    |
-- | 700      | 540650    | 350836213 |
