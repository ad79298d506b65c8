-- answers: worked out from the rows above
CREATE TABLE ticks (id INT PRIMARY KEY, ticker VARCHAR(8), ts DATETIME, price DECIMAL(8,2));
INSERT INTO ticks VALUES (1, 'ibm', '2024-01-02 09:30:10', 10), (2, 'ibm', '2024-01-02 09:30:50', 12);
CREATE MATERIALIZED VIEW bars AS
  SELECT ticker, time_bucket('1m', ts) AS minute, min_by(price, ts) AS open, MAX(price) AS high,
         MIN(price) AS low, max_by(price, ts) AS close, COUNT(*) AS trades
  FROM ticks GROUP BY ticker, minute;
CREATE MATERIALIZED VIEW busy (name, total) AS SELECT ticker, SUM(trades) FROM bars GROUP BY ticker HAVING SUM(trades) > 2;
SELECT * FROM busy;
-- | name | total |

-- A late row corrects its bar, and keys compare by their collation.
INSERT INTO ticks VALUES (3, 'IBM', '2024-01-02 09:30:00', 11), (4, NULL, NULL, 5), (5, NULL, NULL, 6);
-- affected: 3
SELECT * FROM bars;
-- types: VARCHAR | DATETIME | DECIMAL(8,2) | DECIMAL(8,2) | DECIMAL(8,2) | DECIMAL(8,2) | BIGINT
-- | ticker | minute              | open  | high  | low   | close | trades |
-- | IBM    | 2024-01-02 09:30:00 | 11.00 | 12.00 | 10.00 | 12.00 | 3      |
-- | NULL   | NULL                | NULL  | 6.00  | 5.00  | NULL  | 2      |
SELECT * FROM busy;
-- | name | total |
-- | IBM  | 3     |

-- @restart
DELETE FROM ticks WHERE id IN (3, 4, 5);
INSERT INTO ticks VALUES (6, 'ibm', '2024-01-02 09:31:00', 9);
SELECT * FROM bars;
-- | ticker | minute              | open  | high  | low   | close | trades |
-- | ibm    | 2024-01-02 09:30:00 | 10.00 | 12.00 | 10.00 | 12.00 | 2      |
-- | ibm    | 2024-01-02 09:31:00 | 9.00  | 9.00  | 9.00  | 9.00  | 1      |

-- A view is part of its table's transaction.
BEGIN;
INSERT INTO ticks VALUES (7, 'ibm', '2024-01-02 09:32:00', 9);
SAVEPOINT one;
INSERT INTO ticks VALUES (8, 'ibm', '2024-01-02 09:32:00', 9);
INSERT INTO ticks VALUES (9, 'ibm', '2024-01-02 09:32:00', 9), (1, 'ibm', NULL, 0);
-- error: 1062
SELECT total FROM busy;
-- | total |
-- | 5     |
-- @connection other
SELECT total FROM busy;
-- | total |
-- | 3     |
-- @connection main
ROLLBACK TO one;
SELECT total FROM busy;
-- | total |
-- | 4     |
ROLLBACK;
SELECT total FROM busy;
-- | total |
-- | 3     |

-- A value that a view cannot compute fails the write, unless HAVING hides its group.
CREATE TABLE big (k INT, n BIGINT);
CREATE MATERIALIZED VIEW doubled AS SELECT k, MAX(n) * 2 AS twice FROM big GROUP BY k HAVING k > 0;
INSERT INTO big VALUES (0, 9223372036854775807), (1, 4);
INSERT INTO big VALUES (1, 9223372036854775807);
-- error: 1690 doubled
SELECT twice, (SELECT COUNT(*) FROM big) AS n FROM doubled;
-- | twice | n |
-- | 8     | 2 |

INSERT INTO bars (ticker) VALUES ('x');
-- error: 1288
DELETE FROM bars;
-- error: 1288
DROP TABLE ticks;
-- error: 3730 bars
ALTER TABLE ticks DROP price;
-- error: 3730 bars
REFRESH MATERIALIZED VIEW ticks;
-- error: 1347
CREATE MATERIALIZED VIEW bars AS SELECT 1;
-- error: 1050
CREATE MATERIALIZED VIEW IF NOT EXISTS bars AS SELECT 1;

-- A * keeps to the columns that it first stood for.
CREATE VIEW cheap AS SELECT id, price FROM ticks WHERE price < 11;
CREATE MATERIALIZED VIEW copy AS SELECT * FROM ticks WHERE id > 5;
CREATE MATERIALIZED VIEW spent AS SELECT COUNT(*) AS n, SUM(price) AS total FROM cheap;
ALTER TABLE ticks ADD venue CHAR(1) DEFAULT 'N';
REFRESH MATERIALIZED VIEW bars;
UPDATE ticks SET price = price + 0.5;
SELECT * FROM copy, spent;
-- | id | ticker | ts                  | price | n | total |
-- | 6  | ibm    | 2024-01-02 09:31:00 | 9.50  | 2 | 20.00 |
CHECK TABLE ticks, bars, busy, cheap, absent;
-- | Table                      | Op    | Msg_type | Msg_text                                          |
-- | script_materialized.ticks  | check | status   | OK                                                |
-- | script_materialized.bars   | check | status   | OK                                                |
-- | script_materialized.busy   | check | status   | OK                                                |
-- | script_materialized.cheap  | check | status   | OK                                                |
-- | script_materialized.absent | check | Error    | Table 'script_materialized.absent' doesn't exist |
-- | script_materialized.absent | check | status   | Operation failed                                  |
ANALYZE TABLE ticks;
-- | Table                     | Op      | Msg_type | Msg_text |
-- | script_materialized.ticks | analyze | status   | OK       |
TRUNCATE ticks;
SELECT *, (SELECT COUNT(*) FROM busy) AS busy FROM spent;
-- | n | total | busy |
-- | 0 | NULL  | 0    |
DROP MATERIALIZED VIEW bars;
-- error: 3730 busy
DROP MATERIALIZED VIEW busy;
DROP MATERIALIZED VIEW bars;

-- Doubles are checked to within their rounding.
CREATE TABLE weights (w DOUBLE);
CREATE MATERIALIZED VIEW weight AS SELECT SUM(w) AS total FROM weights;
INSERT INTO weights VALUES (0.1);
INSERT INTO weights VALUES (0.2), (0.3);
CHECK TABLE weight;
-- | Table                      | Op    | Msg_type | Msg_text |
-- | script_materialized.weight | check | status   | OK       |
-- A large term that leaves takes no digits with it.
INSERT INTO weights VALUES (1e30);
DELETE FROM weights WHERE w > 1;
SELECT * FROM weight;
-- | total |
-- | 0.6   |
