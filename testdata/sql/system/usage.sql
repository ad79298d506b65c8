-- answers: counted from the statements here
CREATE TABLE t (n INT);
CREATE TABLE book (strike DOUBLE);
INSERT INTO book VALUES (90), (100), (110);
CREATE TABLE prices (ticker VARCHAR(4), ts DATE, price DOUBLE);
INSERT INTO prices VALUES ('A', '2024-01-01', 10), ('A', '2024-01-02', 11), ('A', '2024-01-03', 10.5), ('A', '2024-01-04', 12);
CREATE VIEW priced AS SELECT price FROM mc_option_price(100, 90, 1, 0.05, 0.2, paths => 5000, method => 'plain');
CREATE USER ann, bob, billing;
GRANT ALL ON script_usage.* TO ann;
GRANT SELECT ON bourse.usage TO billing;

-- @connection ann ann
INSERT INTO script_usage.t VALUES (1), (2), (3);
-- affected: 3
SELECT n FROM script_usage.t WHERE n > 1;
-- | n |
-- | 2 |
-- | 3 |
INSERT INTO script_usage.t VALUES ('many');
-- error: 1366
SELECT user, day = UTC_DATE() AS today, service, queries, rows AS rows, seconds > 0 AS timed, paths, errors FROM bourse.usage;
-- | user | today | service | queries | rows | timed | paths | errors |
-- | ann  | 1     | mysql   | 3       | 5    | 1     | 0     | 1      |

-- Paths count on every route: 1,000 + 3 * 2,000 + 5,000 + 2 * 700 for a price and its Greeks, 40 and 3,000.
DO (SELECT price FROM mc_option_price(100, 90, 1, 0.05, 0.2, paths => 1000, method => 'plain'));
DO (SELECT SUM(price) FROM mc_option_price(TABLE script_usage.book, spot => 100, maturity => 1, rate => 0.05, volatility => 0.2, paths => 2000, method => 'plain'));
INSERT INTO script_usage.t SELECT price FROM script_usage.priced;
PREPARE greeks FROM 'DO (SELECT delta FROM mc_option_price(100, 90, 1, 0.05, 0.2, paths => 700, method => ''plain'', greeks => TRUE))';
EXECUTE greeks;
DO (SELECT AVG(price) FROM mc_paths(100, 1, 0.05, 0.2, steps => 3, paths => 40));
DO (SELECT value_at_risk FROM value_at_risk(TABLE script_usage.prices, method => 'monte_carlo', paths => 3000));
SELECT function_name, queries, paths, seconds > 0 AS timed FROM bourse.function_usage;
-- | function_name   | queries | paths | timed |
-- | mc_option_price | 4       | 13400 | 1     |
-- | mc_paths        | 1       | 40    | 1     |
-- | value_at_risk   | 1       | 3000  | 1     |

-- @connection bob bob
SELECT COUNT(*) AS n FROM bourse.usage WHERE user <> 'bob';
-- | n |
-- | 0 |
SELECT COUNT(*) AS n FROM bourse.function_usage;
-- | n |
-- | 0 |

-- @connection billing billing
SELECT user, SUM(queries) AS queries, SUM(paths) AS paths FROM bourse.usage WHERE user IN ('ann', 'bob') GROUP BY user;
-- | user | queries | paths |
-- | ann  | 12      | 16440 |
-- | bob  | 2       | 0     |

DELETE FROM bourse.usage;
-- error: 1142

-- @restart
DROP USER ann;
SELECT SUM(queries) AS queries, SUM(paths) AS paths FROM bourse.usage WHERE user = 'ann';
-- | queries | paths |
-- | 12      | 16440 |
USE bourse;
UPDATE usage SET paths = 0;
-- error: 1288
USE script_usage;

-- Timed work is charged to its definer.
CREATE EVENT once ON SCHEDULE AT CURRENT_TIMESTAMP DO INSERT INTO t SELECT price FROM priced;
CREATE MATERIALIZED VIEW latest REFRESH EVERY '1s' AS SELECT price FROM priced;
-- @retry
SELECT service, SUM(paths) / SUM(queries) AS each_run FROM bourse.usage WHERE user = 'root' AND service <> 'mysql' GROUP BY service;
-- | service | each_run  |
-- | event   | 5000.0000 |
-- | refresh | 5000.0000 |
