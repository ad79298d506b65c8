-- One of each kind of object. The names put most of them before what they read, as mysqldump goes by name.
CREATE DATABASE d;
CREATE DATABASE other;
USE d;
CREATE TABLE ticks (ticker VARCHAR(8) NOT NULL, ts DATETIME(3), price DECIMAL(12,4));
CREATE TABLE kinds (
  id INT AUTO_INCREMENT PRIMARY KEY, name VARCHAR(20) COLLATE utf8mb4_0900_bin UNIQUE, amount DECIMAL(38,10) CHECK (amount <> 0),
  ratio DOUBLE, stamp TIMESTAMP(6) NULL, clock TIME, raw BLOB, bits BIT(9), side ENUM('buy','sell'), doc JSON,
  half DOUBLE AS (ratio / 2) STORED
) COMMENT 'it''s';
INSERT INTO kinds (name, amount, ratio, stamp, clock, raw, bits, side, doc) VALUES
  ('株\\''\n*/;', 1234567890123456789012345678.0123456789, 0.1e0 + 0.2e0, '2024-11-03 06:30:00.000001', '-838:59:59', 0x00FF275C0D0A, 257,
   'sell', '{"a": [1, "é"]}'),
  (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
CREATE TABLE flows (account VARCHAR(20), id BIGINT, amount DECIMAL(18,2), PRIMARY KEY (account, id DESC))
  ENGINE=HBASE CONNECTION='${FLOWS}?salt=1';
INSERT INTO flows VALUES ('AB1', 1, 100.10), ('ab1', 2, NULL);
CREATE TABLE cells (id VARBINARY(99) PRIMARY KEY, account BLOB) ENGINE=HBASE CONNECTION='${FLOWS}?columns=:key,d:0';

CREATE VIEW valid AS SELECT ticker, ts, price FROM ticks WHERE price > 0;
CREATE VIEW top AS SELECT ticker, MAX(price) AS high FROM valid GROUP BY ticker;
CREATE MATERIALIZED VIEW bars (ticker, minute, close, trades) AS
  SELECT ticker, time_bucket('1m', ts) AS m, max_by(price, ts), COUNT(*) FROM valid GROUP BY ticker, m;
CREATE MATERIALIZED VIEW activity AS SELECT ticker, SUM(trades) AS trades FROM bars GROUP BY ticker HAVING SUM(trades) > 1;
CREATE CUBE cells_by_year FROM ticks DIMENSIONS (ticker, YEAR(ts) AS yr) MEASURES (AVG(price) AS mean);
CREATE VIEW average AS SELECT yr, MEASURE(mean) AS mean FROM cells_by_year GROUP BY yr;
CREATE VIEW members AS SELECT DISTINCT ticker, 1 AS shares FROM ticks;
CREATE VIEW levels AS SELECT ts, value FROM stock_index(TABLE valid, TABLE members, method => 'sum');
CREATE SOURCE feed INTO ticks FROM FILES WITH (path='ticks.csv');
CREATE SOURCE idle INTO ticks FROM FILES WITH (path='idle/*.csv');
ALTER SOURCE idle PAUSE;

-- These mean what they do only by the time, the place or the settings in which they were written.
CREATE TABLE notes (note VARCHAR(9));
INSERT INTO notes VALUES ('here');
CREATE VIEW starred AS SELECT * FROM notes;
CREATE MATERIALIZED VIEW copied AS SELECT * FROM notes;
ALTER TABLE notes ADD later INT;
USE other;
CREATE TABLE notes AS SELECT 'there' AS note;
CREATE VIEW d.foreign_notes AS SELECT note FROM notes;
USE d;
SET sql_mode = 'ANSI', time_zone = 'Pacific/Honolulu';
CREATE VIEW piped AS SELECT "note" || '*/' AS joined FROM notes;
CREATE MATERIALIZED VIEW days AS SELECT DATE(stamp) AS day, COUNT(*) AS n FROM kinds GROUP BY DATE(stamp);
