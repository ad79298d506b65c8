-- answers: mysql
CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR(5));
CREATE TABLE u (id INT, n INT);
INSERT INTO t VALUES (1, 'a'), (2, 'B'), (3, 'c'), (4, NULL), (5, 'e'), (6, 'f'), (7, 'g'), (8, 'h'), (9, 'i');
-- affected: 9
INSERT INTO u VALUES (1, 1), (1, 1), (1, 1), (3, 1), (3, 2), (5, 1), (20, 1);
-- affected: 7
DELETE FROM t WHERE name = 'b';
-- affected: 1
DELETE FROM t WHERE name <> name;
-- affected: 0
DELETE FROM t ORDER BY name DESC LIMIT 1;
-- affected: 1
DELETE FROM u WHERE id = 1 LIMIT 1;
-- affected: 1
DELETE FROM t AS x WHERE x.id = 4;
-- affected: 1
DELETE FROM t WHERE nothing = 1;
-- error: 1054
DELETE FROM t WHERE name = 1;
-- error: 1292
DELETE IGNORE FROM t WHERE name = 1;
-- affected: 0
DELETE t FROM t JOIN u USING (id) WHERE id = 1;
-- affected: 1
DELETE t, u FROM t LEFT JOIN u ON u.id = t.id WHERE t.id IN (3, 6);
-- affected: 4
DELETE FROM x USING u AS x LEFT JOIN t ON t.id = x.id WHERE t.id IS NULL AND x.id > 1;
-- affected: 1
DELETE u FROM t;
-- error: 1109
DELETE t FROM t AS x;
-- error: 1109
DELETE t, t FROM t;
-- error: 1066
DELETE d FROM t, (SELECT 1) AS d;
-- error: 1288
SELECT * FROM t;
-- | id | name |
-- | 5  | e    |
-- | 7  | g    |
-- | 8  | h    |
SELECT * FROM u;
-- | id | n |
-- | 1  | 1 |
-- | 1  | 1 |
-- | 5  | 1 |
WITH w AS (SELECT id FROM u) DELETE FROM t WHERE id IN (SELECT id FROM w);
-- affected: 1
DELETE x, y FROM t AS x JOIN t AS y ON x.id < y.id;
-- affected: 2
DELETE FROM u;
-- affected: 3
SELECT (SELECT COUNT(*) FROM t) AS t, (SELECT COUNT(*) FROM u) AS u;
-- | t | u |
-- | 0 | 0 |

CREATE TEMPORARY TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, n INT);
INSERT INTO t (n) VALUES (1), (2), (3);
-- affected: 3
UPDATE t SET n = 0 WHERE id = 1;
-- affected: 1
DELETE FROM t WHERE id = 2;
-- affected: 1
REPLACE INTO t VALUES (3, 30);
-- affected: 2
SELECT * FROM t;
-- | id | n  |
-- | 1  | 0  |
-- | 3  | 30 |
