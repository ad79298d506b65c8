-- answers: worked out from the rows below
-- Ticks that are stored in order of time are not sorted. Of those that share a time, the highest price still counts.
CREATE TABLE ticks (ticker VARCHAR(8), ts DATETIME(3), price DECIMAL(8,2));
INSERT INTO ticks VALUES ('A', '2024-01-01', 12), ('B', '2024-01-01', 30), ('a', '2024-01-01', 10), ('A', '2024-01-02', 5), ('A', '2024-01-02', 7);
CREATE TABLE members (ticker VARCHAR(8), shares INT);
INSERT INTO members VALUES ('A', 1), ('B', 1);
SELECT value FROM stock_index(TABLE ticks, TABLE members, method => 'sum');
-- | value         |
-- | 42.0000000000 |
-- | 37.0000000000 |

-- With seq, the highest of that counts, and then the highest price.
CREATE TABLE numbered (ticker VARCHAR(8), ts DATETIME, price DECIMAL(8,2), seq INT);
INSERT INTO numbered VALUES ('A', '2024-01-01', 12, 1), ('B', '2024-01-01', 30, 2), ('A', '2024-01-01', 10, 3);
SELECT value FROM stock_index(TABLE numbered, TABLE members, method => 'sum');
-- | value         |
-- | 40.0000000000 |
INSERT INTO numbered VALUES ('A', '2024-01-01', 9, 3);
SELECT value FROM stock_index(TABLE numbered, TABLE members, method => 'sum');
-- | value         |
-- | 40.0000000000 |

-- One late tick, after several batches that are in order, and inside a transaction.
CREATE TABLE hundred AS WITH RECURSIVE r (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM r WHERE n < 99) SELECT n FROM r;
CREATE TABLE many AS SELECT 100 * a.n + b.n AS n FROM hundred a, hundred b;
BEGIN;
INSERT INTO ticks SELECT 'A', TIMESTAMP '2024-02-01 00:00:00' + INTERVAL n SECOND, 1 FROM many ORDER BY n;
INSERT INTO ticks VALUES ('B', '2024-01-03', 100);
SELECT COUNT(*) n, SUM(value) total FROM stock_index(TABLE ticks, TABLE members, method => 'sum');
-- | n     | total              |
-- | 10003 | 1010186.0000000000 |
COMMIT;
