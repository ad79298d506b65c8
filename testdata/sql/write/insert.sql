-- answers: mysql
CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR(5) NOT NULL DEFAULT 'none', price DECIMAL(6,2), day DATE, UNIQUE KEY (name));
INSERT INTO t VALUES (1, 'one', 1.005, '2024-02-29'), (2, 'two', '2.5', 20240301);
-- affected: 2
INSERT INTO t (price, id) VALUES (1/3, 3);
-- affected: 1
INSERT t SET id = 4, name = 'four', price = id * 1.5;
-- affected: 1
INSERT INTO t VALUES ROW(5, 'five', (SELECT 2.25), DEFAULT);
-- affected: 1
INSERT INTO t VALUES (1, 'x', 0, NULL);
-- error: 1062
INSERT INTO t VALUES (6, 'ÓNE', 0, NULL);
-- error: 1062
INSERT INTO t VALUES (6, 'a', 0, NULL), (7, 'A', 0, NULL);
-- error: 1062
INSERT INTO t VALUES (6, 'one ', 0, NULL);
-- affected: 1
INSERT INTO t VALUES (7, NULL, 0, NULL);
-- error: 1048
INSERT INTO t VALUES (NULL, 'b', 0, NULL);
-- error: 1048
INSERT INTO t (name) VALUES ('b');
-- error: 1364
INSERT INTO t VALUES (DEFAULT, 'b', 0, NULL);
-- error: 1364
INSERT INTO t VALUES (7, 'toolong', 0, NULL);
-- error: 1406
INSERT INTO t VALUES (7, 'b', 10000, NULL);
-- error: 1264
INSERT INTO t VALUES (7, 'b', '1,5', NULL);
-- error: 1366
INSERT INTO t VALUES (7, 'b', 1/0, NULL);
-- error: 1365
INSERT INTO t VALUES (7, 'b', 0, '2023-02-29');
-- error: 1292
INSERT INTO t VALUES ('x', 'b', 0, NULL);
-- error: 1366
INSERT INTO t VALUES (2147483648, 'b', 0, NULL);
-- error: 1264
INSERT INTO t VALUES (7, 'b');
-- error: 1136
INSERT INTO t VALUES (7, 'b', 0, NULL), (8);
-- error: 1136
INSERT INTO t (id, id) VALUES (7, 7);
-- error: 1110
INSERT INTO t (nothing) VALUES (7);
-- error: 1054
INSERT INTO t (id) VALUES (nothing);
-- error: 1054
INSERT INTO t (id) VALUES (COUNT(*));
-- error: 1111
INSERT INTO t (id) VALUES ((SELECT 1 UNION SELECT 2));
-- error: 1242
INSERT INTO missing VALUES (1);
-- error: 1146
SELECT * FROM t;
-- | id | name    | price | day        |
-- | 1  | one     | 1.01  | 2024-02-29 |
-- | 2  | two     | 2.50  | 2024-03-01 |
-- | 3  | none    | 0.33  | NULL       |
-- | 4  | four    | 6.00  | NULL       |
-- | 5  | five    | 2.25  | NULL       |
-- | 6  | one\x20 | 0.00  | NULL       |

-- Defaults, and values that read the row so far.
CREATE TABLE d (a INT DEFAULT 7, b INT DEFAULT (a + 1), c ENUM('x','y') NOT NULL, e VARCHAR(9) DEFAULT (CONCAT(b, '!')), f INT);
INSERT INTO d VALUES ();
-- affected: 1
INSERT INTO d () VALUES (), ();
-- affected: 2
INSERT INTO d (b, a) VALUES (DEFAULT, 20), (a, 30);
-- affected: 2
INSERT INTO d (f, a) VALUES (a, DEFAULT(a) * 2);
-- affected: 1
INSERT INTO d (a) SELECT 100;
-- affected: 1
INSERT INTO d (c) VALUES ('z');
-- error: 1265
INSERT INTO d (c) VALUES (2), ('Y');
-- affected: 2
SELECT * FROM d;
-- | a   | b   | c | e    | f    |
-- | 7   | 8   | x | 8!   | NULL |
-- | 7   | 8   | x | 8!   | NULL |
-- | 7   | 8   | x | 8!   | NULL |
-- | 20  | 8   | x | 8!   | NULL |
-- | 30  | 7   | x | 7!   | NULL |
-- | 14  | 15  | x | 15!  | 7    |
-- | 100 | 101 | x | 101! | NULL |
-- | 7   | 8   | y | 8!   | NULL |
-- | 7   | 8   | y | 8!   | NULL |

