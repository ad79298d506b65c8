-- answers: mysql
CREATE TABLE firms (id INT PRIMARY KEY, name VARCHAR(12) NOT NULL, sector VARCHAR(12), parent INT);
INSERT INTO firms VALUES (1, 'Acme', 'tools', NULL), (2, 'Bolt', 'tools', 1), (3, 'Crest', 'banks', 1), (4, 'Dune', NULL, 3);
-- affected: 4
CREATE TABLE trades (n INT PRIMARY KEY, id INT, day DATE, qty INT, price DECIMAL(8,2));
INSERT INTO trades VALUES (1, 1, '2024-01-02', 10, 5.25), (2, 1, '2024-01-03', 20, 5.50), (3, 2, '2024-01-03', NULL, 7.00),
  (4, 3, '2024-02-05', 5, 100.10), (5, 9, '2024-02-06', 5, 1.00), (6, NULL, '2024-03-01', 1, NULL);
-- affected: 6
SELECT n, ROW_NUMBER() OVER w, RANK() OVER (ORDER BY qty DESC), SUM(qty) OVER w FROM trades WINDOW w AS (PARTITION BY id ORDER BY n);
-- | n | ROW_NUMBER() OVER w | RANK() OVER (ORDER BY qty DESC) | SUM(qty) OVER w |
-- | 2 | 2                   | 1                               | 30              |
-- | 1 | 1                   | 2                               | 10              |
-- | 4 | 1                   | 3                               | 5               |
-- | 5 | 1                   | 3                               | 5               |
-- | 6 | 1                   | 5                               | 1               |
-- | 3 | 1                   | 6                               | NULL            |
SELECT n, AVG(price) OVER (w ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING) AS mean FROM trades WINDOW w AS (ORDER BY n);
-- | n | mean      |
-- | 1 | 5.375000  |
-- | 2 | 5.916667  |
-- | 3 | 37.533333 |
-- | 4 | 36.033333 |
-- | 5 | 50.550000 |
-- | 6 | 1.000000  |
SELECT n, COUNT(*) OVER (ORDER BY day RANGE INTERVAL 1 DAY PRECEDING) AS a, COUNT(*) OVER (ORDER BY day RANGE BETWEEN INTERVAL 1 MONTH PRECEDING AND INTERVAL 3 DAY FOLLOWING) AS b FROM trades;
-- | n | a | b |
-- | 1 | 1 | 3 |
-- | 2 | 3 | 3 |
-- | 3 | 3 | 3 |
-- | 4 | 1 | 2 |
-- | 5 | 2 | 2 |
-- | 6 | 1 | 3 |
SELECT n, COUNT(*) OVER (ORDER BY qty DESC RANGE BETWEEN 5 PRECEDING AND 4.5 FOLLOWING) AS near FROM trades;
-- | n | near |
-- | 2 | 1    |
-- | 1 | 1    |
-- | 4 | 4    |
-- | 5 | 4    |
-- | 6 | 3    |
-- | 3 | 1    |
SELECT n, LAG(price, 2, 0) OVER w AS a, LAST_VALUE(price) OVER w AS b, NTH_VALUE(n, 2) OVER w AS c, NTILE(4) OVER w AS d FROM trades WINDOW w AS (ORDER BY n);
-- | n | a      | b      | c    | d |
-- | 1 | 0.00   | 5.25   | NULL | 1 |
-- | 2 | 0.00   | 5.50   | 2    | 1 |
-- | 3 | 5.25   | 7.00   | 2    | 2 |
-- | 4 | 5.50   | 100.10 | 2    | 2 |
-- | 5 | 7.00   | 1.00   | 2    | 3 |
-- | 6 | 100.10 | NULL   | 2    | 4 |
SELECT id, SUM(qty), SUM(SUM(qty)) OVER (ORDER BY id) AS running FROM trades GROUP BY id HAVING id < 9;
-- | id | SUM(qty) | running |
-- | 1  | 30       | 30      |
-- | 2  | NULL     | 30      |
-- | 3  | 5        | 35      |
SELECT n FROM trades ORDER BY ROW_NUMBER() OVER (ORDER BY price DESC) LIMIT 3;
-- | n |
-- | 4 |
-- | 3 |
-- | 2 |
SELECT n FROM trades WHERE ROW_NUMBER() OVER () = 1;
-- error: 3593
SELECT SUM(n) OVER nowhere FROM trades;
-- error: 3579
SELECT SUM(n) OVER (ORDER BY n, id RANGE 1 PRECEDING) FROM trades;
-- error: 3587
SELECT SUM(n) OVER (ORDER BY n ROWS BETWEEN 1 FOLLOWING AND CURRENT ROW) FROM trades;
-- error: 3586
