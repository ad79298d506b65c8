-- answers: worked out from the rows
CREATE TABLE members (ticker VARCHAR(4), shares INT);
INSERT INTO members VALUES ('A', 1);
CREATE TABLE ticks (ticker VARCHAR(4), ts VARCHAR(30), price VARCHAR(9));
INSERT INTO ticks VALUES ('A', '2023-02-01', '1'), ('A', '2023/2/2 09:30', '2'), ('A', '20230203', '3'), ('A', '2023-02-04T10:00:00', '4');
SELECT DATE(ts) AS day FROM stock_index(TABLE ticks, TABLE members) ORDER BY ts;
-- | day        |
-- | 2023-02-01 |
-- | 2023-02-02 |
-- | 2023-02-03 |
-- | 2023-02-04 |
SELECT * FROM stock_index(TABLE (SELECT ticker, IF(price = 1, '01/02/23', ts) AS ts, price FROM ticks), TABLE members);
-- error: 1292 stock_index: column ts must hold dates that start with the year
SELECT * FROM stock_index(TABLE (SELECT ticker, '230201' AS ts, price FROM ticks), TABLE members);
-- error: 1292 not '230201'
SELECT * FROM stock_index(TABLE (SELECT ticker, ts, CONCAT(price, ',5') AS price FROM ticks), TABLE members);
-- error: 1366 'price'
SELECT * FROM receivables_ageing(TABLE (SELECT ticker AS invoice_id, CONCAT('0', price, '-02-23') AS inv_date, 1 AS amount FROM ticks));
-- error: 1292 column inv_date
SELECT * FROM stock_index(ticks, members);
-- error: 1210 write TABLE ticks