-- INSERT … SELECT.
CREATE TABLE copy (id BIGINT PRIMARY KEY, name VARCHAR(9), price DECIMAL(12,6));
INSERT INTO copy SELECT id, name, price FROM t;
-- affected: 6
INSERT INTO copy SELECT id + 10, name, price FROM copy;
-- affected: 6
INSERT INTO copy SELECT id + 10, name, price FROM copy;
-- error: 1062
INSERT INTO copy (id) SELECT 50 FROM t;
-- error: 1062
INSERT INTO copy (id) SELECT NULL;
-- error: 1048
INSERT INTO copy SELECT id FROM t;
-- error: 1136
INSERT INTO copy (id) SELECT id FROM t WHERE id < 0;
-- affected: 0
INSERT INTO copy (name) SELECT name FROM t WHERE id < 0;
-- affected: 0
INSERT INTO copy (id, price) SELECT 60, id / 7 FROM t WHERE id = 1;
-- affected: 1
INSERT INTO copy (id, price) SELECT 61, id / 7 FROM copy WHERE price = 1.01 AND id < 5;
-- affected: 1
INSERT INTO copy (id, price) SELECT 62, AVG(id) / 11 FROM t;
-- affected: 1
INSERT INTO copy (id, price) WITH w AS (SELECT id FROM t) SELECT 63, id / 7 FROM w ORDER BY id LIMIT 1;
-- affected: 1
INSERT INTO copy (id, price) SELECT DISTINCT 64, SIGN(id) / 7 FROM t;
-- affected: 1
INSERT INTO copy (id, price) SELECT 65, id / (SELECT COUNT(*) + 1 FROM t) FROM t WHERE id = 1;
-- affected: 1
INSERT INTO copy (id, price) SELECT 0x42, 1 / 7;
-- affected: 1
INSERT INTO copy (id, name) SELECT 67, REPEAT('x', id * 5) FROM t ORDER BY id LIMIT 1;
-- affected: 1
INSERT INTO copy (name) SELECT name FROM t;
-- error: 1364
INSERT INTO copy (id, name) WITH w AS (SELECT 70 AS n) SELECT n, 'w' FROM w UNION ALL SELECT n + 1, 'w' FROM w;
-- affected: 2
INSERT INTO copy (id, name) (SELECT id + 80, name FROM t ORDER BY id DESC LIMIT 1);
-- affected: 1
INSERT INTO copy (id, name) SELECT 90, REPEAT('x', 10);
-- error: 1406
SELECT * FROM copy;
-- | id | name    | price    |
-- | 1  | one     | 1.010000 |
-- | 2  | two     | 2.500000 |
-- | 3  | none    | 0.330000 |
-- | 4  | four    | 6.000000 |
-- | 5  | five    | 2.250000 |
-- | 6  | one\x20 | 0.000000 |
-- | 11 | one     | 1.010000 |
-- | 12 | two     | 2.500000 |
-- | 13 | none    | 0.330000 |
-- | 14 | four    | 6.000000 |
-- | 15 | five    | 2.250000 |
-- | 16 | one\x20 | 0.000000 |
-- | 60 | NULL    | 0.142857 |
-- | 61 | NULL    | 0.142900 |
-- | 62 | NULL    | 0.318182 |
-- | 63 | NULL    | 0.142857 |
-- | 64 | NULL    | 0.142900 |
-- | 65 | NULL    | 0.142857 |
-- | 66 | NULL    | 0.142857 |
-- | 67 | xxxxx   | NULL     |
-- | 70 | w       | NULL     |
-- | 71 | w       | NULL     |
-- | 86 | one\x20 | NULL     |

