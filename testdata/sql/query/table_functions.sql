-- answers: with no volatility and no interest a call is worth spot less strike; a sum index is the sum of the last prices
CREATE TABLE book (id INT, spot DECIMAL(6,2), strike DECIMAL(6,2), maturity DOUBLE, rate DOUBLE, volatility DOUBLE);
INSERT INTO book VALUES (1, 100, 90, 1, 0, 0);
BEGIN;
INSERT INTO book VALUES (2, 100, 75, 1, 0, 0);
SELECT id, ROUND(price, 6) AS price FROM mc_option_price(TABLE book, paths => 100);
-- | id | price |
-- | 1  | 10    |
-- | 2  | 25    |
SELECT ROUND(price, 6) AS price FROM mc_option_price((SELECT MAX(spot) FROM book), (SELECT MIN(strike) FROM book), 1, 0, 0);
-- | price |
-- | 25    |
WITH cheap AS (SELECT * FROM book WHERE strike < 80)
SELECT a.id, ROUND(a.price + b.price, 6) AS twice
FROM mc_option_price(TABLE cheap, paths => 100) a JOIN mc_option_price(TABLE cheap, paths => 100) b USING (id) JOIN cheap USING (id);
-- | id | twice |
-- | 2  | 50    |
ROLLBACK;
CREATE TEMPORARY TABLE ticks (ticker VARCHAR(4), ts DATETIME, price DECIMAL(6,2));
INSERT INTO ticks VALUES ('A', '2024-01-02 09:00:00', 10), ('B', '2024-01-02 09:00:00', 20), ('a', '2024-01-02 09:01:00', 11);
SELECT ts, ROUND(value, 2) AS value FROM stock_index(TABLE ticks, TABLE (SELECT DISTINCT ticker, 1 AS shares FROM ticks), method => 'sum');
-- | ts                  | value |
-- | 2024-01-02 09:00:00 | 30.00 |
-- | 2024-01-02 09:01:00 | 31.00 |
SELECT * FROM mc_option_price(book);
-- error: 1210 TABLE book
SELECT mc_option_price(100, 90, 1, 0, 0);
-- error: 1305 returns a table
EXPLAIN SELECT id FROM mc_option_price(TABLE book) WHERE SOUNDEX(id) = 'A' ORDER BY price DESC LIMIT 1;
-- | EXPLAIN                                                 |
-- | Runs in DuckDB, except where a line says Go or HBase:   |
-- | -> Limit: 1                                             |
-- | \x20 -> Sort: price DESC                                |
-- | \x20   -> Filter: (soundex(cast(id)) [in Go] = 'A')     |
-- | \x20     -> Scan table function mc_option_price(), in Go |
-- | \x20       -> Table argument, computed first            |
-- | \x20         -> Scan columnar table script_table_functions.book |
CREATE VIEW priced AS SELECT id, ROUND(price, 6) AS price FROM mc_option_price(TABLE book, paths => 100);
CREATE USER ann;
GRANT SELECT ON priced TO ann;
GRANT SELECT ON bourse.* TO ann;
-- @connection ann ann
SELECT * FROM script_table_functions.priced;
-- | id | price |
-- | 1  | 10    |
SELECT * FROM mc_option_price(TABLE script_table_functions.book);
-- error: 1142
SELECT * FROM mc_option_price((SELECT spot FROM script_table_functions.book), 90, 1, 0, 0);
-- error: 1142
EXPLAIN SELECT * FROM script_table_functions.priced;
-- error: 1345
SELECT * FROM read_file('prices.csv');
-- error: 1227
SELECT DISTINCT user FROM bourse.queries;
-- | user |
-- | ann  |
