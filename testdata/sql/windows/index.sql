-- answers: worked out from the rows below
CREATE TABLE ticks (ticker VARCHAR(8), ts DATE, price DECIMAL(8,2));
CREATE TABLE members (ticker VARCHAR(8), shares INT, valid_from DATE);
CREATE MATERIALIZED VIEW live AS SELECT ts, value FROM stock_index(TABLE ticks, TABLE members, base => 100);
INSERT INTO members VALUES ('A', 1, NULL);
INSERT INTO ticks VALUES ('A', '2024-01-01', 10), ('B', '2024-01-01', 20), ('BAD', '2024-01-01', NULL), ('A', '2024-01-02', 20), ('A', '2024-01-03', 30);
-- @restart
INSERT INTO members VALUES ('b', 1, '2024-01-03');
SELECT * FROM live;
-- | ts         | value          |
-- | 2024-01-01 | 100.0000000000 |
-- | 2024-01-02 | 200.0000000000 |
-- | 2024-01-03 | 250.0000000000 |
SELECT strategy, last_rows_changed FROM bourse.views;
-- | strategy | last_rows_changed |
-- | index    | 2                 |
INSERT INTO members VALUES ('BAD', 1, '2024-01-04');
-- error: 1210 has a NULL price (while maintaining
INSERT INTO ticks VALUES ('A', NULL, 1);
-- error: 1210 NULL ts
DELETE FROM ticks WHERE ts = '2024-01-01' AND ticker = 'A';
SELECT * FROM live;
-- | ts         | value          |
-- | 2024-01-02 | 100.0000000000 |
-- | 2024-01-03 | 125.0000000000 |
DROP TABLE members;
-- error: 3730 live
TRUNCATE ticks;
SELECT COUNT(*) n FROM live;
-- | n |
-- | 0 |
