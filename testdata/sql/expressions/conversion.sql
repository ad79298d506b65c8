-- answers: mysql
CREATE TABLE t (id INT PRIMARY KEY, s VARCHAR(40), price DECIMAL(24,3), x DOUBLE);
INSERT INTO t VALUES (1, '42abc', 2.5, 2.5), (2, '-3.7', -1234.565, -3.3333333333333334e-8), (3, '1e3', 12345678901234567890.125, 1e15),
  (4, '2024-02-29 23:59:59.9', 20240229, 0.1), (5, '', 0, 1.2345678901234568e-5);
-- affected: 5
SELECT id, CAST(s AS SIGNED), CAST(s AS UNSIGNED), CAST(s AS DECIMAL(10,2)), CAST(s AS DOUBLE), CAST(s AS DATE), CAST(s AS DATETIME) FROM t;
-- | id | CAST(s AS SIGNED) | CAST(s AS UNSIGNED)  | CAST(s AS DECIMAL(10,2)) | CAST(s AS DOUBLE) | CAST(s AS DATE) | CAST(s AS DATETIME) |
-- | 1  | 42                | 42                   | 42.00                    | 42                | NULL            | NULL                |
-- | 2  | -3                | 18446744073709551613 | -3.70                    | -3.7              | NULL            | NULL                |
-- | 3  | 1                 | 1                    | 1000.00                  | 1000              | NULL            | NULL                |
-- | 4  | 2024              | 2024                 | 2024.00                  | 2024              | 2024-02-29      | 2024-03-01 00:00:00 |
-- | 5  | 0                 | 0                    | 0.00                     | 0                 | NULL            | NULL                |
SELECT id, CAST(price AS SIGNED), CAST(price AS UNSIGNED), CAST(price AS DECIMAL(6,2)), CAST(price AS DOUBLE), CAST(price AS CHAR(4)) FROM t;
-- | id | CAST(price AS SIGNED) | CAST(price AS UNSIGNED) | CAST(price AS DECIMAL(6,2)) | CAST(price AS DOUBLE) | CAST(price AS CHAR(4)) |
-- | 1  | 3                     | 3                       | 2.50                        | 2.5                   | 2.50                   |
-- | 2  | -1235                 | 18446744073709550381    | -1234.57                    | -1234.565             | -123                   |
-- | 3  | 9223372036854775807   | 12345678901234567890    | 9999.99                     | 1.2345678901234567e19 | 1234                   |
-- | 4  | 20240229              | 20240229                | 9999.99                     | 20240229              | 2024                   |
-- | 5  | 0                     | 0                       | 0.00                        | 0                     | 0.00                   |
SELECT id, CAST(x AS SIGNED), CAST(x AS DECIMAL(30,10)), CAST(x AS CHAR), CAST(x AS JSON), HEX(CAST(s AS BINARY(3))) FROM t;
-- | id | CAST(x AS SIGNED) | CAST(x AS DECIMAL(30,10))   | CAST(x AS CHAR)         | CAST(x AS JSON)             | HEX(CAST(s AS BINARY(3))) |
-- | 1  | 2                 | 2.5000000000                | 2.5                     | 2.5                         | 343261                    |
-- | 2  | 0                 | -0.0000000333               | -3.3333333333333334e-8  | -0.000000033333333333333334 | 2D332E                    |
-- | 3  | 1000000000000000  | 1000000000000000.0000000000 | 1e15                    | 1e15                        | 316533                    |
-- | 4  | 0                 | 0.1000000000                | 0.1                     | 0.1                         | 323032                    |
-- | 5  | 0                 | 0.0000123457                | 0.000012345678901234568 | 0.000012345678901234568     | 000000                    |
SELECT CAST(-1 AS UNSIGNED), CAST(18446744073709551615 AS SIGNED), CAST(123.456 AS TIME(1)), CAST(70 AS YEAR), CAST(3000 AS YEAR), CAST(TRUE AS JSON);
-- | CAST(-1 AS UNSIGNED) | CAST(18446744073709551615 AS SIGNED) | CAST(123.456 AS TIME(1)) | CAST(70 AS YEAR) | CAST(3000 AS YEAR) | CAST(TRUE AS JSON) |
-- | 18446744073709551615 | -1                                   | 00:01:23.5               | 1970             | NULL               | true               |
SELECT CAST('{' AS JSON);
-- error: 3141
CREATE TABLE narrow (n TINYINT, price DECIMAL(4,1), s VARCHAR(3), day DATE);
INSERT INTO narrow (n) SELECT x FROM t;
-- error: 1264
INSERT INTO narrow (n) SELECT s FROM t WHERE id = 5;
-- error: 1366
INSERT INTO narrow (price) SELECT price FROM t;
-- error: 1264
INSERT INTO narrow (s) SELECT CONCAT(s, '') FROM t;
-- error: 1406
INSERT INTO narrow (day) SELECT s FROM t;
-- error: 1292
INSERT IGNORE INTO narrow (n, price, s) SELECT x, price, s FROM t;
-- affected: 5
SELECT n, price, s FROM narrow;
-- | n   | price  | s   |
-- | 2   | 2.5    | 42a |
-- | 0   | -999.9 | -3. |
-- | 127 | 999.9  | 1e3 |
-- | 0   | 999.9  | 202 |
-- | 0   | 0.0    |     |
