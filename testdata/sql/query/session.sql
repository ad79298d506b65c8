-- answers: mysql
CREATE TABLE firms (id INT PRIMARY KEY, name VARCHAR(12) NOT NULL, sector VARCHAR(12), parent INT);
INSERT INTO firms VALUES (1, 'Acme', 'tools', NULL), (2, 'Bolt', 'tools', 1), (3, 'Crest', 'banks', 1), (4, 'Dune', NULL, 3);
-- affected: 4
CREATE TABLE trades (n INT PRIMARY KEY, id INT, day DATE, qty INT, price DECIMAL(8,2));
INSERT INTO trades VALUES (1, 1, '2024-01-02', 10, 5.25), (2, 1, '2024-01-03', 20, 5.50), (3, 2, '2024-01-03', NULL, 7.00),
  (4, 3, '2024-02-05', 5, 100.10), (5, 9, '2024-02-06', 5, 1.00), (6, NULL, '2024-03-01', 1, NULL);
-- affected: 6
SET @a = 1, @B = 'two', @c = (SELECT MAX(price) FROM trades), @d = DATE '2024-01-02';
SELECT @A, @b, @c, @d, @never;
-- | @A | @b  | @c     | @d         | @never |
-- | 1  | two | 100.10 | 2024-01-02 | NULL   |
SET @a = 5, @e = @a;
SELECT @e;
-- | @e |
-- | 1  |
SELECT name, id INTO @name, @id FROM firms WHERE id = 3;
SELECT @name, @id, @top := MAX(n) FROM trades;
-- | @name | @id | @top := MAX(n) |
-- | Crest | 3   | 6              |
SELECT @top;
-- | @top |
-- | 6    |
SELECT name FROM firms INTO @name;
-- error: 1172
PREPARE cheap FROM 'SELECT n FROM trades WHERE price < ? ORDER BY n LIMIT ?';
SET @most = 6, @rows = 2;
EXECUTE cheap USING @most, @rows;
-- | n |
-- | 1 |
-- | 2 |
EXECUTE cheap USING @most;
-- error: 1210
DEALLOCATE PREPARE cheap;
EXECUTE cheap USING @most, @rows;
-- error: 1243
SELECT SQL_CALC_FOUND_ROWS n FROM trades WHERE qty > 1 ORDER BY n LIMIT 1;
-- | n |
-- | 1 |
SELECT FOUND_ROWS();
-- | FOUND_ROWS() |
-- | 4            |
SET sql_select_limit = 2;
SELECT n, (SELECT COUNT(*) FROM (SELECT * FROM trades) d) AS total FROM trades ORDER BY n;
-- | n | total |
-- | 1 | 6     |
-- | 2 | 6     |
SELECT n FROM trades ORDER BY n LIMIT 3;
-- | n |
-- | 1 |
-- | 2 |
-- | 3 |
SET sql_select_limit = DEFAULT;
START TRANSACTION READ ONLY;
DELETE FROM trades;
-- error: 1792
SET TRANSACTION READ WRITE;
-- error: 1568
COMMIT;
DO LAST_INSERT_ID(41 + 1);
SELECT LAST_INSERT_ID();
-- | LAST_INSERT_ID() |
-- | 42               |
SHOW TABLES WHERE Tables_in_script_session LIKE 'f%';
-- | Tables_in_script_session |
-- | firms                    |
