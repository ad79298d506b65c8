-- answers: worked out from the rows
CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR(9), price DECIMAL(6,2), at TIMESTAMP NULL);
INSERT INTO t VALUES (1, 'a', 1, NULL), (2, 'b', 5, NULL), (3, 'b', 5, NULL);
CREATE MATERIALIZED VIEW dear REFRESH EVERY '100ms' AS SELECT name, price FROM t WHERE price > (SELECT AVG(price) FROM t) AND NOW() > '2000-01-01';
CREATE MATERIALIZED VIEW slow (name, total) AS SELECT name, SUM(price) FROM t GROUP BY name WITH ROLLUP REFRESH EVERY 1 HOUR;
CREATE MATERIALIZED VIEW plain AS SELECT * FROM t REFRESH EVERY '1d';
CREATE MATERIALIZED VIEW tally AS SELECT COUNT(*) AS n, SUM(price) AS total FROM dear;
CREATE MATERIALIZED VIEW bad REFRESH EVERY 'often' AS SELECT 1;
-- error: 1210 REFRESH EVERY
CREATE MATERIALIZED VIEW bad REFRESH EVERY '' AS SELECT 1;
-- error: 1210 REFRESH EVERY
CREATE MATERIALIZED VIEW bad REFRESH EVERY '1m' AS SELECT @x;
-- error: 1351
SHOW CREATE MATERIALIZED VIEW plain;
-- | Materialized View | Create Materialized View                                           | character_set_client | collation_connection |
-- | plain             | CREATE MATERIALIZED VIEW `plain` REFRESH EVERY '1d' AS SELECT * FROM t | utf8mb4              | utf8mb4_0900_ai_ci   |

-- One of two equal rows goes, and a change of letter case counts.
UPDATE t SET price = 0 WHERE id = 3;
-- @retry
SELECT * FROM tally;
-- | n | total |
-- | 1 | 5.00  |
UPDATE t SET name = 'B' WHERE id = 2;
-- @retry
SELECT * FROM dear;
-- | name | price |
-- | B    | 5.00  |
SELECT total FROM slow WHERE name IS NULL;
-- | total |
-- | 11.00 |
CHECK TABLE plain;
-- | Table                      | Op    | Msg_type | Msg_text                                                       |
-- | script_refresh_every.plain | check | Error    | Rows that differ from a recomputation: 4. REFRESH repairs them |
-- | script_refresh_every.plain | check | error    | Corrupt                                                        |
ALTER TABLE t ADD COLUMN extra INT;
REFRESH MATERIALIZED VIEW plain;
SELECT strategy, last_rows_changed, last_error FROM bourse.views WHERE name = 'plain';
-- | strategy | last_rows_changed | last_error |
-- | periodic | 4                 | NULL       |
CREATE MATERIALIZED VIEW kinds REFRESH EVERY '1h' AS
  SELECT SQRT(id) * 1e300 AS root, JSON_OBJECT('id', id) AS doc, NULL AS nothing, id > 1 AS later, DATE '2024-01-02' AS day FROM t;
REFRESH MATERIALIZED VIEW kinds;
CHECK TABLE plain, kinds;
-- | Table                      | Op    | Msg_type | Msg_text |
-- | script_refresh_every.plain | check | status   | OK       |
-- | script_refresh_every.kinds | check | status   | OK       |

DROP TABLE t;
-- error: 3730 'script_refresh_every.plain' and the materialized view 'script_refresh_every.kinds' depend
ALTER TABLE t DROP COLUMN price;
-- error: 3730 script_refresh_every.dear
RENAME TABLE t TO u;
-- error: 3730 script_refresh_every.dear

-- A file's types follow its content. While it is missing, the view keeps its rows and says why.
-- @write rates.csv
-- > code,rate
-- > EUR,1.1
CREATE MATERIALIZED VIEW rates REFRESH EVERY '100ms' AS SELECT * FROM read_file('rates.csv');
CREATE MATERIALIZED VIEW best AS SELECT MAX(rate) * 10000 = 11234 AS exact FROM rates;
-- @write rates.csv
-- > code,rate
-- > EUR,1.1234
-- @retry
SELECT * FROM best;
-- | exact |
-- | 1     |
-- @remove rates.csv
-- @retry
SELECT last_error LIKE '%rates.csv%' AS explained FROM bourse.views WHERE name = 'rates';
-- | explained |
-- | 1         |
SELECT code FROM rates;
-- | code |
-- | EUR  |
SELECT @@warning_count AS warnings;
-- | warnings |
-- | 1        |

-- Whoever refreshes it, a view sees only what its definer may.
CREATE USER ann;
GRANT ALL ON script_refresh_every.* TO ann;
GRANT SELECT ON bourse.* TO ann;
-- @connection ann ann
CREATE MATERIALIZED VIEW script_refresh_every.spied REFRESH EVERY '1h' AS SELECT COUNT(*) AS n FROM bourse.queries WHERE user = 'root';
-- @connection main
REFRESH MATERIALIZED VIEW spied;
SELECT * FROM spied;
-- | n |
-- | 0 |

-- @restart
INSERT INTO t (id, name, price) VALUES (4, 'c', 90);
-- @retry
SELECT * FROM tally;
-- | n | total |
-- | 1 | 90.00 |
