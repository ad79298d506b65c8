-- answers: worked out from the rows below
CREATE TABLE t (region VARCHAR(9), `order` CHAR(1) COLLATE utf8mb4_bin, day DATE, kind ENUM('in', 'out'), amount DECIMAL(8,2));
INSERT INTO t VALUES ('East', 'a', '2023-01-05', 'in', 10), ('east', 'A', '2023-01-05', 'out', 20), ('East', 'a', '2023-04-01', 'in', 60),
  ('West', NULL, '2024-01-01', 'in', 5), (NULL, '', NULL, NULL, 1);
CREATE CUBE c FROM t DIMENSIONS (region, YEAR(day) AS yr, QUARTER(day) AS qtr) MEASURES (SUM(amount) AS total, AVG(amount) AS mean);

-- The mean of the rows is 30; that of the two cells would be 37.5.
SELECT * FROM pivot(TABLE c, 'yr', 'yr > 2023', 'mean');
-- | yr   | NULL     | 0         | 1        |
-- | NULL | 1.000000 | NULL      | NULL     |
-- | 2023 | NULL     | 30.000000 | NULL     |
-- | 2024 | NULL     | NULL      | 5.000000 |
SELECT * FROM pivot(TABLE (SELECT * FROM c WHERE region = 'EAST'), on => yr, measures => (total, mean));
-- | 2023_total | 2023_mean |
-- | 90.00      | 30.000000 |
SELECT * FROM pivot(TABLE (SELECT yr, mean FROM c WHERE yr = 2023), columns => 'yr', value => 'mean');
-- | 2023      |
-- | 30.000000 |
CREATE VIEW renamed AS SELECT yr, mean AS typical FROM c WHERE yr = 2023;
SELECT * FROM pivot(TABLE renamed, columns => 'yr', value => 'typical');
-- | 2023      |
-- | 30.000000 |
SELECT * FROM pivot('c', columns => 'yr, qtr', value => 'total');
-- | NULL_NULL | 2023_1 | 2023_2 | 2024_1 |
-- | 1.00      | 30.00  | 60.00  | 5.00   |
SELECT * FROM pivot(TABLE t, columns => 'order', value => 'amount');
-- | NULL | (empty) | A     | a_2   |
-- | 5.00 | 1.00    | 20.00 | 70.00 |
SELECT * FROM pivot(TABLE t, 'kind', 'day', 'amount', 'MAX');
-- | kind | NULL | 2023-01-05 | 2023-04-01 | 2024-01-01 |
-- | NULL | 1.00 | NULL       | NULL       | NULL       |
-- | in   | NULL | 10.00      | 60.00      | 5.00       |
-- | out  | NULL | 20.00      | NULL       | NULL       |
SELECT * FROM pivot(TABLE t, columns => kind, value => COUNT(DISTINCT region));
-- | NULL | in | out |
-- | 0    | 2  | 1   |
WITH few AS (SELECT * FROM t WHERE amount > 5)
SELECT p.EAST + p.West AS n FROM pivot(TABLE few, columns => 'region', agg => 'count', headings => 'EAST, West', fill => 0) p;
-- | n |
-- | 3 |
SELECT * FROM pivot(TABLE (SELECT * FROM t WHERE amount < 0), 'region', 'kind', 'amount');
-- | region |
SELECT * FROM pivot((SELECT * FROM t WHERE amount > 10), ('kind', 'day'), 'YEAR(day)', 'amount');
-- | kind | day        | 2023  |
-- | in   | 2023-04-01 | 60.00 |
-- | out  | 2023-01-05 | 20.00 |
SELECT * FROM pivot(TABLE t, columns => 'region', value => 'amount', headings => (0, 'West'));
-- | 0    | West |
-- | NULL | 5.00 |
SELECT * FROM pivot(TABLE c, columns => 'yr', value => 'total', headings => '2024, NULL');
-- | 2024 | NULL |
-- | 5.00 | 1.00 |
SELECT * FROM pivot(TABLE c, columns => 'qtr', value => 'total', headings => 'Q1, Q2');
-- error: 1210 qtr is a number
SELECT * FROM pivot('SELECT * FROM t', 'kind', 'day', 'amount');
-- error: 1210 TABLE (SELECT

CREATE MATERIALIZED VIEW wide AS SELECT * FROM pivot(TABLE t, 'kind', 'YEAR(day)', 'amount', headings => (2023, 2025));
INSERT INTO t VALUES ('West', 'b', '2025-01-01', 'out', 7);
SELECT * FROM wide WHERE kind = 'out';
-- | kind | 2023  | 2025 |
-- | out  | 20.00 | 7.00 |
CREATE MATERIALIZED VIEW stale AS SELECT * FROM pivot(TABLE t, 'kind', 'YEAR(day)', 'amount');
-- error: 1235 without headings

SELECT * FROM pivot(TABLE t, 'kind', 'day', 'region');
-- error: 1210 not a number
SELECT * FROM pivot(TABLE c, 'yr', 'qtr', 'mean * 2');
-- error: 1210 MEASURE(name)
SELECT * FROM pivot(TABLE t, 'kind', 'day', '(SELECT 1)');
-- error: 1210 no subquery
SELECT * FROM pivot(TABLE t, 'kind', 'nope', 'amount');
-- error: 1054 nope
SELECT * FROM pivot(TABLE t, 'kind');
-- error: 1210 columns is missing
SELECT * FROM pivot();
-- error: 1210 needs a table
SET cte_max_recursion_depth = 2000;
WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1001) SELECT * FROM pivot(TABLE n, columns => i, value => i);
-- error: 1210 more than 1000 columns
