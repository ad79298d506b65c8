-- answers: worked out from the rows above
CREATE TABLE customers (id INT PRIMARY KEY, name VARCHAR(9));
CREATE TABLE invoices (customer INT, day DATE, amount DECIMAL(8,2));
INSERT INTO customers VALUES (1, 'acme'), (2, 'Bolt');
INSERT INTO invoices VALUES (1, '2023-02-01', 10), (1, '2023-02-09', 20), (1, '2023-02-20', 30), (2, '2023-07-01', 100), (3, '2024-01-01', NULL);
CREATE CUBE sales FROM invoices LEFT JOIN customers ON id = customer WHERE day > '2000-01-01'
  DIMENSIONS (name, HIERARCHY period (YEAR(day) AS yr, QUARTER(day) AS qtr))
  MEASURES (SUM(amount) AS total, COUNT(*) AS n, AVG(amount) AS mean, max_by(amount, day) AS latest, MAX(amount) - MIN(amount) AS spread);
SELECT * FROM sales;
-- | name | yr   | qtr | total  | n | mean       | latest | spread |
-- | acme | 2023 | 1   | 60.00  | 3 | 20.000000  | 30.00  | 20.00  |
-- | Bolt | 2023 | 3   | 100.00 | 1 | 100.000000 | 100.00 | 0.00   |
-- | NULL | 2024 | 1   | NULL   | 1 | NULL       | NULL   | NULL   |

-- The mean of the rows is 40, and that of the cells 60.
SELECT yr, SUM(total) AS total, MEASURE(mean) AS mean, MEASURE(latest) AS latest, MEASURE(spread) AS spread FROM sales GROUP BY yr;
-- | yr   | total  | mean      | latest | spread |
-- | 2023 | 160.00 | 40.000000 | 100.00 | 90.00  |
-- | 2024 | NULL   | NULL      | NULL   | NULL   |
SELECT MEASURE(n) AS n, MEASURE(s.mean) AS mean FROM sales s WHERE yr = 1999;
-- | n | mean |
-- | 0 | NULL |
SELECT yr, MEASURE(n) AS n FROM sales GROUP BY yr WITH ROLLUP HAVING MEASURE(mean) > 0;
-- | yr   | n |
-- | 2023 | 4 |
-- | NULL | 5 |
CREATE MATERIALIZED VIEW yearly AS SELECT yr, MEASURE(mean) AS mean FROM sales GROUP BY yr;

-- @restart
UPDATE customers SET name = 'ACME' WHERE id = 1;
INSERT INTO customers VALUES (3, 'Cogs');
UPDATE invoices SET amount = 7 WHERE customer = 3;
DELETE FROM invoices WHERE amount = 30;
SELECT name, MEASURE(mean) AS mean, MEASURE(latest) AS latest FROM sales GROUP BY name ORDER BY MEASURE(total) DESC;
-- | name | mean       | latest |
-- | Bolt | 100.000000 | 100.00 |
-- | ACME | 15.000000  | 20.00  |
-- | Cogs | 7.000000   | 7.00   |
SELECT * FROM yearly;
-- | yr   | mean      |
-- | 2023 | 43.333333 |
-- | 2024 | 7.000000  |
REFRESH CUBE sales;
CHECK TABLE sales, yearly;
-- | Table               | Op    | Msg_type | Msg_text |
-- | script_cubes.sales  | check | status   | OK       |
-- | script_cubes.yearly | check | status   | OK       |

CREATE CUBE buyers FROM invoices DIMENSIONS (day) MEASURES (COUNT(DISTINCT customer) AS n, SUM(amount) AS total);
SELECT MEASURE(total) AS total FROM buyers;
-- | total  |
-- | 137.00 |
SELECT MEASURE(n) AS n FROM buyers;
-- | n |
-- | 3 |
SELECT MEASURE(day) FROM buyers;
-- error: 1235 MEASURE(day)
SELECT MEASURE(amount) FROM invoices;
-- error: 1210
SELECT MEASURE(total + 1) FROM sales;
-- error: 1210
SELECT MEASURE(total) AS total FROM (SELECT total FROM sales) s;
-- | total  |
-- | 137.00 |
SELECT MEASURE(absent) FROM sales;
-- error: 1054
SELECT yr FROM sales WHERE MEASURE(total) > 0;
-- error: 1111
SELECT SUM(MEASURE(total)) FROM sales;
-- error: 1111
CREATE CUBE bad FROM invoices DIMENSIONS (day) MEASURES (amount);
-- error: 1111 amount
CREATE CUBE bad FROM invoices DIMENSIONS (SUM(amount) AS s) MEASURES (COUNT(*) AS n);
-- error: 1056
DROP CUBE buyers;
