-- answers: mysql
CREATE TABLE firms (id INT PRIMARY KEY, name VARCHAR(12) NOT NULL, sector VARCHAR(12), parent INT);
INSERT INTO firms VALUES (1, 'Acme', 'tools', NULL), (2, 'Bolt', 'tools', 1), (3, 'Crest', 'banks', 1), (4, 'Dune', NULL, 3);
-- affected: 4
CREATE TABLE trades (n INT PRIMARY KEY, id INT, day DATE, qty INT, price DECIMAL(8,2));
INSERT INTO trades VALUES (1, 1, '2024-01-02', 10, 5.25), (2, 1, '2024-01-03', 20, 5.50), (3, 2, '2024-01-03', NULL, 7.00),
  (4, 3, '2024-02-05', 5, 100.10), (5, 9, '2024-02-06', 5, 1.00), (6, NULL, '2024-03-01', 1, NULL);
-- affected: 6
SELECT * FROM firms JOIN trades USING (id);
-- | id | name  | sector | parent | n | day        | qty  | price  |
-- | 1  | Acme  | tools  | NULL   | 1 | 2024-01-02 | 10   | 5.25   |
-- | 1  | Acme  | tools  | NULL   | 2 | 2024-01-03 | 20   | 5.50   |
-- | 2  | Bolt  | tools  | 1      | 3 | 2024-01-03 | NULL | 7.00   |
-- | 3  | Crest | banks  | 1      | 4 | 2024-02-05 | 5    | 100.10 |
SELECT * FROM firms NATURAL LEFT JOIN trades;
-- | id | name  | sector | parent | n    | day        | qty  | price  |
-- | 1  | Acme  | tools  | NULL   | 2    | 2024-01-03 | 20   | 5.50   |
-- | 1  | Acme  | tools  | NULL   | 1    | 2024-01-02 | 10   | 5.25   |
-- | 2  | Bolt  | tools  | 1      | 3    | 2024-01-03 | NULL | 7.00   |
-- | 3  | Crest | banks  | 1      | 4    | 2024-02-05 | 5    | 100.10 |
-- | 4  | Dune  | NULL   | 3      | NULL | NULL       | NULL | NULL   |
SELECT * FROM firms RIGHT JOIN trades USING (id);
-- | id   | n | day        | qty  | price  | name  | sector | parent |
-- | 1    | 1 | 2024-01-02 | 10   | 5.25   | Acme  | tools  | NULL   |
-- | 1    | 2 | 2024-01-03 | 20   | 5.50   | Acme  | tools  | NULL   |
-- | 2    | 3 | 2024-01-03 | NULL | 7.00   | Bolt  | tools  | 1      |
-- | 3    | 4 | 2024-02-05 | 5    | 100.10 | Crest | banks  | 1      |
-- | 9    | 5 | 2024-02-06 | 5    | 1.00   | NULL  | NULL   | NULL   |
-- | NULL | 6 | 2024-03-01 | 1    | NULL   | NULL  | NULL   | NULL   |
SELECT * FROM firms f RIGHT JOIN trades t ON f.id = t.id AND f.sector = 'TOOLS';
-- | id   | name | sector | parent | n | id   | day        | qty  | price  |
-- | 1    | Acme | tools  | NULL   | 1 | 1    | 2024-01-02 | 10   | 5.25   |
-- | 1    | Acme | tools  | NULL   | 2 | 1    | 2024-01-03 | 20   | 5.50   |
-- | 2    | Bolt | tools  | 1      | 3 | 2    | 2024-01-03 | NULL | 7.00   |
-- | NULL | NULL | NULL   | NULL   | 4 | 3    | 2024-02-05 | 5    | 100.10 |
-- | NULL | NULL | NULL   | NULL   | 5 | 9    | 2024-02-06 | 5    | 1.00   |
-- | NULL | NULL | NULL   | NULL   | 6 | NULL | 2024-03-01 | 1    | NULL   |
SELECT id, firms.id, trades.id FROM firms LEFT JOIN trades USING (id) WHERE n IS NULL;
-- | id | id | id   |
-- | 4  | 4  | NULL |
SELECT f.name, p.name, g.name FROM firms f LEFT JOIN firms p LEFT JOIN firms g ON g.id = p.parent ON p.id = f.parent;
-- | name  | name  | name |
-- | Acme  | NULL  | NULL |
-- | Bolt  | Acme  | NULL |
-- | Crest | Acme  | NULL |
-- | Dune  | Crest | Acme |
SELECT f.name, p.name FROM firms f JOIN trades t JOIN firms p ON p.id = t.id ON f.parent = p.id;
-- | name  | name  |
-- | Crest | Acme  |
-- | Bolt  | Acme  |
-- | Crest | Acme  |
-- | Bolt  | Acme  |
-- | Dune  | Crest |
SELECT f.name, t.n FROM firms f LEFT JOIN (trades t, firms p) ON t.id = f.id AND p.id = f.parent;
-- | name  | n    |
-- | Acme  | NULL |
-- | Bolt  | 3    |
-- | Crest | 4    |
-- | Dune  | NULL |
SELECT name, one, one IS NULL, COALESCE(one, 0) FROM firms LEFT JOIN (SELECT id, 1 AS one FROM trades WHERE qty > 5) t USING (id);
-- | name  | one  | one IS NULL | COALESCE(one, 0) |
-- | Acme  | 1    | 0           | 1                |
-- | Acme  | 1    | 0           | 1                |
-- | Bolt  | NULL | 1           | 0                |
-- | Crest | NULL | 1           | 0                |
-- | Dune  | NULL | 1           | 0                |
SELECT name, n FROM firms f, LATERAL (SELECT n FROM trades WHERE trades.id = f.id ORDER BY price DESC LIMIT 1) best;
-- | name  | n |
-- | Acme  | 2 |
-- | Bolt  | 3 |
-- | Crest | 4 |
SELECT name, n FROM firms f LEFT JOIN LATERAL (SELECT n, qty FROM trades WHERE trades.id = f.id) t ON t.qty > 5;
-- | name  | n    |
-- | Acme  | 2    |
-- | Acme  | 1    |
-- | Bolt  | NULL |
-- | Crest | NULL |
-- | Dune  | NULL |
SELECT COUNT(*) FROM firms STRAIGHT_JOIN trades USE INDEX (PRIMARY);
-- | COUNT(*) |
-- | 24       |
SELECT name FROM { OJ firms LEFT OUTER JOIN trades ON firms.id = trades.id } WHERE n IS NULL;
-- | name |
-- | Dune |
SELECT name FROM firms f JOIN trades t ON t.id = f.id AND t.price = (SELECT MAX(price) FROM trades WHERE id = f.id);
-- | name  |
-- | Acme  |
-- | Bolt  |
-- | Crest |
SELECT name, n FROM firms f LEFT JOIN trades t ON t.id = f.id AND t.price = (SELECT MAX(price) FROM trades WHERE id = f.id);
-- | name  | n    |
-- | Acme  | 2    |
-- | Bolt  | 3    |
-- | Crest | 4    |
-- | Dune  | NULL |
SELECT name, n FROM firms f LEFT JOIN trades t ON t.id = f.id AND EXISTS (SELECT 1 FROM firms c WHERE c.parent = f.id AND c.id > t.n);
-- | name  | n    |
-- | Acme  | 1    |
-- | Acme  | 2    |
-- | Bolt  | NULL |
-- | Crest | NULL |
-- | Dune  | NULL |
SELECT id FROM firms, trades;
-- error: 1052
SELECT 1 FROM firms, firms;
-- error: 1066
SELECT 1 FROM firms f, trades t JOIN firms p ON p.id = f.parent;
-- error: 1054
SELECT 1 FROM firms JOIN trades USING (name);
-- error: 1054
SELECT 1 FROM firms f, (SELECT name) d;
-- error: 1054
SELECT 1 FROM (SELECT 1);
-- error: 1248
SELECT * FROM (SELECT id, id FROM firms) d;
-- error: 1060
SELECT * FROM (SELECT id, name FROM firms) d (a, b) WHERE a = 2;
-- | a | b    |
-- | 2 | Bolt |
SELECT x.* FROM firms;
-- error: 1051
