-- answers: worked by hand from docs/views.md
CREATE TABLE ticks (id INT PRIMARY KEY, ticker VARCHAR(8), ts DATETIME, size INT);
CREATE MATERIALIZED VIEW latest AS SELECT ticker, id FROM ticks QUALIFY ROW_NUMBER() OVER (PARTITION BY ticker ORDER BY ts DESC) = 1;
CREATE MATERIALIZED VIEW earliest AS SELECT id FROM ticks ORDER BY ts LIMIT 1;
CREATE MATERIALIZED VIEW busiest AS SELECT ticker, SUM(size) AS volume FROM ticks GROUP BY ticker ORDER BY volume DESC LIMIT 1;
CREATE MATERIALIZED VIEW steps AS SELECT id, size - LAG(size) OVER (PARTITION BY ticker ORDER BY ts) AS step FROM ticks;
INSERT INTO ticks VALUES (7, 'IBM', '2024-01-02 09:30:00', 10);
INSERT INTO ticks VALUES (3, 'ibm', '2024-01-02 09:30:00', 25), (5, 'GE', '2024-01-02 09:31:00', 30);
SELECT ticker, id FROM latest ORDER BY id;
-- | ticker | id |
-- | ibm    | 3  |
-- | GE     | 5  |
SELECT id, ticker, volume FROM earliest, busiest;
-- | id | ticker | volume |
-- | 7  | IBM    | 35     |
SELECT id, step FROM steps WHERE step IS NOT NULL;
-- | id | step |
-- | 3  | 15   |
SELECT name, strategy FROM bourse.views ORDER BY name;
-- | name     | strategy   |
-- | busiest  | merge, top |
-- | earliest | top        |
-- | latest   | top        |
-- | steps    | partition  |
DELETE FROM ticks WHERE id = 7;
SELECT id, ticker, volume FROM earliest, busiest;
-- | id | ticker | volume |
-- | 3  | GE     | 30     |
SELECT name, last_rows_changed FROM bourse.views WHERE name = 'latest';
-- | name   | last_rows_changed |
-- | latest | 0                 |
TRUNCATE ticks;
SELECT COUNT(*) AS n FROM latest;
-- | n |
-- | 0 |
