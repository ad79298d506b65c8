-- answers: mysql
CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR(5) NOT NULL DEFAULT 'none', a INT, b DECIMAL(10,6), UNIQUE (name));
INSERT INTO t VALUES (1, 'one', 1, NULL), (2, 'two', 2, NULL), (3, 'three', NULL, 3);
-- affected: 3
UPDATE t SET a = a + 1, b = a WHERE id < 3;
-- affected: 2
UPDATE t SET a = a + 1, a = a * 2, b = a / 7 WHERE id = 1;
-- affected: 1
UPDATE t SET a = 3;
-- affected: 2
UPDATE t SET a = a, id = id;
-- affected: 0
UPDATE t SET name = 'ONE' WHERE name = 'One';
-- affected: 1
UPDATE t SET name = 'TWO' WHERE id = 1;
-- error: 1062
UPDATE t SET name = 'same';
-- error: 1062
UPDATE t SET name = NULL WHERE id = 1;
-- error: 1048
UPDATE t SET name = NULL WHERE id = 99;
-- affected: 0
UPDATE t SET name = 'too long' WHERE id = 99;
-- affected: 0
UPDATE t SET name = 'too long';
-- error: 1406
UPDATE t SET a = a / 0;
-- error: 1365
UPDATE t SET a = 2147483647 + id;
-- error: 1264
UPDATE t SET a = 0 WHERE name = 1;
-- error: 1292
UPDATE t SET nothing = 1;
-- error: 1054
UPDATE t SET a = 1 WHERE nothing = 1;
-- error: 1054
UPDATE t SET a = MAX(a);
-- error: 1111
UPDATE t SET id = DEFAULT;
-- error: 1364
UPDATE t AS x SET x.name = DEFAULT WHERE x.id = 3;
-- affected: 1
UPDATE t SET id = id + 1 ORDER BY id DESC;
-- affected: 3
UPDATE t SET a = 100 ORDER BY name DESC LIMIT 2;
-- affected: 2
UPDATE t SET a = 0 LIMIT 0;
-- affected: 0
UPDATE IGNORE t SET id = id + 1;
-- affected: 1
UPDATE IGNORE t SET name = 'same';
-- affected: 1
SELECT * FROM t;
-- | id | name | a   | b        |
-- | 2  | same | 100 | 0.857143 |
-- | 3  | two  | 100 | 3.000000 |
-- | 5  | none | 3   | 3.000000 |

CREATE TABLE rates (id INT, rate INT);
INSERT INTO rates VALUES (2, 20), (2, 21), (3, 30), (9, 90);
-- affected: 4
UPDATE t SET a = (SELECT MAX(rate) FROM rates WHERE rates.id = t.id), b = (SELECT COUNT(*) FROM rates WHERE rate >= t.a);
-- affected: 3
UPDATE t SET a = (SELECT rate FROM rates WHERE rates.id = t.id);
-- error: 1242
WITH top AS (SELECT MAX(rate) AS rate FROM rates) UPDATE t SET a = (SELECT rate FROM top) WHERE id NOT IN (SELECT id FROM rates);
-- affected: 1
SELECT * FROM t;
-- | id | name | a  | b        |
-- | 2  | same | 21 | 3.000000 |
-- | 3  | two  | 30 | 2.000000 |
-- | 5  | none | 90 | 0.000000 |

-- With several tables, a row that is found twice changes once.
UPDATE t JOIN rates USING (id) SET a = a + rate;
-- affected: 2
UPDATE t LEFT JOIN rates ON rates.id = t.id SET t.b = 7, rates.rate = rates.rate + 1;
-- affected: 6
UPDATE t, (SELECT id, SUM(rate) AS total FROM rates GROUP BY id) AS d SET t.b = d.total WHERE d.id = t.id;
-- affected: 2
UPDATE t AS x JOIN t AS y ON y.id = x.id + 1 SET x.name = CONCAT(y.id, '<');
-- affected: 1
UPDATE t, (SELECT 1 AS n) AS d SET d.n = 2;
-- error: 1288
UPDATE t, rates SET id = 2;
-- error: 1052
UPDATE t, rates SET rates.rate = 0, t.name = 'dup';
-- error: 1062
SELECT * FROM t;
-- | id | name | a  | b         |
-- | 2  | 3<   | 41 | 43.000000 |
-- | 3  | two  | 60 | 31.000000 |
-- | 5  | none | 90 | 7.000000  |
SELECT * FROM rates;
-- | id | rate |
-- | 2  | 21   |
-- | 2  | 22   |
-- | 3  | 31   |
-- | 9  | 90   |

CREATE TABLE g (
  id INT, qty INT, twice INT AS (qty * 2) STORED UNIQUE, CHECK (twice < 100),
  ts TIMESTAMP(3) DEFAULT '2020-01-01' ON UPDATE CURRENT_TIMESTAMP(3), dt DATETIME DEFAULT '2020-01-01' ON UPDATE CURRENT_TIMESTAMP
);
INSERT INTO g (id, qty) VALUES (1, 1), (2, 2), (3, 3);
-- affected: 3
UPDATE g SET qty = IF(id = 1, 10, qty);
-- affected: 1
UPDATE g SET qty = 20, ts = ts WHERE id = 2;
-- affected: 1
UPDATE g SET qty = 10 WHERE id = 3;
-- error: 1062
UPDATE g SET qty = 50 WHERE id = 3;
-- error: 3819
UPDATE g SET twice = 1;
-- error: 3105
UPDATE g SET twice = DEFAULT;
-- affected: 0
SELECT id, twice, ts > '2021-01-01' AS ts_moved, dt > '2021-01-01' AS dt_moved FROM g;
-- | id | twice | ts_moved | dt_moved |
-- | 1  | 20    | 1        | 1        |
-- | 2  | 40    | 0        | 1        |
-- | 3  | 6     | 0        | 0        |
UPDATE IGNORE g SET qty = qty * 4;
-- affected: 2
SELECT id, twice FROM g;
-- | id | twice |
-- | 1  | 80    |
-- | 2  | 40    |
-- | 3  | 24    |

SET sql_safe_updates = 1;
UPDATE t SET a = 1;
-- error: 1175
UPDATE t SET a = 1 WHERE a > 0;
-- error: 1175
UPDATE t SET a = 1 WHERE id = 2 OR a = 5;
-- error: 1175
UPDATE t SET a = 1 WHERE id = 2;
-- affected: 1
UPDATE t SET a = 2 WHERE a = 1 LIMIT 5;
-- affected: 1
DELETE FROM t;
-- error: 1175
DELETE FROM t WHERE name = 'nil';
-- affected: 0
