-- answers: worked out from the rows below
CREATE TABLE p (id INT, name VARCHAR(9), x DECIMAL(6,2), y INT);
INSERT INTO p VALUES (1, 'a', 0, 0), (2, 'A', 0, 2), (3, 'b', 10, 10), (4, 'b', 16, 10), (5, 'b', NULL, 1);
SELECT * FROM kmeans(TABLE p, 2);
-- | id | name | x     | y  | cluster | distance |
-- | 1  | a    | 0.00  | 0  | 1       | 1        |
-- | 2  | A    | 0.00  | 2  | 1       | 1        |
-- | 3  | b    | 10.00 | 10 | 2       | 3        |
-- | 4  | b    | 16.00 | 10 | 2       | 3        |
-- | 5  | b    | NULL  | 1  | NULL    | NULL     |
SHOW WARNINGS;
-- | Level   | Code | Message |
-- | Warning | 1210 | kmeans: id looks like an identifier and is left out; to choose the columns, write features => 'a,b' |
-- | Warning | 1210 | kmeans: rows left out for a NULL: 1 |
SELECT * FROM kmeans(TABLE p, 'X, y', 2, output => 'centers');
-- | x  | y  | cluster | size | inertia |
-- | 0  | 1  | 1       | 2    | 2       |
-- | 13 | 10 | 2       | 2    | 18      |
SELECT COUNT(*) AS n FROM kmeans(TABLE (SELECT * FROM p WHERE id > 9), 2, standardize => TRUE);
-- | n |
-- | 0 |
SELECT * FROM kmeans(TABLE p, 4, x);
-- error: 1210 k must be from 1 to 3, the number of different rows, not 4
SELECT * FROM kmeans(TABLE p, 0);
-- error: 1210 k must be a whole number from 1 to 1000
SELECT * FROM kmeans(TABLE p, NULL);
-- error: 1210 not NULL
SELECT * FROM kmeans(TABLE p, 2, name);
-- error: 1210 features must hold numbers, and name is
SELECT * FROM kmeans(TABLE (SELECT 1e200 AS x), 1);
-- error: 1210 column x must hold numbers from -1e+100 to 1e+100

-- Group a has median 3 and median deviation 1. Most of b is one value, so its mean deviation, 2, is used.
CREATE TABLE v (g VARCHAR(3), x INT);
INSERT INTO v VALUES ('a', 1), ('A', 2), ('a', 3), ('A', 4), ('a', 103), ('b', 5), ('b', 5), ('b', 5), ('b', 5), ('b', -5), (NULL, 7), ('b', NULL);
SELECT * FROM outliers(TABLE v, x, partition_by => g) WHERE is_outlier OR g IS NULL OR x IS NULL;
-- | g    | x    | score     | is_outlier | outlier_feature |
-- | a    | 103  | ~67.44898 | 1          | x               |
-- | b    | -5   | ~-3.98942 | 1          | x               |
-- | NULL | 7    | 0         | 0          | NULL            |
-- | b    | NULL | NULL      | NULL       | NULL            |
SELECT x FROM outliers(TABLE v, method => 'Isolation_Forest', contamination => 0.1) WHERE is_outlier;
-- | x   |
-- | 103 |
SELECT DISTINCT score FROM outliers(TABLE (SELECT * FROM v WHERE x IN (5, 7)), method => 'iforest', partition_by => g) WHERE ABS(score - 0.5) > 1e-12;
-- | score |
SELECT * FROM outliers(TABLE v, x, 'iforest', 3);
-- error: 1210 threshold must be above 0 and below 1
SELECT * FROM outliers(TABLE v, trees => 5);
-- error: 1210 need method => 'isolation_forest'

-- Without a penalty, the probabilities are the shares: 1 in 4 and 3 in 4.
CREATE TABLE loans (region VARCHAR(9), label VARCHAR(9));
INSERT INTO loans VALUES ('north', 'bad'), ('north', 'good'), ('North', 'good'), ('north', 'Good'),
  ('south', 'bad'), ('south', 'bad'), ('south', 'bad'), ('south', 'good'), ('south', NULL);
