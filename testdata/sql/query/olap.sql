-- answers: worked out from the rows above
CREATE TABLE quotes (ticker VARCHAR(4), ts DATETIME, bid DECIMAL(6,2));
INSERT INTO quotes VALUES ('a', '2024-01-02 09:00:00', 1), ('A', '2024-01-02 09:05:00', 2), ('b', '2024-01-02 09:03:00', 30);
CREATE TABLE fills (n INT, ticker VARCHAR(4), ts DATETIME, side CHAR(1));
INSERT INTO fills VALUES (1, 'A', '2024-01-02 09:04:00', 'b'), (2, 'A', '2024-01-02 09:05:00', 's'), (3, 'B', '2024-01-02 09:00:00', 'b');
SELECT n, bid FROM fills f ASOF JOIN quotes q ON f.ticker = q.ticker AND f.ts >= q.ts;
-- | n | bid  |
-- | 1 | 1.00 |
-- | 2 | 2.00 |
SELECT n, bid FROM fills ASOF LEFT JOIN quotes USING (ticker, ts);
-- | n | bid  |
-- | 1 | 1.00 |
-- | 2 | 2.00 |
-- | 3 | NULL |
SELECT n, bid FROM fills f ASOF LEFT JOIN quotes q ON q.ts > f.ts AND q.ticker = f.ticker;
-- | n | bid   |
-- | 1 | 2.00  |
-- | 2 | NULL  |
-- | 3 | 30.00 |
SELECT n FROM fills f ASOF JOIN quotes q ON f.ticker = q.ticker;
-- error: 1221 ASOF
CREATE VIEW latest AS SELECT n, ROW_NUMBER() OVER (PARTITION BY ticker ORDER BY ts DESC) AS place FROM fills QUALIFY place = 1;
SELECT n FROM latest;
-- | n |
-- | 2 |
-- | 3 |
SELECT ticker, side, SUM(n) AS total, GROUPING(ticker, side) AS g FROM fills GROUP BY CUBE (ticker, side);
-- | ticker | side | total | g |
-- | A      | b    | 1     | 0 |
-- | A      | s    | 2     | 0 |
-- | B      | b    | 3     | 0 |
-- | A      | NULL | 3     | 1 |
-- | B      | NULL | 3     | 1 |
-- | NULL   | b    | 4     | 2 |
-- | NULL   | s    | 2     | 2 |
-- | NULL   | NULL | 6     | 3 |
SELECT ticker, side, COUNT(*) AS fills FROM fills GROUP BY GROUPING SETS ((ticker), (side), (), (ticker));
-- | ticker | side | fills |
-- | A      | NULL | 2     |
-- | A      | NULL | 2     |
-- | B      | NULL | 1     |
-- | B      | NULL | 1     |
-- | NULL   | b    | 2     |
-- | NULL   | s    | 1     |
-- | NULL   | NULL | 3     |
SELECT ticker, side, COUNT(*) AS fills FROM fills WHERE ticker = 'b' GROUP BY ticker, ROLLUP (side);
-- | ticker | side | fills |
-- | B      | b    | 1     |
-- | B      | NULL | 1     |
SELECT COUNT(*) AS fills FROM fills WHERE n > 9 GROUP BY GROUPING SETS ((side), ());
-- | fills |
-- | 0     |
SELECT n, bid FROM (SELECT n, ts FROM fills) f FULL JOIN (SELECT ts, bid FROM quotes) q USING (ts);
-- | n    | bid   |
-- | 1    | NULL  |
-- | 2    | 2.00  |
-- | 3    | 1.00  |
-- | NULL | 30.00 |
SELECT @n := @n + 1 FROM fills;
-- error: 1235 window function
SELECT COUNT(*) AS changed FROM (SELECT RAND() AS r FROM fills a, fills b, fills c HAVING r < 0.5) d WHERE r >= 0.5;
-- | changed |
-- | 0       |
