-- answers: mysql
CREATE TABLE t (id INT PRIMARY KEY, big BIGINT, price DECIMAL(10,2), s VARCHAR(20), sb VARCHAR(20) COLLATE utf8mb4_bin,
  e ENUM('low', 'high'), day DATE, moment DATETIME(3), clock TIME, yr YEAR, doc JSON);
INSERT INTO t VALUES (1, 9007199254740993, 10, '10', 'a', 'low', '2024-02-29', '2024-02-29 23:59:59.999', '09:30:00', 2024, '1'),
  (2, 0, -0.5, 'Á', 'A ', 'high', '1999-12-31', '1999-12-31 00:00:00', '-01:00:00', 1999, '"a"'),
  (3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
-- affected: 3
SELECT id, big = 9007199254740992, big = '9007199254740993', price = '10', s = 10, s = price, s > '9', big <=> NULL, price > 9.999 FROM t;
-- | id | big = 9007199254740992 | big = '9007199254740993' | price = '10' | s = 10 | s = price | s > '9' | big <=> NULL | price > 9.999 |
-- | 1  | 0                      | 1                        | 1            | 1      | 1         | 0       | 0            | 1             |
-- | 2  | 0                      | 0                        | 0            | 0      | 0         | 1       | 0            | 0             |
-- | 3  | NULL                   | NULL                     | NULL         | NULL   | NULL      | NULL    | 1            | NULL          |
SELECT id, s = 'a', s = BINARY 'a', s = 'Á' COLLATE utf8mb4_0900_as_cs, sb = 'A', s = sb, e = 'LOW', e = 2, e > 'i' FROM t;
-- | id | s = 'a' | s = BINARY 'a' | s = 'Á' COLLATE utf8mb4_0900_as_cs | sb = 'A' | s = sb | e = 'LOW' | e = 2 | e > 'i' |
-- | 1  | 0       | 0              | 0                                  | 0        | 0      | 1         | 0     | 1       |
-- | 2  | 1       | 0              | 1                                  | 1        | 0      | 0         | 1     | 0       |
-- | 3  | NULL    | NULL           | NULL                               | NULL     | NULL   | NULL      | NULL  | NULL    |
SELECT id, day = '2024-02-29 00:00:00', day < '2024-02-29 12:00:00', day = 19991231, day = moment, day > s, clock = '9:30', yr = '99' FROM t;
-- | id | day = '2024-02-29 00:00:00' | day < '2024-02-29 12:00:00' | day = 19991231 | day = moment | day > s | clock = '9:30' | yr = '99' |
-- | 1  | 1                           | 1                           | 0              | 0            | 1       | 1              | 0         |
-- | 2  | 0                           | 1                           | 1              | 1            | 1       | 0              | 1         |
-- | 3  | NULL                        | NULL                        | NULL           | NULL         | NULL    | NULL           | NULL      |
SELECT id, doc = 1, doc = 'a', doc = 'A', doc > 0.5, doc IN (1, 2) FROM t;
-- | id | doc = 1 | doc = 'a' | doc = 'A' | doc > 0.5 | doc IN (1, 2) |
-- | 1  | 1       | 0         | 0         | 1         | 1             |
-- | 2  | 0       | 1         | 0         | 1         | 0             |
-- | 3  | NULL    | NULL      | NULL      | NULL      | NULL          |
SELECT id, s IN ('a', 'b'), s IN (10, 'x'), big IN (0, NULL), price NOT IN (10, 2.5), s BETWEEN 'A' AND 'b', day BETWEEN '2000-01-01' AND moment FROM t;
-- | id | s IN ('a', 'b') | s IN (10, 'x') | big IN (0, NULL) | price NOT IN (10, 2.5) | s BETWEEN 'A' AND 'b' | day BETWEEN '2000-01-01' AND moment |
-- | 1  | 0               | 1              | NULL             | 0                      | 0                     | 1                                   |
-- | 2  | 1               | 0              | 1                | 1                      | 1                     | 0                                   |
-- | 3  | NULL            | NULL           | NULL             | NULL                   | NULL                  | NULL                                |
SELECT id, s LIKE 'a', sb LIKE 'a%', s LIKE BINARY '__', day LIKE '2024%', 'a_b' LIKE 'a|_b' ESCAPE '|' FROM t;
-- | id | s LIKE 'a' | sb LIKE 'a%' | s LIKE BINARY '__' | day LIKE '2024%' | 'a_b' LIKE 'a\|_b' ESCAPE '\|' |
-- | 1  | 0          | 1            | 1                  | 1                | 1                              |
-- | 2  | 1          | 0            | 1                  | 0                | 1                              |
-- | 3  | NULL       | NULL         | NULL               | NULL             | 1                              |
SELECT id, GREATEST(big, price), LEAST(s, 'B'), GREATEST(day, '2024-01-01'), GREATEST(s, 'a'), INTERVAL(price, 0, 10, 20) FROM t;
-- | id | GREATEST(big, price) | LEAST(s, 'B') | GREATEST(day, '2024-01-01') | GREATEST(s, 'a') | INTERVAL(price, 0, 10, 20) |
-- | 1  | 9007199254740993.00  | 10            | 2024-02-29                  | a                | 2                          |
-- | 2  | 0.00                 | Á             | 2024-01-01                  | a                | 0                          |
-- | 3  | NULL                 | NULL          | NULL                        | NULL             | -1                         |
SELECT id, big AND price, big OR NULL, big XOR price, NOT s, price IS TRUE, big IS NOT FALSE FROM t;
-- | id | big AND price | big OR NULL | big XOR price | NOT s | price IS TRUE | big IS NOT FALSE |
-- | 1  | 1             | 1           | 0             | 0     | 1             | 1                |
-- | 2  | 0             | NULL        | 1             | 1     | 1             | 0                |
-- | 3  | NULL          | NULL        | NULL          | NULL  | 0             | 1                |
SELECT id, CASE s WHEN 'a' THEN 'x' ELSE price END, NULLIF(s, 'a'), COALESCE(day, moment), IFNULL(big, 'none') FROM t;
-- | id | CASE s WHEN 'a' THEN 'x' ELSE price END | NULLIF(s, 'a') | COALESCE(day, moment)   | IFNULL(big, 'none') |
-- | 1  | 10.00                                   | 10             | 2024-02-29 00:00:00.000 | 9007199254740993    |
-- | 2  | x                                       | NULL           | 1999-12-31 00:00:00.000 | 0                   |
-- | 3  | NULL                                    | NULL           | NULL                    | none                |
SELECT COUNT(*) FROM t a, t b, t c WHERE CASE FLOOR(RAND() * 2) WHEN 0 THEN 1 WHEN 1 THEN 1 ELSE 0 END;
-- | COUNT(*) |
-- | 27       |
SELECT CHARSET(s), COLLATION(CONCAT(s, sb)), COERCIBILITY(s), COERCIBILITY('a'), CHARSET(big) FROM t WHERE id = 1;
-- | CHARSET(s) | COLLATION(CONCAT(s, sb)) | COERCIBILITY(s) | COERCIBILITY('a') | CHARSET(big) |
-- | utf8mb4    | utf8mb4_bin              | 2               | 4                 | binary       |
SELECT id FROM t WHERE day = 'soon';
-- error: 1525
SELECT s COLLATE utf8mb4_general_ci = s COLLATE utf8mb4_unicode_ci FROM t;
-- error: 1267
SELECT s COLLATE latin1_bin FROM t;
-- error: 1253
