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
  SELECT ts, ticker, CONCAT('Block of ', FORMAT(size, 0)) AS reason, price FROM ticks WHERE size >= 50000
  UNION ALL
  SELECT minute, ticker, 'Range over 0.6%', open FROM bars WHERE high > low * 1.006;

CREATE MATERIALIZED VIEW quotes AS SELECT ticker, max_by(price, ts) AS price, SUM(size) AS volume FROM ticks GROUP BY ticker;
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
  MEASURES (SUM(amount) AS total, COUNT(*) AS invoices, AVG(amount) AS mean, MAX(amount) AS largest);

-- The demo keeps three hours of the market, and the latest 500 of the invoices that arrive while it runs.
CREATE EVENT trim_market ON SCHEDULE EVERY 10 MINUTE STARTS NOW() + INTERVAL 10 MINUTE
  DO DELETE FROM ticks WHERE ts < time_bucket('1m', NOW() - INTERVAL 3 HOUR);
CREATE EVENT trim_invoices ON SCHEDULE EVERY 10 MINUTE STARTS NOW() + INTERVAL 10 MINUTE
  DO DELETE FROM invoices WHERE id > 20000 AND id <= (SELECT latest - 500 FROM (SELECT MAX(id) AS latest FROM invoices) AS i);
CREATE EVENT trim_alerts ON SCHEDULE EVERY 10 MINUTE STARTS NOW() + INTERVAL 10 MINUTE
  DO DELETE FROM alerts WHERE ts < NOW() - INTERVAL 3 HOUR;

CREATE SOURCE billing INTO invoices FROM FILES WITH (path = 'feed/invoices-*.csv');
CREATE SOURCE feed INTO ticks FROM FILES WITH (path = 'feed/ticks-*.csv');

INSERT INTO bourse.dashboards (name, shared, database_name, tiles) VALUES ('Markets and sales', TRUE, 'demo', JSON_ARRAY(
  JSON_OBJECT('title', 'Index', 'chart', 'number', 'layout', JSON_OBJECT('width', 3, 'height', 2), 'sql',
    'SELECT ROUND(max_by(value, ts), 2) AS level, ROUND(max_by(value, ts) - min_by(value, ts), 2) AS `hourly change`
     FROM market_index WHERE ts > NOW() - INTERVAL 1 HOUR'),
  JSON_OBJECT('title', 'Shares traded, last hour', 'chart', 'number', 'layout', JSON_OBJECT('width', 3, 'height', 2), 'sql',
    'SELECT SUM(volume) AS shares, SUM(trades) AS trades FROM bars WHERE minute > NOW() - INTERVAL 1 HOUR'),
  JSON_OBJECT('title', 'Sales, last 30 days', 'chart', 'number', 'layout', JSON_OBJECT('width', 3, 'height', 2), 'sql',
    'SELECT SUM(amount) AS sales, COUNT(*) AS invoices FROM invoices WHERE issued > CURRENT_DATE - INTERVAL 30 DAY'),
  JSON_OBJECT('title', 'Alerts, last hour', 'chart', 'number', 'layout', JSON_OBJECT('width', 3, 'height', 2), 'sql',
    'SELECT COUNT(*) AS alerts, CAST(MAX(ts) AS TIME) AS latest FROM alerts WHERE ts > NOW() - INTERVAL 1 HOUR'),
  JSON_OBJECT('title', 'Cap-weighted index', 'chart', 'line', 'layout', JSON_OBJECT('width', 6, 'height', 5), 'sql',
    'SELECT ts, ROUND(value, 2) AS level FROM market_index ORDER BY ts'),
  JSON_OBJECT('title', 'One-minute bars', 'chart', 'candlestick', 'series', 'ticker', 'layout', JSON_OBJECT('width', 6, 'height', 5), 'sql',
    'SELECT minute, ticker, open, high, low, close FROM bars
     WHERE minute > NOW() - INTERVAL 1 HOUR ORDER BY ticker, minute'),
  JSON_OBJECT('title', 'Alerts', 'chart', 'table', 'layout', JSON_OBJECT('width', 4, 'height', 5), 'sql',
    'SELECT CAST(ts AS TIME) AS time, ticker, reason, price FROM alerts ORDER BY ts DESC LIMIT 50'),
  JSON_OBJECT('title', 'Top customers', 'chart', 'table', 'layout', JSON_OBJECT('width', 4, 'height', 5), 'sql',
    'SELECT customer, region, SUM(total) AS sales FROM sales
     GROUP BY customer, region ORDER BY sales DESC LIMIT 10'),
  JSON_OBJECT('title', 'Sales by product', 'chart', 'bar', 'layout', JSON_OBJECT('width', 4, 'height', 5), 'sql',
    'SELECT product, SUM(total) AS sales FROM sales GROUP BY product ORDER BY sales DESC')
));
