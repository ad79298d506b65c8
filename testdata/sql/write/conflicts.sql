-- answers: mysql
CREATE TABLE t (id INT PRIMARY KEY, code VARCHAR(5), n INT NOT NULL DEFAULT 0, UNIQUE (code), CHECK (n < 100));
INSERT INTO t VALUES (1, 'a', 1), (2, 'b', 2), (3, NULL, 3);
-- affected: 3

-- A row that is passed over takes no key.
INSERT IGNORE INTO t VALUES (1, 'x', 0), (4, 'x', 4), (5, 'X', 0), (5, NULL, 5);
-- affected: 2
REPLACE INTO t VALUES (1, 'a', 1);
-- affected: 2
REPLACE INTO t VALUES (1, 'A', 1);
-- affected: 2
REPLACE INTO t VALUES (1, 'b', 9);
-- affected: 3
REPLACE INTO t VALUES (6, 'y', 1), (6, 'z', 2), (7, 'z', 3);
-- affected: 5
REPLACE INTO t SET id = 3;
-- affected: 2
REPLACE INTO t SELECT id, code, n + 1 FROM t WHERE id = 4;
-- affected: 2
REPLACE INTO t VALUES (1, 'b', 100);
-- error: 3819
SELECT * FROM t;
-- | id | code | n |
-- | 1  | b    | 9 |
-- | 3  | NULL | 0 |
-- | 4  | x    | 5 |
-- | 5  | NULL | 5 |
-- | 7  | z    | 3 |
CREATE TABLE p (id INT PRIMARY KEY, n INT);
REPLACE INTO p VALUES (1, 1), (1, 1), (1, 2);
-- affected: 4
REPLACE INTO p VALUES (1, 2);
-- affected: 1
CREATE TABLE heap (n INT);
REPLACE INTO heap VALUES (1), (1);
-- affected: 2
INSERT INTO heap VALUES (1) ON DUPLICATE KEY UPDATE n = 2;
-- affected: 1

INSERT INTO t VALUES (1, 'q', 5) ON DUPLICATE KEY UPDATE n = n + VALUES(n);
-- affected: 2
INSERT INTO t VALUES (1, 'q', 5) ON DUPLICATE KEY UPDATE n = n;
-- affected: 0
INSERT INTO t VALUES (8, 'k', 1), (8, 'l', 2), (9, 'K', 4) ON DUPLICATE KEY UPDATE n = n * 10 + VALUES(n) - 9;
-- affected: 5
INSERT INTO t VALUES (8, 'm', 2) AS new ON DUPLICATE KEY UPDATE n = t.n + new.n, code = CONCAT(new.code, t.n);
-- affected: 2
INSERT INTO t (id, n) VALUES (8, 3) AS new (i, m) ON DUPLICATE KEY UPDATE n = n + m;
-- affected: 2
INSERT INTO t VALUES (8, 'm', 2) AS new ON DUPLICATE KEY UPDATE n = n + new.n;
-- error: 1052
INSERT INTO t (id) VALUES (8) AS new ON DUPLICATE KEY UPDATE n = new.n;
-- error: 1054
INSERT INTO t (id) VALUES (8) AS t ON DUPLICATE KEY UPDATE n = 1;
-- error: 1066
INSERT INTO t (id) VALUES (8) AS new (a, b) ON DUPLICATE KEY UPDATE n = 1;
-- error: 1353
INSERT INTO t (id) VALUES (8) ON DUPLICATE KEY UPDATE nothing = 1;
-- error: 1054
INSERT INTO t (id) VALUES (8) ON DUPLICATE KEY UPDATE code = 'z';
-- error: 1062
INSERT INTO t (id) VALUES (8) ON DUPLICATE KEY UPDATE n = NULL;
-- error: 1048
INSERT INTO t (id) VALUES (8) ON DUPLICATE KEY UPDATE n = 100;
-- error: 3819
INSERT INTO t (id) VALUES (8) ON DUPLICATE KEY UPDATE code = 'too long';
-- error: 1406
INSERT IGNORE INTO t (id) VALUES (8), (10) ON DUPLICATE KEY UPDATE code = 'z';
-- affected: 1
INSERT IGNORE INTO t (id) VALUES (8) ON DUPLICATE KEY UPDATE n = 100;
-- affected: 0
INSERT INTO t (id) VALUES (10), (10), (30) ON DUPLICATE KEY UPDATE id = id + 20, n = n + 1;
-- affected: 5
INSERT INTO t (id) VALUES (5) ON DUPLICATE KEY UPDATE n = DEFAULT;
-- affected: 2
INSERT INTO t (id) VALUES (3) ON DUPLICATE KEY UPDATE n = (SELECT SUM(n) + t.id FROM heap);
-- affected: 2
SELECT * FROM t;
-- | id | code | n  |
-- | 1  | b    | 14 |
-- | 3  | NULL | 6  |
-- | 4  | x    | 5  |
-- | 5  | NULL | 0  |
-- | 7  | z    | 3  |
-- | 8  | m27  | 30 |
-- | 10 | NULL | 0  |
-- | 50 | NULL | 2  |

-- The update may read the tables of the SELECT.
CREATE TABLE s (id INT, amount INT, n INT);
INSERT INTO s VALUES (1, 10, 0), (1, 20, 0), (2, 5, 0);
-- affected: 3
INSERT INTO p SELECT id, 0 FROM s ORDER BY amount ON DUPLICATE KEY UPDATE n = p.n + amount;
-- affected: 5
INSERT INTO p SELECT id, 0 FROM s ON DUPLICATE KEY UPDATE n = n + 1;
-- error: 1052
INSERT INTO p SELECT id, SUM(amount) FROM s GROUP BY id ON DUPLICATE KEY UPDATE n = n + VALUES(n);
-- affected: 4
INSERT INTO p SELECT id, SUM(amount) FROM s GROUP BY id ON DUPLICATE KEY UPDATE n = s.amount;
-- error: 1054
INSERT INTO p SELECT * FROM (SELECT id, MAX(amount) AS top FROM s GROUP BY id) AS dt ON DUPLICATE KEY UPDATE n = n + dt.top + top;
-- affected: 4
INSERT INTO p SELECT DISTINCT id, n FROM s ON DUPLICATE KEY UPDATE n = p.n + s.id;
-- affected: 4
SELECT * FROM p;
-- | id | n   |
-- | 1  | 103 |
-- | 2  | 17  |

CREATE TABLE stamped (
  id INT PRIMARY KEY, b VARBINARY(4), n INT, twice INT AS (n * 2), ts TIMESTAMP DEFAULT '2020-01-01' ON UPDATE CURRENT_TIMESTAMP
);
INSERT INTO stamped (id, b, n) VALUES (1, 'A', 1), (2, 'A', 1);
-- affected: 2
INSERT INTO stamped (id, n) VALUES (1, 1), (2, 2) ON DUPLICATE KEY UPDATE n = VALUES(n), b = x'41';
-- affected: 2
SELECT id, twice, ts > '2021-01-01' AS touched FROM stamped;
-- | id | twice | touched |
-- | 1  | 2     | 0       |
-- | 2  | 4     | 1       |
