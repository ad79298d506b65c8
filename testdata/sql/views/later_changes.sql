-- answers: worked out from the rows above
CREATE TABLE d (k INT, p INT);
CREATE TABLE e (k INT);
INSERT INTO d VALUES (1, 5);
INSERT INTO e VALUES (1);
CREATE VIEW once AS SELECT DISTINCT * FROM e;
CREATE VIEW outward AS SELECT (SELECT p FROM e LIMIT 1) AS p FROM d;
CREATE MATERIALIZED VIEW pairs AS SELECT COUNT(*) AS n FROM d NATURAL JOIN e;
ALTER TABLE e ADD p INT;
INSERT INTO e VALUES (1, 7);
-- @restart
SELECT * FROM once;
-- | k |
-- | 1 |
SELECT * FROM outward;
-- | p |
-- | 5 |
REFRESH MATERIALIZED VIEW pairs;
SELECT * FROM pairs;
-- | n |
-- | 2 |
CREATE DATABASE mart;
CREATE USER ann;
GRANT ALL ON mart.* TO ann;
GRANT SELECT ON d TO ann;
-- @connection ann ann
CREATE MATERIALIZED VIEW mart.total AS SELECT SUM(p) AS p FROM script_later_changes.d;
-- error: 1142 REFERENCES
-- @connection main
GRANT REFERENCES ON d TO ann;
-- @connection ann
CREATE MATERIALIZED VIEW mart.total AS SELECT SUM(p) AS p FROM script_later_changes.d;
SELECT * FROM mart.total;
-- | p |
-- | 5 |
-- @connection main
REVOKE SELECT ON d FROM ann;
INSERT INTO d VALUES (2, 1);
-- @connection ann
SELECT * FROM mart.total;
-- error: 1356
