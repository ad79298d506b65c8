-- answers: mysql
CREATE TABLE t (id INT PRIMARY KEY, a INT, b INT, u BIGINT UNSIGNED, price DECIMAL(10,2), wide DECIMAL(30,8), x DOUBLE);
INSERT INTO t VALUES (1, 1, 3, 0, 2.50, 12345678901234567890.12345678, 2.5), (2, -7, 2, 18446744073709551615, -19.99, -0.00000001, -0.1),
  (3, 2147483647, 0, 10, 0.01, 7, 1e15), (4, NULL, NULL, NULL, NULL, NULL, NULL);
-- affected: 4
-- @types
SELECT id, a + b, a * a, price + a, price * price, price / 3, a / b, a DIV b, a % b, price % 0.3, x / b FROM t;
-- types: INT | BIGINT | BIGINT | DECIMAL(13,2) | DECIMAL(20,4) | DECIMAL(14,6) | DECIMAL(14,4) | BIGINT | BIGINT | DECIMAL(10,2) | DOUBLE
-- | id | a + b      | a * a               | price + a     | price * price | price / 3 | a / b   | a DIV b | a % b | price % 0.3 | x / b              |
-- | 1  | 4          | 1                   | 3.50          | 6.2500        | 0.833333  | 0.3333  | 0       | 1     | 0.10        | 0.8333333333333334 |
-- | 2  | -5         | 49                  | -26.99        | 399.6001      | -6.663333 | -3.5000 | -3      | -1    | -0.19       | -0.05              |
-- | 3  | 2147483647 | 4611686014132420609 | 2147483647.01 | 0.0001        | 0.003333  | NULL    | NULL    | NULL  | 0.01        | NULL               |
-- | 4  | NULL       | NULL                | NULL          | NULL          | NULL      | NULL    | NULL    | NULL  | NULL        | NULL               |
SELECT id, wide / 3, wide * price, wide - 0.5, -wide, ABS(wide), wide / price, u DIV 2, u % 7, u / 10, u > -1 FROM t;
-- | id | wide / 3                         | wide * price                    | wide - 0.5                    | -wide                          | ABS(wide)                     | wide / price                     | u DIV 2             | u % 7 | u / 10                   | u > -1 |
-- | 1  | 4115226300411522630.041152260000 | 30864197253086419725.3086419500 | 12345678901234567889.62345678 | -12345678901234567890.12345678 | 12345678901234567890.12345678 | 4938271560493827156.049382712000 | 0                   | 0     | 0.0000                   | 1      |
-- | 2  | -0.000000003333                  | 0.0000001999                    | -0.50000001                   | 0.00000001                     | 0.00000001                    | 0.000000000500                   | 9223372036854775807 | 1     | 1844674407370955161.5000 | 1      |
-- | 3  | 2.333333333333                   | 0.0700000000                    | 6.50000000                    | -7.00000000                    | 7.00000000                    | 700.000000000000                 | 5                   | 3     | 1.0000                   | 1      |
-- | 4  | NULL                             | NULL                            | NULL                          | NULL                           | NULL                          | NULL                             | NULL                | NULL  | NULL                     | NULL   |
SELECT id, a / b * 100, a / b = 0.3333, ROUND(a / b, 2), TRUNCATE(b / 3, 4), CAST(a / b AS DECIMAL(30,15)), a / b + 0e0, CONCAT(a / b) FROM t;
-- | id | a / b * 100 | a / b = 0.3333 | ROUND(a / b, 2) | TRUNCATE(b / 3, 4) | CAST(a / b AS DECIMAL(30,15)) | a / b + 0e0 | CONCAT(a / b) |
-- | 1  | 33.3333     | 0              | 0.33            | 1.0000             | 0.333333333000000             | 0.333333333 | 0.3333        |
-- | 2  | -350.0000   | 0              | -3.50           | 0.6666             | -3.500000000000000            | -3.5        | -3.5000       |
-- | 3  | NULL        | NULL           | NULL            | 0.0000             | NULL                          | NULL        | NULL          |
-- | 4  | NULL        | NULL           | NULL            | NULL               | NULL                          | NULL        | NULL          |
SELECT id, IF(b = 0, 0, a / b) * 100, COALESCE(a / b, 0) * 100, GREATEST(a / b, 0) * 100, price / 7 / 7, (price / 7) * (price / 3) FROM t;
-- | id | IF(b = 0, 0, a / b) * 100 | COALESCE(a / b, 0) * 100 | GREATEST(a / b, 0) * 100 | price / 7 / 7 | (price / 7) * (price / 3) |
-- | 1  | 33.3333                   | 33.3333                  | 33.3333                  | 0.0510204081  | 0.297619047381            |
-- | 2  | -350.0000                 | -350.0000                | 0.0000                   | -0.4079591836 | 19.028576184765           |
-- | 3  | 0.0000                    | 0.0000                   | NULL                     | 0.0002040816  | 0.000004761903            |
-- | 4  | NULL                      | 0.0000                   | NULL                     | NULL          | NULL                      |
SELECT 1 / 3 * 3, IF(1, 1 / 3, 0) * 100, FLOOR(99999 / 100000), SIGN(1 / 100000), 1 / 3 DIV 0.00001, 2.00000 / 3 = 0.666666666;
-- | 1 / 3 * 3 | IF(1, 1 / 3, 0) * 100 | FLOOR(99999 / 100000) | SIGN(1 / 100000) | 1 / 3 DIV 0.00001 | 2.00000 / 3 = 0.666666666 |
-- | 1.0000    | 33.3333               | 0                     | 1                | 33333             | 1                         |
SELECT id, ROUND(price), ROUND(price, 1), ROUND(price, 4), ROUND(price, -1), ROUND(a, -1), ROUND(price, b), ROUND(x), ROUND(x, -400) FROM t;
-- | id | ROUND(price) | ROUND(price, 1) | ROUND(price, 4) | ROUND(price, -1) | ROUND(a, -1) | ROUND(price, b) | ROUND(x) | ROUND(x, -400) |
-- | 1  | 3            | 2.5             | 2.50            | 0                | 0            | 2.50            | 2        | 0              |
-- | 2  | -20          | -20.0           | -19.99          | -20              | -10          | -19.99          | -0       | 0              |
-- | 3  | 0            | 0.0             | 0.01            | 0                | 2147483650   | 0.00            | 1e15     | 0              |
-- | 4  | NULL         | NULL            | NULL            | NULL             | NULL         | NULL            | NULL     | NULL           |
SELECT id, TRUNCATE(price, 1), TRUNCATE(x, 0), FLOOR(price), CEIL(price), FLOOR(wide), CEIL(x), SIGN(wide) FROM t;
-- | id | TRUNCATE(price, 1) | TRUNCATE(x, 0) | FLOOR(price) | CEIL(price) | FLOOR(wide)          | CEIL(x) | SIGN(wide) |
-- | 1  | 2.5                | 2              | 2            | 3           | 12345678901234567890 | 3       | 1          |
-- | 2  | -19.9              | -0             | -20          | -19         | -1                   | -0      | -1         |
-- | 3  | 0.0                | 1e15           | 0            | 1           | 7                    | 1e15    | 1          |
-- | 4  | NULL               | NULL           | NULL         | NULL        | NULL                 | NULL    | NULL       |
SELECT id, a & 5, a | 256, a ^ 1, a << 4, u >> 60, ~a, BIT_COUNT(a), wide ^ 0, price & 255 FROM t;
-- | id | a & 5 | a \| 256             | a ^ 1                | a << 4               | u >> 60 | \x7Ea                | BIT_COUNT(a) | wide ^ 0            | price & 255 |
-- | 1  | 1     | 257                  | 0                    | 16                   | 0       | 18446744073709551614 | 1            | 9223372036854775807 | 3           |
-- | 2  | 1     | 18446744073709551609 | 18446744073709551608 | 18446744073709551504 | 15      | 6                    | 62           | 0                   | 236         |
-- | 3  | 5     | 2147483647           | 2147483646           | 34359738352          | 0       | 18446744071562067968 | 31           | 7                   | 0           |
-- | 4  | NULL  | NULL                 | NULL                 | NULL                 | NULL    | NULL                 | NULL         | NULL                | NULL        |
SELECT id, SQRT(x), LN(x), LOG(2, x), LOG10(a), POW(x, 2), EXP(price), ASIN(x), ATAN(x, a), DEGREES(x) FROM t;
-- | id | SQRT(x)            | LN(x)              | LOG(2, x)          | LOG10(a)          | POW(x, 2)            | EXP(price)                  | ASIN(x)             | ATAN(x, a)          | DEGREES(x)           |
-- | 1  | 1.5811388300841898 | 0.9162907318741551 | 1.3219280948873624 | 0                 | 6.25                 | 12.182493960703473          | NULL                | 1.1902899496825317  | 143.2394487827058    |
-- | 2  | NULL               | NULL               | NULL               | NULL              | 0.010000000000000002 | 0.0000000020818685607302067 | -0.1001674211615598 | -3.1273079110023967 | -5.729577951308233   |
-- | 3  | 31622776.60168379  | 34.538776394910684 | 49.82892142331043  | 9.331929865381182 | 1e30                 | 1.010050167084168           | NULL                | 1.5707941793112496  | 5.729577951308232e16 |
-- | 4  | NULL               | NULL               | NULL               | NULL              | NULL                 | NULL                        | NULL                | NULL                | NULL                 |
SELECT -9223372036854775808, -18446744073709551615, 0x41 + 0, b'101' | 2, 1 << 64, 5 % 0, -5.5 DIV 2, 1e20 DIV 1e10, HEX(BINARY 'AB' & BINARY 'AC');
-- | -9223372036854775808 | -18446744073709551615 | 0x41 + 0 | b'101' \| 2 | 1 << 64 | 5 % 0 | -5.5 DIV 2 | 1e20 DIV 1e10 | HEX(BINARY 'AB' & BINARY 'AC') |
-- | -9223372036854775808 | -18446744073709551615 | 65       | 7           | 0       | NULL  | -2         | 10000000000   | 4142                           |
SELECT id, RAND(1), RAND(id) FROM t ORDER BY id;
-- | id | RAND(1)             | RAND(id)            |
-- | 1  | 0.40540353712197724 | 0.40540353712197724 |
-- | 2  | 0.8716141803857071  | 0.6555866465490187  |
-- | 3  | 0.1418603212962489  | 0.9057697559760601  |
-- | 4  | 0.09445909605776807 | 0.15595286540310166 |
SELECT 9223372036854775807 + a FROM t;
-- error: 1690
SELECT u - 1 FROM t;
-- error: 1690
SELECT x * 1e300 FROM t;
-- error: 1690
SELECT EXP(x) FROM t;
-- error: 1690
SELECT id, IF(u < 100, u + 1, 0), IF(x < 100, EXP(x), 0), IF(1, 1, 9223372036854775807 + 1) FROM t;
-- | id | IF(u < 100, u + 1, 0) | IF(x < 100, EXP(x), 0) | IF(1, 1, 9223372036854775807 + 1) |
-- | 1  | 1                     | 12.182493960703473     | 1                                 |
-- | 2  | 0                     | 0.9048374180359595     | 1                                 |
-- | 3  | 11                    | 0                      | 1                                 |
-- | 4  | 0                     | 0                      | 1                                 |
UPDATE t SET price = a / b WHERE id = 3;
-- error: 1365
UPDATE t SET a = (b = 0 OR a / b > 0);
-- affected: 2
SELECT id, a FROM t;
-- | id | a    |
-- | 1  | 1    |
-- | 2  | 0    |
-- | 3  | 1    |
-- | 4  | NULL |
