-- answers: the cubes' definitions
CREATE DATABASE listed_mart;
USE listed_mart;
CREATE TABLE t (a INT, n INT);
CREATE CUBE granted FROM t DIMENSIONS (HIERARCHY h (a)) MEASURES (SUM(n) AS total) ROLLUPS (whole ());
CREATE CUBE withheld FROM t DIMENSIONS (HIERARCHY h (a)) MEASURES (SUM(n) AS total) ROLLUPS (whole ());
CREATE USER cube_lister;
GRANT SELECT ON listed_mart.granted TO cube_lister;
-- @connection lister cube_lister
SELECT cube_name, name FROM bourse.cube_dimensions UNION ALL SELECT cube_name, name FROM bourse.cube_hierarchies
  UNION ALL SELECT cube_name, name FROM bourse.cube_measures UNION ALL SELECT cube_name, name FROM bourse.cube_rollups ORDER BY name;
-- | cube_name | name  |
-- | granted   | a     |
-- | granted   | h     |
-- | granted   | total |
-- | granted   | whole |
-- @connection main
DROP USER cube_lister;
DROP DATABASE listed_mart;
