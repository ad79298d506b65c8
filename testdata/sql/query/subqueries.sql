-- answers: mysql
CREATE TABLE firms (id INT PRIMARY KEY, name VARCHAR(12) NOT NULL, sector VARCHAR(12), parent INT);
INSERT INTO firms VALUES (1, 'Acme', 'tools', NULL), (2, 'Bolt', 'tools', 1), (3, 'Crest', 'banks', 1), (4, 'Dune', NULL, 3);
-- affected: 4
CREATE TABLE trades (n INT PRIMARY KEY, id INT, day DATE, qty INT, price DECIMAL(8,2));
INSERT INTO trades VALUES (1, 1, '2024-01-02', 10, 5.25), (2, 1, '2024-01-03', 20, 5.50), (3, 2, '2024-01-03', NULL, 7.00),
  (4, 3, '2024-02-05', 5, 100.10), (5, 9, '2024-02-06', 5, 1.00), (6, NULL, '2024-03-01', 1, NULL);
-- affected: 6
SELECT name, (SELECT SUM(qty) FROM trades WHERE trades.id = firms.id) AS qty FROM firms;
-- | name  | qty  |
-- | Acme  | 30   |
-- | Bolt  | NULL |
-- | Crest | 5    |
-- | Dune  | NULL |
SELECT name, id IN (SELECT id FROM trades), id NOT IN (SELECT id FROM trades) FROM firms;
-- | name  | id IN (SELECT id FROM trades) | id NOT IN (SELECT id FROM trades) |
-- | Acme  | 1                             | 0                                 |
-- | Bolt  | 1                             | 0                                 |
-- | Crest | 1                             | 0                                 |
-- | Dune  | NULL                          | NULL                              |
SELECT n, qty > ALL (SELECT qty FROM trades WHERE n > 3), qty < ANY (SELECT qty FROM trades), qty = ALL (SELECT 1 FROM firms WHERE 0) FROM trades;
-- | n | qty > ALL (SELECT qty FROM trades WHERE n > 3) | qty < ANY (SELECT qty FROM trades) | qty = ALL (SELECT 1 FROM firms WHERE 0) |
-- | 1 | 1    | 1                                  | 1                                       |
-- | 2 | 1    | NULL                               | 1                                       |
-- | 3 | NULL | NULL                               | 1                                       |
-- | 4 | 0    | 1                                  | 1                                       |
-- | 5 | 0    | 1                                  | 1                                       |
-- | 6 | 0    | 1                                  | 1                                       |
SELECT name FROM firms WHERE name IN (SELECT 'ACME' UNION SELECT 'dune');
-- | name |
-- | Acme |
-- | Dune |
SELECT n, (id, qty) IN (SELECT id, qty FROM trades WHERE n IN (1, 3)) AS found FROM trades;
-- | n | found |
-- | 1 | 1     |
-- | 2 | 0     |
-- | 3 | NULL  |
-- | 4 | 0     |
-- | 5 | 0     |
-- | 6 | NULL  |
SELECT n FROM trades WHERE (id, qty) NOT IN (SELECT id, qty FROM trades WHERE n < 3);
-- | n |
-- | 3 |
-- | 4 |
-- | 5 |
-- | 6 |
SELECT n FROM trades WHERE (id, price) IN (SELECT id, MAX(price) FROM trades GROUP BY id);
-- | n |
-- | 2 |
-- | 3 |
-- | 4 |
-- | 5 |
SELECT n FROM trades WHERE (id, qty) = (SELECT id, qty FROM trades WHERE n = 2);
-- | n |
-- | 2 |
SELECT n, (id, qty) < (1, 20), (id, qty) <> (2, 1), (id, qty) <=> (2, NULL), (id, qty) IN ((1, 10), (2, 3)) FROM trades;
-- | n | (id, qty) < (1, 20) | (id, qty) <> (2, 1) | (id, qty) <=> (2, NULL) | (id, qty) IN ((1, 10), (2, 3)) |
-- | 1 | 1                   | 1                   | 0                       | 1                              |
-- | 2 | 0                   | 1                   | 0                       | 0                              |
-- | 3 | 0                   | NULL                | 1                       | NULL                           |
-- | 4 | 0                   | 1                   | 0                       | 0                              |
-- | 5 | 0                   | 1                   | 0                       | 0                              |
-- | 6 | NULL                | NULL                | 0                       | 0                              |
SELECT name FROM firms f WHERE NOT EXISTS (SELECT * FROM trades t WHERE t.id = f.id);
-- | name |
-- | Dune |
SELECT name, (SELECT n FROM trades WHERE id = f.id ORDER BY day DESC LIMIT 1) AS latest FROM firms f;
-- | name  | latest |
-- | Acme  | 2      |
-- | Bolt  | 3      |
-- | Crest | 4      |
-- | Dune  | NULL   |
SELECT name, (SELECT COUNT(*) FROM trades t WHERE t.id IN (SELECT id FROM firms c WHERE c.parent = f.id)) AS below FROM firms f;
-- | name  | below |
-- | Acme  | 2     |
-- | Bolt  | 0     |
-- | Crest | 0     |
-- | Dune  | 0     |
SELECT id, (SELECT name FROM firms WHERE firms.id = trades.id) AS name, COUNT(*) FROM trades GROUP BY id;
-- | id   | name  | COUNT(*) |
-- | 1    | Acme  | 2        |
-- | 2    | Bolt  | 1        |
-- | 3    | Crest | 1        |
-- | 9    | NULL  | 1        |
-- | NULL | NULL  | 1        |
SELECT id FROM trades t GROUP BY id HAVING EXISTS (SELECT 1 FROM firms WHERE firms.id < MAX(t.qty) - 5);
-- | id |
-- | 1  |
SELECT id + 1 AS next, (SELECT name FROM firms c WHERE c.id = next) AS name FROM firms;
-- | next | name  |
-- | 2    | Bolt  |
-- | 3    | Crest |
-- | 4    | Dune  |
-- | 5    | NULL  |
SELECT ((SELECT 1) + 1), ((SELECT 1) UNION (SELECT 1)), 2 IN ((SELECT 2), 3);
-- | ((SELECT 1) + 1) | ((SELECT 1) UNION (SELECT 1)) | 2 IN ((SELECT 2), 3) |
-- | 2                | 1                             | 1                    |
SELECT (SELECT n FROM trades);
-- error: 1242
SELECT (SELECT n, id FROM trades LIMIT 1);
-- error: 1241
SELECT 1 IN (SELECT n, id FROM trades);
-- error: 1241
SELECT (1, 2) = (1, 2, 3);
-- error: 1241
