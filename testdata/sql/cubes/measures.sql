-- answers: worked out from the rows above
CREATE TABLE balances (account VARCHAR(9), day DATE, amount DECIMAL(8,2), owner VARCHAR(9));
CREATE CUBE bank FROM balances DIMENSIONS (account, MONTH(day) AS mon)
  MEASURES (closing_balance(amount, day) AS last_day, closing_balance(amount, day, account) AS closing, opening_balance(amount, day, account) AS opening,
    closing_balance(amount, day) * 2 AS twice, COUNT(DISTINCT owner) AS owners, COUNT(DISTINCT owner, day) AS pairs, AVG(amount) AS mean, median(amount) AS mid);
CREATE CUBE monthly FROM balances DIMENSIONS (MONTH(day) AS mon) MEASURES (closing_balance(amount, day) AS closing, opening(amount, day) AS opening);
INSERT INTO balances VALUES ('a', '2024-01-15', 10, 'ann'), ('a', '2024-01-31', 20, 'ANN'), ('b', '2024-01-31', 5, 'x,y');
INSERT INTO balances VALUES ('a', '2024-02-29', 30, 'x'), ('A', '2024-02-29', 1, ''), ('b', '2024-02-29', NULL, NULL), ('c', '2024-02-10', 100, 'Ann');
SELECT * FROM monthly;
-- | mon | closing | opening |
-- | 1   | 25.00   | 10.00   |
-- | 2   | 31.00   | 100.00  |
SELECT mon, MEASURE(last_day) AS l, MEASURE(closing) AS c, SUM(closing) AS s, MEASURE(opening) AS o, MEASURE(owners) AS n, MEASURE(pairs) AS p
  FROM bank GROUP BY mon WITH ROLLUP;
-- | mon  | l     | c      | s      | o      | n | p |
-- | 1    | 25.00 | 25.00  | 25.00  | 15.00  | 2 | 3 |
-- | 2    | 31.00 | 131.00 | 131.00 | 131.00 | 3 | 3 |
-- | NULL | 31.00 | 136.00 | 136.00 | 115.00 | 4 | 6 |
SELECT closing_balance(amount, day) AS l, closing_balance(amount, day, account) AS c FROM balances;
-- | l     | c      |
-- | 31.00 | 136.00 |
SELECT MEASURE(closing) AS c, MEASURE(last_day) AS l, MEASURE(owners) AS n FROM bank WHERE mon = 9;
-- | c    | l    | n |
-- | NULL | NULL | 0 |

-- Any other sum of a balance stands only while it stays at one time.
SELECT SUM(twice) AS twice, SUM(closing * 3) AS thrice FROM bank WHERE mon = 1;
-- | twice | thrice |
-- | 50.00 | 75.00  |
SELECT SUM(IF(mon = 1, closing, 0)) AS january, MEASURE(twice) AS twice FROM bank;
-- | january | twice |
-- | 25.00   | 62.00 |
SELECT SUM(twice) FROM bank;
-- error: 1221 Write MEASURE(twice)
SELECT SUM(x) FROM (SELECT closing + 0 AS x FROM bank) b;
-- error: 1221 MEASURE(closing)
SELECT SUM(closing) OVER (ORDER BY mon) FROM monthly;
-- error: 1221
SELECT SUM(closing) FROM (SELECT closing FROM monthly UNION ALL SELECT 0) b;
-- error: 1235 UNION

