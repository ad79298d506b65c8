-- answers: worked out from the rows above
CREATE TABLE sales (at TIMESTAMP, amount INT);
SET time_zone = '+08:00';
CREATE MATERIALIZED VIEW daily AS SELECT DATE(at) AS day, MAX(at) AS latest, SUM(amount) / 3 AS third FROM sales GROUP BY day;
CREATE CUBE times FROM sales DIMENSIONS (amount) MEASURES (MAX(at) AS latest);

-- The writer's settings and temporary tables do not reach a view.
-- @connection writer
SET time_zone = '-05:00', div_precision_increment = 1, sql_mode = 'ANSI';
INSERT INTO sales VALUES ('2024-01-01 10:00:00', 1), ('2024-01-01 12:00:00', 2);
SELECT * FROM daily;
-- | day        | latest              | third  |
-- | 2024-01-01 | 2024-01-01 10:00:00 | 0.3333 |
-- | 2024-01-02 | 2024-01-01 12:00:00 | 0.6667 |
SELECT MEASURE(latest) AS latest FROM times;
-- | latest              |
-- | 2024-01-01 12:00:00 |
CREATE TEMPORARY TABLE sales (at TIMESTAMP, amount INT);
INSERT INTO sales VALUES ('2024-01-01 10:00:00', 100);
REFRESH MATERIALIZED VIEW daily;
SELECT SUM(third) AS total FROM daily;
-- | total  |
-- | 1.0000 |

-- Nor do the writer's privileges.
-- @connection main
CREATE USER clerk, analyst;
GRANT INSERT ON script_settings.sales TO clerk;
GRANT SELECT, REFERENCES ON script_settings.times TO analyst;
GRANT CREATE VIEW ON script_settings.* TO analyst;
-- @connection clerk clerk
INSERT INTO script_settings.sales VALUES ('2024-06-01 00:00:00', 3);
SELECT * FROM script_settings.daily;
-- error: 1142
CHECK TABLE script_settings.daily;
-- error: 1142
CREATE MATERIALIZED VIEW script_settings.mine AS SELECT 1 AS one;
-- error: 1142
-- @connection analyst analyst
USE script_settings;
SELECT MEASURE(latest) AS latest FROM times;
-- | latest              |
-- | 2024-06-01 00:00:00 |
CREATE MATERIALIZED VIEW mine AS SELECT amount FROM sales;
-- error: 1142
CREATE MATERIALIZED VIEW mine AS SELECT amount FROM times;
REFRESH CUBE times;
-- error: 1142