CREATE TABLE model AS SELECT * FROM classify(TABLE loans, features => region, holdout => 0, positive => 'BAD', c => 1e9);
CREATE TABLE asked (Region VARCHAR(20));
INSERT INTO asked VALUES ('NORTH'), ('south'), (NULL);
-- @restart
SELECT * FROM predict(TABLE asked, TABLE model);
-- | Region | prediction | confidence | probability |
-- | NORTH  | Good       | ~0.7500000 | ~0.2500000  |
-- | south  | bad        | ~0.7500000 | ~0.7500000  |
-- | NULL   | NULL       | NULL       | NULL        |
SELECT probability FROM classify(TABLE (SELECT 'east' AS region), model => TABLE model, class => 'good');
-- | probability |
-- | ~0.5000     |
SHOW WARNINGS;
-- | Level   | Code | Message |
-- | Warning | 1210 | predict: row 1 of data: column region has a category that the model has not seen; such categories add nothing |
SELECT name, value FROM classify(TABLE loans, label, region, holdout => 0.25) WHERE name LIKE '%\_rows';
-- | name       | value |
-- | train_rows | 6     |
-- | test_rows  | 2     |
SELECT * FROM predict(TABLE p, TABLE model);
-- error: 1210 data needs a column region
SELECT * FROM predict(TABLE model, TABLE asked);
-- error: 1210 comes after the data
SELECT * FROM predict(TABLE asked, TABLE (SELECT * FROM model WHERE NOT category <=> 'south'));
-- error: 1210 all the rows of one call
SELECT * FROM predict(TABLE asked, TABLE (SELECT * FROM model UNION ALL SELECT * FROM model));
-- error: 1210 all the rows of one call
SELECT * FROM predict(TABLE asked, TABLE model, class => 'fair');
-- error: 1210 class must be one of 'Good', 'bad', not 'fair'
SELECT * FROM classify(TABLE (SELECT * FROM loans WHERE label = 'bad'), label, region);
-- error: 1210 label must have from 2 to 20 classes
SELECT * FROM classify(TABLE p, y, 'x,y');
-- error: 1210 leave it out of features
SELECT * FROM classify(TABLE loans, label, region, test => TABLE (SELECT 'north' AS region, 'fair' AS label));
-- error: 1210 test: the class 'fair' is not in data

-- Classes that a line parts, a constant feature and a repeated one still fit.
SELECT id, prediction FROM predict(TABLE (SELECT *, 0.1 AS one, y AS again FROM p), TABLE (SELECT * FROM classify(
  TABLE (SELECT y, 0.1 AS one, y AS again, y > 5 AS label FROM p), holdout => 0, c => 1e9))) WHERE prediction;
-- | id | prediction |
-- | 3  | 1          |
-- | 4  | 1          |

-- The order of rows changes nothing.
CREATE TABLE up AS WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 300)
  SELECT i AS id, i % 17 AS a, SIN(i) AS b, i % 3 AS label FROM n;
CREATE TABLE down AS SELECT * FROM up ORDER BY id DESC;
SELECT * FROM kmeans(TABLE up, 7, starts => 1) EXCEPT SELECT * FROM kmeans(TABLE down, 7, starts => 1);
-- | id | a | b | label | cluster | distance |
SELECT id, score FROM outliers(TABLE up, method => 'forest') EXCEPT SELECT id, score FROM outliers(TABLE down, method => 'forest');
-- | id | score |
SELECT * FROM classify(TABLE up) EXCEPT SELECT * FROM classify(TABLE down);
-- | kind | name | category | class | value |

CREATE USER analyst;
GRANT SELECT ON script_mining.asked TO analyst;
-- @connection analyst analyst
SELECT * FROM predict(TABLE script_mining.asked, TABLE script_mining.model);
-- error: 1142
