-- answers: mysql
SET NAMES utf8mb4;
CREATE TABLE t (id INT PRIMARY KEY, s VARCHAR(9), gen VARCHAR(9) COLLATE utf8mb4_general_ci, lat VARCHAR(9) CHARACTER SET latin1,
  bn BINARY(3), bl BLOB, j JSON, d DATE, dt DATETIME, tm TIME, yr YEAR, f FLOAT, bt BIT(10), n INT, wide DECIMAL(38,10));
INSERT INTO t VALUES
  (1, 'Pear', 'pear', 'é', 'abc', 'apple', '{"a": "PEAR"}', '2024-02-29', '2024-02-29 16:00:00', '10:11:12', 2024, -1e-10, 5, NULL, 1234567890123456789012345678.5),
  (2, '1e3', 'b', 'a', 'x', 'fig', '-1.5', '2023-12-31', '2024-01-01 10:11:12', '23:59:59', 1999, 0.1, 512, 16777216, -1234567890123456789012345678.5);
-- affected: 2

-- Columns of two collations may be joined into a text, which cannot then be compared.
SELECT CONCAT(s, gen) AS joined, IF(id = 1, s, gen) AS chosen, COLLATION(CONCAT(s, gen)) AS c, COERCIBILITY(COALESCE(s, gen)) AS strength FROM t;
-- | joined   | chosen | c           | strength |
-- | Pearpear | Pear   | utf8mb4_bin | 1        |
-- | 1e3b     | b      | utf8mb4_bin | 1        |
SELECT CONCAT(s, gen) = 'a' FROM t;
-- error: 1267
SELECT CONCAT(s, gen) LIKE 'a' FROM t;
-- error: 1267
SELECT gen BETWEEN s AND 'a' FROM t;
-- error: 1270
SELECT gen IN (s, 'a', 'b') FROM t;
-- error: 1271
SELECT s FROM t UNION SELECT gen FROM t;
-- error: 1271
SELECT gen = CAST('pear' AS CHAR) FROM t;
-- error: 1267
SELECT NULL COLLATE utf8mb4_bin;
-- error: 1253
-- What a function makes anew yields to a column's collation.
SELECT s = j->>'$.a' AS col, 'pear' = j->>'$.a' AS lit, gen = HEX(s) AS digits, gen = REPLACE('PEAR', s, s) AS replaced FROM t;
-- | col  | lit  | digits | replaced |
-- | 1    | 0    | 0      | 1        |
-- | NULL | NULL | 0      | 0        |
SELECT HEX(CAST(lat AS BINARY)) AS bytes, bn REGEXP 'b' AS fixed, bl REGEXP '^a' AS large FROM t;
-- | bytes | fixed | large |
-- | E9    | 1     | 1     |
-- | 61    | 0     | 0     |
SELECT LPAD(s, 6, x'F0') FROM t;
-- error: 3854
SELECT FIND_IN_SET('ápple', 'apple') AS shorter, FIND_IN_SET('ápple', 'x,apple') AS longer;
-- | shorter | longer |
-- | 0       | 2      |

-- Times.
-- @types
SELECT TIME('10:11:12.5') AS a, TIMEDIFF('10:11:12.5', '10:00:00') AS b, ADDTIME(TIME '01:00:00', '10:11:12.25') AS c;
-- types: TIME(1) | TIME(1) | TIME(2)
-- | a          | b          | c           |
-- | 10:11:12.5 | 00:11:12.5 | 11:11:12.25 |
SELECT CAST(s AS TIME) AS exponent, CAST(n AS TIME) AS large, CAST(j AS TIME) AS number FROM t WHERE id = 2;
-- | exponent | large | number |
-- | NULL     | NULL  | NULL   |
SELECT TIME(dt) BETWEEN '09:30' AND '16:00' AS as_text, tm > '9:00' AS as_time, tm <> 'a' AS no_time,
  tm = TIMESTAMP '2001-01-01 23:59:59' AS dated, tm < TIMESTAMP '2001-01-01 12:00:00.5' AS earlier FROM t;