CREATE VIEW renamed AS SELECT account AS name, mon, closing AS balance, owners, mean FROM bank WHERE account <> 'c';
SELECT SUM(balance) AS balance, MEASURE(owners) AS owners, MEASURE(mean) AS mean FROM (SELECT * FROM renamed ORDER BY mon) r;
-- | balance | owners | mean      |
-- | 36.00   | 4      | 13.200000 |
WITH c AS (SELECT name, balance FROM renamed), d AS (SELECT * FROM c)
SELECT MEASURE(balance) AS balance, (SELECT SUM(balance) FROM c WHERE name = 'b') AS b FROM d;
-- | balance | b    |
-- | 36.00   | 5.00 |
SELECT n, MEASURE(owners) AS owners, MEASURE(mean) AS mean FROM (SELECT 1 AS n UNION SELECT 3) m LEFT JOIN renamed ON mon = n GROUP BY n;
-- | n | owners | mean      |
-- | 1 | 2      | 11.666667 |
-- | 3 | 0      | NULL      |
SELECT MEASURE(mean) FROM (SELECT DISTINCT mean FROM bank) b;
-- error: 1210
SELECT MEASURE(mean) FROM (SELECT mean + 1 AS mean FROM bank) b;
-- error: 1210
SELECT MEASURE(mid) FROM bank;
-- error: 1235 needs all the rows

CREATE MATERIALIZED VIEW totals AS SELECT MEASURE(owners) AS owners, SUM(balance) AS balance FROM renamed;
-- @restart
DELETE FROM balances WHERE account = 'a' AND day > '2024-02-01';
UPDATE balances SET amount = 21 WHERE amount = 20;
SELECT * FROM totals;
-- | owners | balance |
-- | 2      | 26.00   |
CHECK TABLE bank, monthly, totals;
-- | Table                   | Op    | Msg_type | Msg_text |
-- | script_measures.bank    | check | status   | OK       |
-- | script_measures.monthly | check | status   | OK       |
-- | script_measures.totals  | check | status   | OK       |
CREATE CUBE bad FROM bank DIMENSIONS (mon) MEASURES (SUM(closing) AS c);
-- error: 1235 holds a balance
CREATE CUBE bad FROM bank DIMENSIONS (mon) MEASURES (MEASURE(twice) AS c);
-- error: 1235 holds a balance
CREATE CUBE bad FROM balances DIMENSIONS (day) MEASURES (closing_balance(amount, day, account) AS c);
-- error: 1210 among the cube's dimensions
CREATE CUBE bad FROM balances DIMENSIONS (day) MEASURES (closing_balance(amount) AS c);
-- error: 1582 needs a time

CREATE TABLE kinds (g INT, f DOUBLE, e ENUM('x', 'y'), b VARBINARY(4), t TIME, j JSON, exact VARCHAR(4) COLLATE utf8mb4_0900_bin, n DECIMAL(4,1));
INSERT INTO kinds VALUES (1, 0, 'x', x'2c', '01:00', '1', 'a', 1), (2, -0e0, 'x', x'2c', '01:00', '1.0', 'A', 1), (3, 0.1, 'y', '', '30:00', '[]', 'a,a', 1.5);
CREATE CUBE counts FROM kinds DIMENSIONS (g) MEASURES (COUNT(DISTINCT f) AS f, COUNT(DISTINCT e) AS e, COUNT(DISTINCT b) AS b, COUNT(DISTINCT t) AS t,
  COUNT(DISTINCT j) AS j, COUNT(DISTINCT exact) AS exact, COUNT(DISTINCT n) AS n, COUNT(DISTINCT n > 1) AS flag, closing(f, g) AS last_f, closing(g, e) AS last_g);
SELECT MEASURE(f) AS f, MEASURE(e) AS e, MEASURE(b) AS b, MEASURE(t) AS t, MEASURE(j) AS j, MEASURE(exact) AS exact, MEASURE(n) AS n, MEASURE(flag) AS flag,
  MEASURE(last_f) AS last_f, MEASURE(last_g) AS last_g FROM counts;
-- | f | e | b | t | j | exact | n | flag | last_f | last_g |
-- | 2 | 2 | 2 | 2 | 2 | 3     | 2 | 2    | 0.1    | 3      |
CREATE CUBE shares FROM kinds DIMENSIONS (g) MEASURES (SUM(SUM(n)) OVER () AS total, COUNT(DISTINCT e) AS e);
SELECT MEASURE(e) FROM shares;
-- error: 1235 has a window function