-- Keys: NULLs are distinct, and only a prefix counts.
CREATE TABLE k (a INT, b VARCHAR(9) COLLATE utf8mb4_bin, c VARCHAR(9), d VARBINARY(9), UNIQUE (a, b), UNIQUE (c(2)), UNIQUE (d(2)));
INSERT INTO k (a, b) VALUES (1, NULL), (1, NULL), (NULL, 'a'), (1, 'a'), (1, 'A');
-- affected: 5
INSERT INTO k (a, b) VALUES (1, 'a ');
-- error: 1062
INSERT INTO k (a, b) SELECT 1, 'A';
-- error: 1062
INSERT INTO k (a, b) SELECT 1, NULL UNION ALL SELECT 1, NULL;
-- affected: 2
INSERT INTO k (c, d) VALUES ('été', 'abc');
-- affected: 1
INSERT INTO k (c) VALUES ('ETA');
-- error: 1062
INSERT INTO k (c) SELECT 'ETA' UNION ALL SELECT 'zz';
-- error: 1062
INSERT INTO k (c) SELECT 'yya' UNION ALL SELECT 'YYb';
-- error: 1062
INSERT INTO k (d) VALUES ('abd');
-- error: 1062
INSERT INTO k (d) VALUES ('ABc'), (x'00');
-- affected: 2
SELECT COUNT(*) FROM k;
-- | COUNT(*) |
-- | 10       |
CREATE TABLE kinds (f DOUBLE UNIQUE, n DECIMAL(30,2) UNIQUE, u BIGINT UNSIGNED UNIQUE, e ENUM('b','a') UNIQUE, t TIME UNIQUE, b BIT(4) UNIQUE);
INSERT INTO kinds VALUES (0e0, -1, 18446744073709551615, 'a', '-01:00', b'101'), (1.5, 1, 1, 'b', '01:00', 1);
-- affected: 2
INSERT INTO kinds (f) VALUES (-0e0), (7);
-- error: 1062
INSERT INTO kinds (n) VALUES (-1.001), (7);
-- error: 1062
INSERT INTO kinds (u) VALUES (18446744073709551615), (7);
-- error: 1062
INSERT INTO kinds (e) VALUES ('A'), (NULL);
-- error: 1062
INSERT INTO kinds (t) VALUES (-10000), (7);
-- error: 1062
INSERT INTO kinds (b) VALUES (5), (7);
-- error: 1062

-- Generated columns and checks.
CREATE TABLE g (
  qty INT NOT NULL, price DECIMAL(6,2), total DECIMAL(8,2) AS (qty * price) STORED, big INT AS (total > 100) VIRTUAL,
  CHECK (qty > 0), CHECK (total < 1000), CHECK (qty < 5) NOT ENFORCED, UNIQUE (total)
);
INSERT INTO g (qty, price) VALUES (2, 1.25), (10, 20), (1, NULL);
-- affected: 3
INSERT INTO g VALUES (3, 1, DEFAULT, DEFAULT);
-- affected: 1
INSERT INTO g VALUES (3, 1, 3, 0);
-- error: 3105
INSERT INTO g SELECT * FROM g;
-- error: 3105
INSERT INTO g (qty, price) VALUES (0, 1);
-- error: 3819
INSERT INTO g (qty, price) SELECT 100, 100;
-- error: 3819
INSERT INTO g (qty, price) VALUES (1, 2.5);
-- error: 1062
INSERT IGNORE INTO g (qty, price) VALUES (0, 1), (4, 1), (1, 3);
-- affected: 1
SELECT * FROM g;
-- | qty | price | total  | big  |
-- | 2   | 1.25  | 2.50   | 0    |
-- | 10  | 20.00 | 200.00 | 1    |
-- | 1   | NULL  | NULL   | NULL |
-- | 3   | 1.00  | 3.00   | 0    |
-- | 4   | 1.00  | 4.00   | 0    |

-- A TIMESTAMP is an instant.
CREATE TABLE z (ts TIMESTAMP PRIMARY KEY, dt DATETIME);
SET time_zone = '+08:00';
INSERT INTO z VALUES ('2024-01-01 08:00:00', '2024-01-01 08:00:00');
-- affected: 1
INSERT INTO z SELECT ts + INTERVAL 1 HOUR, ts FROM z;
-- affected: 1
INSERT INTO z VALUES ('2024-01-01 00:00:00+00:00', NULL);
-- error: 1062
INSERT INTO z VALUES ('2024-01-01 09:00:00', NULL) ON DUPLICATE KEY UPDATE dt = VALUES(ts), ts = ts + INTERVAL 1 HOUR;
-- affected: 2
UPDATE z SET ts = ts + INTERVAL 1 DAY, dt = ts WHERE ts = '2024-01-01 08:00:00';
-- affected: 1
SET time_zone = '+00:00';
SELECT * FROM z;
-- | ts                  | dt                  |
-- | 2024-01-01 02:00:00 | 2024-01-01 09:00:00 |
-- | 2024-01-02 00:00:00 | 2024-01-02 08:00:00 |
