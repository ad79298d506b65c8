-- answers: worked out from the rows above
CREATE TABLE regions (id INT PRIMARY KEY, region VARCHAR(9));
CREATE TABLE stores (id INT PRIMARY KEY, region_id INT, store VARCHAR(9));
CREATE TABLE sales (store_id INT, day DATE, amount DECIMAL(8,2));
INSERT INTO regions VALUES (1, 'north'), (2, 'south');
INSERT INTO stores VALUES (1, 1, 'a'), (2, 1, 'b'), (3, 2, 'c');
INSERT INTO sales VALUES (1, '2023-01-01', 1), (2, '2024-01-01', 2), (3, '2024-06-01', 4);
CREATE DATABASE mart;
CREATE CUBE mart.sales FROM sales JOIN stores s ON s.id = store_id JOIN regions r ON r.id = s.region_id
  DIMENSIONS (HIERARCHY place (region, store), YEAR(day) AS yr)
  MEASURES (SUM(amount) AS total, AVG(amount) AS mean, COUNT(DISTINCT day) AS days, closing_balance(amount, day) AS latest)
  ROLLUPS (yearly (YR), (region, yr), ());
ALTER CUBE mart.sales ADD ROLLUP places (place), DROP ROLLUP by_region_yr;
ALTER CUBE mart.sales ADD ROLLUP IF NOT EXISTS places (yr), DROP ROLLUP IF EXISTS absent;
ALTER CUBE mart.sales ADD ROLLUP (region), ADD ROLLUP Places (yr);
-- error: 1061
ALTER CUBE mart.sales DROP ROLLUP by_region;
-- error: 1091
ALTER CUBE mart.sales ADD ROLLUP (total);
-- error: 1054 region, store, yr
ALTER CUBE sales ADD ROLLUP (day);
-- error: 1347
DROP TABLE regions;
-- error: 3730 the cube 'mart.sales' depends on it
-- @restart
INSERT INTO sales VALUES (1, '2025-01-01', 8);
UPDATE stores SET region_id = 2 WHERE id = 2;
SELECT cube_name, name, dimensions, cells FROM bourse.cube_rollups;
-- | cube_name | name        | dimensions    | cells |
-- | sales     | yearly      | yr            | 3     |
-- | sales     | grand_total |               | 1     |
-- | sales     | places      | region, store | 3     |
CHECK TABLE mart.sales;
-- | Table      | Op    | Msg_type | Msg_text |
-- | mart.sales | check | status   | OK       |
REFRESH CUBE mart.sales;
SELECT RIGHT(definition, 77) AS tail FROM bourse.cubes;
-- | tail                                                                            |
-- | st) ROLLUPS (`yearly` (`yr`), `grand_total` (), `places` (`region`, `store`)) |
SELECT name, kind, level, dimension FROM bourse.cube_hierarchies;
-- | name  | kind   | level | dimension |
-- | place | levels | 1     | region    |
-- | place | levels | 2     | store     |
SELECT name, position, type FROM bourse.cube_dimensions WHERE position < 3;
-- | name   | position | type       |
-- | region | 1        | varchar(9) |
-- | store  | 2        | varchar(9) |
SELECT name, kind FROM bourse.cube_measures;
-- | name   | kind     |
-- | total  | additive |
-- | mean   | computed |
-- | days   | distinct |
-- | latest | balance  |

-- A datamart's readers see its cubes, and neither their tables nor another datamart.
CREATE CUBE private FROM sales DIMENSIONS (day) MEASURES (SUM(amount) AS total) ROLLUP everything ();
CREATE USER analyst;
GRANT SELECT ON mart.* TO analyst;
GRANT SELECT ON bourse.* TO analyst;
-- @connection analyst analyst
SELECT region, SUM(total) AS total, MEASURE(days) AS days FROM mart.sales GROUP BY region;
-- | region | total | days |
-- | north  | 9.00  | 2    |
-- | south  | 6.00  | 2    |
SELECT * FROM script_rollups.sales;
-- error: 1142
SELECT * FROM script_rollups.private;
-- error: 1142
SELECT * FROM cube_tree(TABLE script_rollups.private);
-- error: 1142
ALTER CUBE mart.sales DROP ROLLUP yearly;
-- error: 1142
SELECT DISTINCT database_name FROM bourse.cube_rollups;
-- | database_name |
-- | mart          |

-- @connection main
ALTER CUBE private RENAME TO mart.public;
TRUNCATE sales;
SELECT cube_name, SUM(cells) AS cells FROM bourse.cube_rollups GROUP BY cube_name;
-- | cube_name | cells |
-- | sales     | 1     |
-- | public    | 1     |
CREATE OR REPLACE CUBE mart.sales FROM sales DIMENSIONS (day) MEASURES (COUNT(*) AS n);
DROP TABLE regions;
DROP TABLE sales;
-- error: 3730 mart.public
DROP DATABASE mart;
DROP TABLE sales;