-- | as_text | as_time | no_time | dated | earlier |
-- | 0       | 1       | 1       | 0     | 1       |
-- | 1       | 1       | 1       | 1     | 0       |
SELECT yr = 24 AS one, yr IN (24, 99) AS listed FROM t;
-- | one | listed |
-- | 1   | 0      |
-- | 0   | 0      |
SELECT DATE_SUB('2024-01-31', INTERVAL 2 MONTH) + 0 AS a, CAST('2024-01-31 10:00:00' + INTERVAL id DAY AS UNSIGNED) AS b FROM t;
-- | a        | b    |
-- | 20231130 | 2024 |
-- | 20231130 | 2024 |

-- Types.
-- @types
SELECT -d AS a, ABS(tm) AS b, ROUND(dt, 1) AS c, FLOOR(tm) AS e, LEAST(f, TRUE) AS g FROM t;
-- types: DOUBLE | DOUBLE | DOUBLE | DOUBLE | FLOAT
-- | a         | b      | c              | e      | g             |
-- | -20240229 | 101112 | 20240229160000 | 101112 | -0.0000000001 |
-- | -20231231 | 235959 | 20240101101112 | 235959 | 0.1           |
SELECT (- -7) / 2 AS negated, GREATEST(bt, 2) AS bits, CONCAT(f) AS short, JSON_VALID(n) AS valid FROM t;
-- | negated | bits | short  | valid |
-- | 3.5000  | 5    | -1e-10 | 0     |
-- | 3.5000  | 512  | 0.1    | 0     |
CREATE TABLE e (v ENUM('pear'));
INSERT INTO e VALUES ('pear');
-- affected: 1
SELECT CAST(v AS JSON) AS member FROM e;
-- | member |
-- | "pear" |

-- A constant NULL has a type.
SELECT CONCAT(s, NULL) AS a, CONCAT(bn, NULL) AS b, ABS(wide + CAST(NULL AS DECIMAL(9,2))) AS c FROM t;
-- | a    | b    | c    |
-- | NULL | NULL | NULL |
-- | NULL | NULL | NULL |
SELECT SUM(CAST(NULL AS DECIMAL(9,2)) * wide) AS total FROM t;
-- | total |
-- | NULL  |

-- The two sides together need more than 38 digits.
SELECT wide > 1.5 / 12.000001 AS above, wide = 0.000000000001 AS same FROM t;
-- | above | same |
-- | 1     | 0    |
-- | 0     | 0    |

-- A subquery in the condition of an outer join.
SELECT a.id, b.id AS other FROM t a LEFT JOIN t b ON b.id = a.id AND a.d = (SELECT MAX(d) FROM t);
-- | id | other |
-- | 1  | 1     |
-- | 2  | NULL  |
SELECT a.id, b.id AS other FROM t a LEFT JOIN t b ON b.id = a.id AND EXISTS (SELECT 1 FROM e);
-- | id | other |
-- | 1  | 1     |
-- | 2  | 2     |
SELECT a.id, b.id AS other FROM t b RIGHT JOIN t a ON b.id = a.id AND a.s IN (SELECT v FROM e);
-- | id | other |
-- | 1  | 1     |
-- | 2  | NULL  |

SELECT IFNULL(f, 0) AS short, GREATEST(d, 20250101) AS later, JSON_VALID(v) AS valid FROM t LEFT JOIN e ON id = 1;
-- | short         | later      | valid |
-- | -0.0000000001 | 2025-01-01 | 0     |
-- | 0.1           | 2025-01-01 | 0     |
SELECT COALESCE(ROUND(1.5, CAST(NULL AS SIGNED)), 2) / 1 AS whole;
-- | whole  |
-- | 2.0000 |
