-- answers: worked out from the rows below
CREATE TABLE ticks (symbol VARCHAR(8), day DATE, close DECIMAL(8,2));
INSERT INTO ticks VALUES ('A', '2024-01-01', 10), ('B', '2024-01-01', 30), ('A', '2024-01-02', 20), ('B', '2024-01-03', 15);
CREATE TABLE members (index_name VARCHAR(8), ticker VARCHAR(8), shares INT);
INSERT INTO members VALUES ('both', 'A', 2), ('Both', 'B', 1), ('One', 'a', 5);
SELECT * FROM stock_index(TABLE ticks, TABLE members, base => 100);
-- | index_name | ts         | value          | divisor      | total_return   |
-- | Both       | 2024-01-01 | 100.0000000000 | 0.5000000000 | 100.0000000000 |
-- | Both       | 2024-01-02 | 140.0000000000 | 0.5000000000 | 140.0000000000 |
-- | Both       | 2024-01-03 | 110.0000000000 | 0.5000000000 | 110.0000000000 |
-- | One        | 2024-01-01 | 100.0000000000 | 0.5000000000 | 100.0000000000 |
-- | One        | 2024-01-02 | 200.0000000000 | 0.5000000000 | 200.0000000000 |
SELECT * FROM stock_index(TABLE ticks, TABLE (SELECT ticker, shares FROM members WHERE index_name = 'both'), method => 'ALL') WHERE ts = '2024-01-03';
-- | method | ts         | value           | divisor      | total_return    |
-- | cap    | 2024-01-03 | 1100.0000000000 | 0.0500000000 | 1100.0000000000 |
-- | price  | 2024-01-03 | 875.0000000000  | 0.0400000000 | NULL            |
-- | equal  | 2024-01-03 | 1250.0000000000 | NULL         | NULL            |
-- | sum    | 2024-01-03 | 55.0000000000   | NULL         | NULL            |
SELECT board, method, value FROM stock_index(TABLE ticks, TABLE (SELECT LENGTH(index_name) board, ticker, shares q FROM members),
  by => board, shares => 'q', method => 'sum, price') WHERE ts = '2024-01-02';
-- | board | method | value           |
-- | 4     | sum    | 70.0000000000   |
-- | 4     | price  | 1250.0000000000 |
-- | 3     | sum    | 100.0000000000  |
-- | 3     | price  | 2000.0000000000 |

-- Each index may have its own method and base.
CREATE TABLE family (index_id INT, ticker VARCHAR(8), shares INT, method VARCHAR(8), base INT);
INSERT INTO family VALUES (1, 'A', NULL, 'Price', 40), (1, 'B', NULL, 'price', 40), (2, 'B', 7, NULL, NULL);
CREATE MATERIALIZED VIEW live AS SELECT index_id, ts, value FROM stock_index(TABLE ticks, TABLE family);
-- @restart
INSERT INTO ticks VALUES ('B', '2024-01-04', 60);
UPDATE family SET base = 10 WHERE index_id = 2;
SELECT * FROM live WHERE ts > '2024-01-02';
-- | index_id | ts         | value         |
-- | 1        | 2024-01-03 | 35.0000000000 |
-- | 1        | 2024-01-04 | 80.0000000000 |
-- | 2        | 2024-01-03 | 5.0000000000  |
-- | 2        | 2024-01-04 | 20.0000000000 |
INSERT INTO family VALUES (2, 'A', 1, NULL, 11);
-- error: 1210 every row of index 2 must have the same method and base
INSERT INTO family VALUES (3, 'A', 1, 'mean', 1);
-- error: 1210 of members: method must be one of
INSERT INTO family VALUES (3, 'A', 1, NULL, 0);
-- error: 1210 of members: base must be a number from
INSERT INTO family VALUES (3, 'A', NULL, 'cap', 1);
-- error: 1210 of members: shares must be a number from 0 up
INSERT INTO family VALUES (NULL, 'A', 1, NULL, 1);
-- error: 1210 of members: index_id must not be NULL
INSERT INTO members VALUES ('one', 'A', 1);
SELECT * FROM stock_index(TABLE ticks, TABLE members);
-- error: 1210 of index 'One' has two memberships that overlap
SELECT * FROM stock_index(TABLE ticks, TABLE members, by => 'sector');
-- error: 1210 must name a column of members
SELECT * FROM stock_index(TABLE ticks, TABLE members, method => 'cap,cap');
-- error: 1210 method must be one of
SELECT COUNT(*) n FROM stock_index(TABLE ticks, TABLE (SELECT * FROM members WHERE FALSE));
-- | n |
-- | 0 |
