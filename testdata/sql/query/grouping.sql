-- answers: mysql
CREATE TABLE firms (id INT PRIMARY KEY, name VARCHAR(12) NOT NULL, sector VARCHAR(12), parent INT);
INSERT INTO firms VALUES (1, 'Acme', 'tools', NULL), (2, 'Bolt', 'tools', 1), (3, 'Crest', 'banks', 1), (4, 'Dune', NULL, 3);
-- affected: 4
CREATE TABLE trades (n INT PRIMARY KEY, id INT, day DATE, qty INT, price DECIMAL(8,2));
INSERT INTO trades VALUES (1, 1, '2024-01-02', 10, 5.25), (2, 1, '2024-01-03', 20, 5.50), (3, 2, '2024-01-03', NULL, 7.00),
  (4, 3, '2024-02-05', 5, 100.10), (5, 9, '2024-02-06', 5, 1.00), (6, NULL, '2024-03-01', 1, NULL);
-- affected: 6
SELECT sector, COUNT(*) FROM firms GROUP BY 1 ORDER BY 1;
-- | sector | COUNT(*) |
-- | NULL   | 1        |
-- | banks  | 1        |
-- | tools  | 2        |
SELECT MONTH(day) AS m, SUM(qty * price) AS value FROM trades GROUP BY m HAVING value > 10 ORDER BY value DESC;
-- | m | value  |
-- | 2 | 505.50 |
-- | 1 | 162.50 |
SELECT month(t.day), AVG(price) FROM trades t GROUP BY MONTH(day);
-- | month(t.day) | AVG(price) |
-- | 1            | 5.916667   |
-- | 2            | 50.550000  |
-- | 3            | NULL       |
SELECT f.id, name, SUM(qty) FROM firms f LEFT JOIN trades t ON t.id = f.id GROUP BY f.id;
-- | id | name  | SUM(qty) |
-- | 1  | Acme  | 30       |
-- | 2  | Bolt  | NULL     |
-- | 3  | Crest | 5        |
-- | 4  | Dune  | NULL     |
SELECT t.id, name, SUM(qty) FROM trades t LEFT JOIN firms f ON t.id = f.id GROUP BY t.id;
-- | id   | name  | SUM(qty) |
-- | 1    | Acme  | 30       |
-- | 2    | Bolt  | NULL     |
-- | 3    | Crest | 5        |
-- | 9    | NULL  | 5        |
-- | NULL | NULL  | 1        |
SELECT name, COUNT(*) FROM firms WHERE id = 2;
-- | name | COUNT(*) |
-- | Bolt | 1        |
SELECT d.id, total FROM (SELECT id, SUM(qty) AS total FROM trades GROUP BY id) d GROUP BY d.id;
-- | id   | total |
-- | 1    | 30    |
-- | 2    | NULL  |
-- | 3    | 5     |
-- | 9    | 5     |
-- | NULL | 1     |
SELECT sector, ANY_VALUE(sector) FROM firms GROUP BY sector;
-- | sector | ANY_VALUE(sector) |
-- | tools  | tools             |
-- | banks  | banks             |
-- | NULL   | NULL              |
SELECT COUNT(*), SUM(qty), MIN(day) FROM trades WHERE n > 99;
-- | COUNT(*) | SUM(qty) | MIN(day) |
-- | 0        | NULL     | NULL     |
SELECT 1 FROM trades HAVING COUNT(*) > 5;
-- | 1 |
-- | 1 |
SELECT qty * 2 AS twice FROM trades HAVING twice > 10;
-- | twice |
-- | 20    |
-- | 40    |
SELECT SUM(qty) AS qty FROM trades GROUP BY id HAVING qty > 5 ORDER BY SUM(qty);
-- | qty |
-- | 30  |
SELECT id, SUM(qty) AS qty FROM trades GROUP BY id HAVING SUM(qty) > 1 ORDER BY qty DESC, id;
-- | id | qty |
-- | 1  | 30  |
-- | 3  | 5   |
-- | 9  | 5   |
SELECT 'x' AS tag, COUNT(*) FROM trades GROUP BY tag;
-- | tag | COUNT(*) |
-- | x   | 6        |
SELECT id FROM trades GROUP BY id ORDER BY MAX(price) DESC, id;
-- | id   |
-- | 3    |
-- | 2    |
-- | 1    |
-- | 9    |
-- | NULL |
SELECT sector, name, COUNT(*), GROUPING(sector, name) FROM firms GROUP BY sector, name WITH ROLLUP;
-- | sector | name  | COUNT(*) | GROUPING(sector, name) |
-- | NULL   | Dune  | 1        | 0                      |
-- | NULL   | NULL  | 1        | 1                      |
-- | banks  | Crest | 1        | 0                      |
-- | banks  | NULL  | 1        | 1                      |
-- | tools  | Acme  | 1        | 0                      |
-- | tools  | Bolt  | 1        | 0                      |
-- | tools  | NULL  | 2        | 1                      |
-- | NULL   | NULL  | 4        | 3                      |
SELECT IF(GROUPING(id), 'all', id) AS who, SUM(id) FROM trades GROUP BY id WITH ROLLUP HAVING GROUPING(id) OR id < 3;
-- | who | SUM(id) |
-- | 1   | 2       |
-- | 2   | 2       |
-- | all | 16      |
SELECT MONTH(day) AS m, SUM(qty) FROM trades GROUP BY m WITH ROLLUP ORDER BY GROUPING(m) DESC, m;
-- | m    | SUM(qty) |
-- | NULL | 41       |
-- | 1    | 30       |
-- | 2    | 10       |
-- | 3    | 1        |
SELECT id, COUNT(*) FROM trades WHERE n > 99 GROUP BY id WITH ROLLUP;
-- | id | COUNT(*) |
SELECT DISTINCT sector FROM firms ORDER BY UPPER(sector) DESC;
-- | sector |
-- | tools  |
-- | banks  |
-- | NULL   |
SELECT DISTINCT COUNT(*) FROM trades GROUP BY id ORDER BY COUNT(*);
-- | COUNT(*) |
-- | 1        |
-- | 2        |
SELECT -n AS n FROM trades ORDER BY n LIMIT 2;
-- | n  |
-- | -6 |
-- | -5 |
SELECT -n AS n FROM trades ORDER BY n + 0 LIMIT 1, 2;
-- | n  |
-- | -2 |
-- | -3 |
SELECT name FROM firms GROUP BY sector;
-- error: 1055
SELECT name, COUNT(*) FROM firms;
-- error: 1140
SELECT qty FROM firms f LEFT JOIN trades t ON t.id = f.id GROUP BY f.id;
-- error: 1055
SELECT id FROM trades GROUP BY id HAVING qty > 1;
-- error: 1054
SELECT n FROM trades WHERE SUM(qty) > 1;
-- error: 1111
SELECT SUM(MAX(qty)) FROM trades;
-- error: 1111
SELECT SUM(qty) AS s FROM trades GROUP BY s;
-- error: 1056
SELECT DISTINCT sector FROM firms ORDER BY name;
-- error: 3065
SELECT n FROM trades ORDER BY 2;
-- error: 1054
SELECT GROUPING(n) FROM trades GROUP BY id WITH ROLLUP;
-- error: 3602
SET sql_mode = '';
SELECT sector, COUNT(*), LENGTH(name) FROM firms GROUP BY sector;
-- | sector | COUNT(*) | LENGTH(name) |
-- | tools  | 2        | 4            |
-- | banks  | 1        | 5            |
-- | NULL   | 1        | 4            |
