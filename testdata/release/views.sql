-- answers: worked out from the rows above
CREATE TABLE firms (ticker VARCHAR(8) PRIMARY KEY, sector VARCHAR(8), shares BIGINT);
CREATE TABLE ticks (ticker VARCHAR(8), ts DATETIME, price DECIMAL(8,2), size INT);
CREATE MATERIALIZED VIEW bars AS SELECT ticker, MAX(price) AS high, SUM(size) AS volume, COUNT(DISTINCT price) AS prices FROM ticks GROUP BY ticker;
CREATE MATERIALIZED VIEW sectors AS SELECT sector, SUM(volume) AS volume FROM bars JOIN firms USING (ticker) GROUP BY sector;
CREATE CUBE traded FROM ticks DIMENSIONS (ticker, HIERARCHY period (YEAR(ts) AS yr, MONTH(ts) AS mon)) MEASURES (SUM(size) AS volume);
INSERT INTO firms VALUES ('ACME', 'tools', 3000), ('BOLT', 'tools', 800);
INSERT INTO ticks VALUES ('ACME', '2024-05-06 09:30:00', 20, 1), ('BOLT', '2024-05-06 09:30:00', 50, 10), ('ACME', '2024-05-06 09:31:00', 21, 100);
CREATE TABLE prices AS SELECT ticker, ts, price FROM ticks;
CREATE MATERIALIZED VIEW live AS SELECT ts, value FROM stock_index(TABLE prices, TABLE firms);

-- @restart
SELECT * FROM bars;
-- | ticker | high  | volume | prices |
-- | ACME   | 21.00 | 101    | 2      |
-- | BOLT   | 50.00 | 10     | 1      |
DELETE FROM ticks WHERE price = 21;
INSERT INTO ticks VALUES ('BOLT', '2024-06-03 09:30:00', 50, 1000);
SELECT * FROM bars;
-- | ticker | high  | volume | prices |
-- | ACME   | 20.00 | 1      | 1      |
-- | BOLT   | 50.00 | 1010   | 1      |
SELECT * FROM sectors;
-- | sector | volume |
-- | tools  | 1011   |
SELECT mon, SUM(volume) AS volume FROM traded GROUP BY mon;
-- | mon | volume |
-- | 5   | 11     |
-- | 6   | 1000   |
INSERT INTO prices VALUES ('BOLT', '2024-05-06 09:32:00', 55);
SELECT value FROM live ORDER BY ts DESC LIMIT 1;
-- | value           |
-- | 1070.0000000000 |
CHECK TABLE bars, sectors, traded, live;
-- | Table                | Op    | Msg_type | Msg_text |
-- | script_views.bars    | check | status   | OK       |
-- | script_views.sectors | check | status   | OK       |
-- | script_views.traded  | check | status   | OK       |
-- | script_views.live    | check | status   | OK       |
