-- answers: mysql
CREATE TABLE firms (id INT PRIMARY KEY, name VARCHAR(12) NOT NULL, sector VARCHAR(12), parent INT);
INSERT INTO firms VALUES (1, 'Acme', 'tools', NULL), (2, 'Bolt', 'tools', 1), (3, 'Crest', 'banks', 1), (4, 'Dune', NULL, 3);
-- affected: 4
CREATE TABLE trades (n INT PRIMARY KEY, id INT, day DATE, qty INT, price DECIMAL(8,2));
INSERT INTO trades VALUES (1, 1, '2024-01-02', 10, 5.25), (2, 1, '2024-01-03', 20, 5.50), (3, 2, '2024-01-03', NULL, 7.00),
  (4, 3, '2024-02-05', 5, 100.10), (5, 9, '2024-02-06', 5, 1.00), (6, NULL, '2024-03-01', 1, NULL);
-- affected: 6
SELECT id FROM firms UNION SELECT id FROM trades ORDER BY id DESC LIMIT 3;
-- | id |
-- | 9  |
-- | 4  |
-- | 3  |
SELECT 1 AS v UNION SELECT 1.50 UNION ALL SELECT 1 UNION ALL SELECT NULL;
-- | v    |
-- | 1.00 |
-- | 1.50 |
-- | 1.00 |
-- | NULL |
SELECT 1 AS v UNION ALL SELECT 1 UNION SELECT 'x';
-- | v |
-- | 1 |
-- | x |
(SELECT n FROM trades ORDER BY price DESC LIMIT 2) UNION ALL (SELECT id FROM firms ORDER BY name LIMIT 1) ORDER BY 1;
-- | n |
-- | 1 |
-- | 3 |
-- | 4 |
SELECT id FROM trades INTERSECT SELECT parent FROM firms;
-- | id   |
-- | 1    |
-- | 3    |
-- | NULL |
SELECT id FROM trades INTERSECT ALL SELECT parent FROM firms;
-- | id   |
-- | 1    |
-- | 1    |
-- | 3    |
-- | NULL |
SELECT id FROM trades EXCEPT SELECT id FROM firms;
-- | id   |
-- | 9    |
-- | NULL |
SELECT id FROM trades EXCEPT ALL SELECT id FROM firms;
-- | id   |
-- | 1    |
-- | 9    |
-- | NULL |
SELECT 1 UNION SELECT 2 INTERSECT SELECT 3;
-- | 1 |
-- | 1 |
SELECT name FROM firms EXCEPT SELECT 'ACME';
-- | name  |
-- | Bolt  |
-- | Crest |
-- | Dune  |
SELECT * FROM (VALUES ROW(1, 'a'), ROW(2.5, NULL)) v ORDER BY column_0 DESC;
-- | column_0 | column_1 |
-- | 2.5      | NULL     |
-- | 1.0      | a        |
TABLE firms ORDER BY name DESC LIMIT 1;
-- | id | name | sector | parent |
-- | 4  | Dune | NULL   | 3      |
SELECT 1 UNION SELECT 1, 2;
-- error: 1222
WITH totals (firm, qty) AS (SELECT id, SUM(qty) FROM trades GROUP BY id), big AS (SELECT * FROM totals WHERE qty > 1) SELECT a.firm, b.firm FROM big a JOIN totals b ON a.qty > b.qty;
-- | firm | firm |
-- | 1    | 3    |
-- | 1    | 9    |
-- | 9    | NULL |
-- | 3    | NULL |
-- | 1    | NULL |
WITH firms AS (SELECT id FROM firms WHERE id > 3) SELECT * FROM firms;
-- | id |
-- | 4  |
WITH r AS (SELECT n, RAND() AS v FROM trades) SELECT COUNT(*) FROM r a JOIN r b USING (n) WHERE a.v = b.v;
-- | COUNT(*) |
-- | 6        |
WITH c AS (SELECT n FROM trades) SELECT n, (SELECT COUNT(*) FROM c d WHERE d.n < c.n) AS fewer FROM c ORDER BY n DESC LIMIT 3;
-- | n | fewer |
-- | 6 | 5     |
-- | 5 | 4     |
-- | 4 | 3     |
WITH RECURSIVE up (id, path) AS (SELECT id, CAST(name AS CHAR(40)) FROM firms WHERE parent IS NULL UNION ALL SELECT f.id, CONCAT(path, '/', f.name) FROM up JOIN firms f ON f.parent = up.id) SELECT * FROM up;
-- | id | path            |
-- | 1  | Acme            |
-- | 2  | Acme/Bolt       |
-- | 3  | Acme/Crest      |
-- | 4  | Acme/Crest/Dune |
WITH RECURSIVE days AS (SELECT DATE '2024-02-27' AS d UNION ALL SELECT d + INTERVAL 1 DAY FROM days WHERE d < '2024-03-01') SELECT * FROM days;
-- | d          |
-- | 2024-02-27 |
-- | 2024-02-28 |
-- | 2024-02-29 |
-- | 2024-03-01 |
WITH RECURSIVE ring AS (SELECT 0 AS v UNION SELECT (v + 2) % 5 FROM ring) SELECT * FROM ring;
-- | v |
-- | 0 |
-- | 2 |
-- | 4 |
-- | 1 |
-- | 3 |
WITH RECURSIVE c AS (SELECT 1 AS v UNION ALL SELECT v + 1 FROM c LIMIT 3) SELECT * FROM c;
-- | v |
-- | 1 |
-- | 2 |
-- | 3 |
WITH RECURSIVE c AS (SELECT 1 AS v UNION ALL SELECT v + 1 FROM c WHERE v < 1000) SELECT COUNT(*) FROM c;
-- | COUNT(*) |
-- | 1000     |
WITH RECURSIVE c AS (SELECT 1 AS v UNION ALL SELECT v + 1 FROM c WHERE v < 1001) SELECT COUNT(*) FROM c;
-- error: 3636
WITH RECURSIVE c AS (SELECT 1 AS v UNION SELECT v + 1 FROM c) SELECT COUNT(*) FROM c;
-- error: 3636
WITH RECURSIVE c AS (SELECT 'a' AS v UNION ALL SELECT CONCAT(v, 'a') FROM c WHERE LENGTH(v) < 3) SELECT * FROM c;
-- error: 1406
WITH RECURSIVE c AS (SELECT * FROM c) SELECT * FROM c;
-- error: 3573
WITH RECURSIVE c AS (SELECT 1 AS v UNION ALL SELECT MAX(v) FROM c) SELECT * FROM c;
-- error: 3575
