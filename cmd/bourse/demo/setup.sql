CREATE DATABASE demo;
USE demo;

CREATE TABLE members (ticker VARCHAR(8) PRIMARY KEY, name VARCHAR(40) NOT NULL, shares BIGINT NOT NULL);
LOAD DATA INFILE 'members.csv' INTO TABLE members FIELDS TERMINATED BY ',' IGNORE 1 LINES;

CREATE TABLE ticks (ticker VARCHAR(8) NOT NULL, ts DATETIME(3) NOT NULL, price DECIMAL(12,2) NOT NULL, size INT NOT NULL);

CREATE MATERIALIZED VIEW bars AS
  SELECT ticker, time_bucket('1m', ts) AS minute, min_by(price, ts) AS open, MAX(price) AS high,
         MIN(price) AS low, max_by(price, ts) AS close, SUM(size) AS volume, COUNT(*) AS trades
  FROM ticks GROUP BY ticker, minute;

CREATE VIEW market_index AS
  SELECT * FROM stock_index(TABLE ticks, TABLE members, method => 'cap', every => '1m', base => 1000);

CREATE TABLE invoices (
  id INT PRIMARY KEY, customer VARCHAR(40) NOT NULL, region VARCHAR(10) NOT NULL, issued DATE NOT NULL,
  amount DECIMAL(12,2) NOT NULL
);
LOAD DATA INFILE 'invoices.csv' INTO TABLE invoices FIELDS TERMINATED BY ',' IGNORE 1 LINES;

CREATE CUBE receivables FROM invoices
  DIMENSIONS (customer, region, HIERARCHY period (YEAR(issued) AS yr, QUARTER(issued) AS qtr, MONTH(issued) AS mon))
  MEASURES (SUM(amount) AS total, COUNT(*) AS invoices, AVG(amount) AS mean);

CREATE SOURCE feed INTO ticks FROM FILES WITH (path='feed/*.csv');
