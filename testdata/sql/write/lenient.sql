-- answers: mysql
CREATE TABLE t (id INT PRIMARY KEY, n TINYINT NOT NULL, s VARCHAR(3) NOT NULL, p DECIMAL(4,1) NOT NULL DEFAULT 1);
INSERT IGNORE INTO t VALUES (1, 300, 'abcd', 1000), (2, '7up', NULL, NULL), (1, 0, '', 0);
-- affected: 2
SELECT @@warning_count;
-- | @@warning_count |
-- | 7               |
INSERT IGNORE INTO t (id) VALUES (3), (4);
-- affected: 2
SELECT @@warning_count;
-- | @@warning_count |
-- | 2               |
INSERT IGNORE INTO t SELECT id + 10, NULLIF(n, 0), s, p / 0 FROM t;
-- affected: 4
INSERT IGNORE INTO t VALUES (5, NULL, 'a', 1);
-- affected: 1
UPDATE IGNORE t SET n = NULL, p = n + 2 WHERE id = 1;
-- affected: 1
SELECT @@warning_count;
-- | @@warning_count |
-- | 1               |
UPDATE IGNORE t SET n = n + 1000 WHERE id = 2;
-- affected: 1
SELECT * FROM t;
-- | id | n   | s   | p   |
-- | 1  | 0   | abc | 2.0 |
-- | 2  | 127 |     | 0.0 |
-- | 3  | 0   |     | 1.0 |
-- | 4  | 0   |     | 1.0 |
-- | 5  | 0   | a   | 1.0 |
-- | 11 | 127 | abc | 0.0 |
-- | 12 | 7   |     | 0.0 |
-- | 13 | 0   |     | 0.0 |
-- | 14 | 0   |     | 0.0 |
SET sql_mode = '';
INSERT INTO t VALUES (6, NULL, 'a', 1);
-- error: 1048
INSERT INTO t VALUES (6, NULL, 'a', 1), (7, -300, 'long', 'x');
-- affected: 2
INSERT INTO t (id, n) VALUES (8, DEFAULT);
-- affected: 1
INSERT INTO t SELECT 9, NULL, NULL, NULL;
-- affected: 1
INSERT INTO t VALUES (9, 1, 'a', 1);
-- error: 1062
UPDATE t SET s = NULL WHERE id = 6;
-- affected: 1
SELECT * FROM t WHERE id BETWEEN 6 AND 9;
-- | id | n    | s   | p   |
-- | 6  | 0    |     | 1.0 |
-- | 7  | -128 | lon | 0.0 |
-- | 8  | 0    |     | 1.0 |
-- | 9  | 0    |     | 0.0 |
CREATE TABLE e (id INT, t TIME NOT NULL, y YEAR NOT NULL, b BINARY(2) NOT NULL, f DOUBLE NOT NULL, s SET('a') NOT NULL, i BIT(3) NOT NULL);
INSERT INTO e (id) VALUES (1);
-- affected: 1
SELECT t, y + 0, HEX(b), f, s, i + 0 FROM e;
-- | t        | y + 0 | HEX(b) | f | s | i + 0 |
-- | 00:00:00 | 0     | 0000   | 0 |   | 0     |
