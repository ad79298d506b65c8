CREATE TABLE members (ticker VARCHAR(8) PRIMARY KEY, sector VARCHAR(12) NOT NULL, shares BIGINT NOT NULL);
INSERT INTO members VALUES $MEMBERS;
CREATE TABLE accounts (id INT PRIMARY KEY, desk VARCHAR(12) NOT NULL);
INSERT INTO accounts VALUES $ACCOUNTS;
CREATE TABLE book (seed BIGINT, strike DOUBLE);
INSERT INTO book VALUES $BOOK;
CREATE TABLE journal (id BIGINT NOT NULL, amount DECIMAL(12,2) NOT NULL);

-- With no key, a tick that came twice would count twice.
CREATE TABLE ticks (id BIGINT NOT NULL, ticker VARCHAR(8) NOT NULL, ts DATETIME(6) NOT NULL, price DECIMAL(12,2) NOT NULL, size INT NOT NULL);
CREATE TABLE tick_archive (id BIGINT, ticker VARCHAR(8), ts DATETIME(6), price DECIMAL(12,2), size INT, PRIMARY KEY (ticker, ts DESC, id))
  ENGINE=HBASE CONNECTION='$HBASE_ticks?salt=2';
CREATE TABLE orders (id BIGINT PRIMARY KEY, account INT NOT NULL, ticker VARCHAR(8) NOT NULL, status VARCHAR(8) NOT NULL,
  quantity INT NOT NULL, price DECIMAL(12,2) NOT NULL);
CREATE TABLE order_store (id BIGINT PRIMARY KEY, account INT, ticker VARCHAR(8), status VARCHAR(8), quantity INT, price DECIMAL(12,2))
  ENGINE=HBASE CONNECTION='$HBASE_orders?salt=2&refresh=200ms';

CREATE MATERIALIZED VIEW bars AS
  SELECT ticker, time_bucket('1m', ts) AS minute, min_by(price, ts) AS open, MAX(price) AS high, MIN(price) AS low,
    max_by(price, ts) AS close, COUNT(*) AS trades, SUM(size) AS volume, SUM(price * size) AS turnover
  FROM ticks GROUP BY ticker, minute;
CREATE MATERIALIZED VIEW sector_bars AS
  SELECT sector, minute, SUM(trades) AS trades, SUM(turnover) AS turnover FROM bars JOIN members USING (ticker) GROUP BY sector, minute;
CREATE MATERIALIZED VIEW sectors AS SELECT sector, SUM(trades) AS trades, SUM(turnover) AS turnover FROM sector_bars GROUP BY sector;
CREATE MATERIALIZED VIEW latest AS SELECT ticker, ts, price FROM ticks QUALIFY ROW_NUMBER() OVER (PARTITION BY ticker ORDER BY ts DESC) = 1;
CREATE MATERIALIZED VIEW live_index AS SELECT ts, value FROM stock_index(TABLE ticks, TABLE members, every => '1s');
CREATE ALERT blocks AS SELECT id, ticker, ts, price, size FROM ticks WHERE size >= $BLOCK;

CREATE MATERIALIZED VIEW exposure AS SELECT account, COUNT(*) AS orders, SUM(quantity * price) AS amount FROM orders GROUP BY account;
CREATE CUBE flow FROM orders o JOIN accounts a ON a.id = o.account
  DIMENSIONS (a.desk, o.ticker, o.status) MEASURES (COUNT(*) AS orders, SUM(o.quantity * o.price) AS amount, AVG(o.quantity) AS mean);
CREATE ALERT large_orders AS SELECT id, account, quantity FROM orders WHERE quantity >= $LARGE;
CREATE MATERIALIZED VIEW stored_statuses AS SELECT status, COUNT(*) AS orders, SUM(quantity * price) AS amount FROM order_store GROUP BY status;
CREATE MATERIALIZED VIEW balance AS SELECT COUNT(*) AS entries, SUM(amount) AS amount FROM journal;

CREATE USER viewer, quant, clerk;
GRANT SELECT ON bench.* TO viewer, quant;
GRANT INSERT ON bench.journal TO clerk;

CREATE SOURCE tick_feed INTO ticks FROM KAFKA WITH (brokers = $KAFKA, topic = $TICKS, format = 'csv');
CREATE SOURCE archive_feed INTO tick_archive FROM KAFKA WITH (brokers = $KAFKA, topic = $TICKS, format = 'csv');
CREATE SOURCE order_feed INTO orders FROM KAFKA WITH (brokers = $KAFKA, topic = $ORDERS, format = 'debezium', decimals = 'string', table = 'orders');
CREATE SOURCE store_feed INTO order_store FROM KAFKA WITH (brokers = $KAFKA, topic = $ORDERS, format = 'debezium', decimals = 'string', table = 'orders');
