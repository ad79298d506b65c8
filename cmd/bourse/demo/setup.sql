CREATE DATABASE demo;
USE demo;

CREATE TABLE members (ticker VARCHAR(8) PRIMARY KEY, name VARCHAR(40) NOT NULL, shares BIGINT NOT NULL, base_price DECIMAL(12,2) NOT NULL);
LOAD DATA INFILE 'members.csv' INTO TABLE members FIELDS TERMINATED BY ',' IGNORE 1 LINES;

CREATE TABLE ticks (ticker VARCHAR(8) NOT NULL, ts DATETIME(3) NOT NULL, price DECIMAL(12,2) NOT NULL, size INT NOT NULL);

CREATE MATERIALIZED VIEW bars AS
  SELECT ticker, time_bucket('1m', ts) AS minute, min_by(price, ts) AS open, MAX(price) AS high,
         MIN(price) AS low, max_by(price, ts) AS close, SUM(size) AS volume, COUNT(*) AS trades
  FROM ticks GROUP BY ticker, minute;

-- The index starts from prices on a base date, so that deleting old ticks does not move it.
CREATE VIEW index_prices AS
  SELECT ticker, ts, price FROM ticks UNION ALL SELECT ticker, TIMESTAMP '2020-01-01 00:00:00', base_price FROM members;
CREATE MATERIALIZED VIEW market_index AS
  SELECT ts, value FROM stock_index(TABLE index_prices, TABLE members, method => 'cap', every => '10s', base => 1000)
  WHERE ts > '2020-01-02';

CREATE ALERT alerts AS
  SELECT ts, ticker, CONCAT('Block of ', FORMAT(size, 0), ' shares') AS reason, price FROM ticks WHERE size >= 50000
  UNION ALL
  SELECT minute, ticker, 'Range over 0.6% in a minute', open FROM bars WHERE high > low * 1.006;

CREATE MATERIALIZED VIEW quotes AS SELECT ticker, max_by(close, minute) AS price, SUM(volume) AS volume FROM bars GROUP BY ticker;
CREATE TABLE published_quotes (ticker VARCHAR(8) PRIMARY KEY, price DECIMAL(12,2), volume BIGINT);
CREATE SINK publish FROM quotes INTO TABLE published_quotes;

CREATE TABLE invoices (
  id INT PRIMARY KEY, customer VARCHAR(40) NOT NULL, region VARCHAR(10) NOT NULL, country VARCHAR(20) NOT NULL,
  category VARCHAR(20) NOT NULL, product VARCHAR(20) NOT NULL, issued DATE NOT NULL, amount DECIMAL(12,2) NOT NULL
);

CREATE CUBE sales FROM invoices
  DIMENSIONS (
    HIERARCHY geography (region, country, customer), HIERARCHY products (category, product),
    HIERARCHY period (YEAR(issued) AS yr, QUARTER(issued) AS qtr, MONTH(issued) AS mon))
  MEASURES (SUM(amount) AS total, COUNT(*) AS invoices, AVG(amount) AS mean, COUNT(DISTINCT customer) AS buyers);

-- The demo keeps three hours of the market, and the latest 500 of the invoices that arrive while it runs.
CREATE EVENT trim_market ON SCHEDULE EVERY 10 MINUTE STARTS NOW() + INTERVAL 10 MINUTE
  DO DELETE FROM ticks WHERE ts < time_bucket('1m', NOW() - INTERVAL 3 HOUR);
CREATE EVENT trim_invoices ON SCHEDULE EVERY 10 MINUTE STARTS NOW() + INTERVAL 10 MINUTE
  DO DELETE FROM invoices WHERE id > 20000 AND id <= (SELECT latest - 500 FROM (SELECT MAX(id) AS latest FROM invoices) AS i);
CREATE EVENT trim_alerts ON SCHEDULE EVERY 10 MINUTE STARTS NOW() + INTERVAL 10 MINUTE
  DO DELETE FROM alerts WHERE ts < NOW() - INTERVAL 3 HOUR;

CREATE SOURCE billing INTO invoices FROM FILES WITH (path = 'feed/invoices-*.csv');
CREATE SOURCE feed INTO ticks FROM FILES WITH (path = 'feed/ticks-*.csv');
