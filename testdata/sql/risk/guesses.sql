-- answers: worked out from the rows. A's returns are 0.1, -0.2 and 0.25, and M's are half of those
CREATE TABLE prices (ticker VARCHAR(8), ts DATE, price DECIMAL(10,2));
INSERT INTO prices VALUES ('A', '2024-05-06', 100), ('A', '2024-05-07', 110), ('A', '2024-05-08', 88), ('A', '2024-05-09', 110),
  ('M', '2024-05-06', 400), ('M', '2024-05-07', 420), ('M', '2024-05-08', 378), ('M', '2024-05-09', 425.25);
CREATE TABLE trades (acct_no VARCHAR(8), ticker VARCHAR(8), ts DATE, kind VARCHAR(4), qty INT, price DECIMAL(10,2));
INSERT INTO trades VALUES ('x', 'A', '2024-05-06', 'BUY', 10, 100), ('x', 'A', '2024-05-07', 'SELL', 4, 105), ('y', 'A', '2024-05-08', 'BUY', 1, 88);

-- A sale is never taken for a purchase.
SELECT * FROM position_pnl(TABLE trades, TABLE prices);
-- error: 1210 column kind says 'SELL' beside a positive quantity: write side => 'kind'
SELECT * FROM value_at_risk(TABLE prices, TABLE trades);
-- error: 1210 write side => 'kind'
SELECT account, quantity, realized_pnl, pnl FROM position_pnl(TABLE trades, TABLE prices, side => kind);
-- | account | quantity | realized_pnl | pnl   |
-- | x       | 6        | 20.00        | 80.00 |
-- | y       | 1        | 0.00         | 22.00 |

-- The two tables go in either order. The 5% quantile of A's returns is -0.17.
SELECT account, pnl FROM position_pnl(TABLE prices, TABLE trades, side => kind);
-- | account | pnl   |
-- | x       | 80.00 |
-- | y       | 22.00 |
SELECT account, value_at_risk FROM value_at_risk(TABLE trades, TABLE prices, 0.95, side => kind, method => 'Historic');
-- | account | value_at_risk |
-- | x       | 112.2         |
-- | y       | 18.7          |

-- A market price is not taken for the cost.
SELECT * FROM position_pnl(TABLE (SELECT 'A' AS ticker, 2 AS quantity, 180 AS cost_basis, 110 AS price), TABLE prices);
-- error: 1210 positions needs a column cost

SELECT account, largest_ticker, largest_weight, hhi, market_value FROM concentration(TABLE (
  SELECT 'x' AS account, 'A' AS ticker, 7 AS quantity, 300 AS market_value UNION ALL SELECT 'x', 'M', -1, -100));
-- | account | largest_ticker | largest_weight | hhi          | market_value |
-- | x       | A              | 0.7500000000   | 0.6250000000 | 200.00       |

-- Accounts' outcomes are not pooled.
CREATE TABLE outcomes (account VARCHAR(8), pnl INT);
INSERT INTO outcomes VALUES ('x', -10), ('x', 10), ('y', -100), ('y', 100);
SELECT account, value_at_risk FROM value_at_risk(TABLE outcomes, 0.75);
-- | account | value_at_risk |
-- | x       | 5             |
-- | y       | 50            |
SELECT * FROM value_at_risk(TABLE prices, account => ticker);
-- error: 1210 positions is missing

-- Nor are series pooled in silence.
SELECT COUNT(*) AS n FROM max_drawdown(TABLE (SELECT ticker AS who, ts + INTERVAL (ticker = 'M') HOUR AS ts, price FROM prices));
-- | n |
-- | 1 |
SHOW WARNINGS;
-- | Level   | Code | Message |
-- | Warning | 1210 | max_drawdown: prices has no column ticker, so all its rows are taken for one; if there are several, name it, as in ticker => 'who' |

-- A column of returns is not read as prices. The deviation of two returns is their gap over the root of 2.
SELECT ts, volatility FROM rolling_volatility(TABLE (SELECT ts, ret FROM returns(TABLE prices) WHERE ticker = 'A'), 2);
-- | ts         | volatility   |
-- | 2024-05-06 | NULL         |
-- | 2024-05-07 | NULL         |
-- | 2024-05-08 | ~0.212132034 |
-- | 2024-05-09 | ~0.318198052 |

-- A column for each series, and periods that are counted.
CREATE TABLE wide (id INT, day INT, a DECIMAL(10,2), m DECIMAL(10,2));
INSERT INTO wide VALUES (1, 10, 110, 425.25), (2, 7, 100, 400), (3, 8, 110, 420), (4, 9, 88, 378);
SELECT beta, observations FROM beta(TABLE wide, a, m);
-- | beta | observations |
-- | 2    | 3            |
SELECT beta FROM beta(TABLE wide, price => 'm', benchmark => a);
-- | beta |
-- | 0.5  |
SELECT ticker_a, ticker_b, correlation FROM correlation(TABLE wide);
-- | ticker_a | ticker_b | correlation |
-- | a        | a        | 1           |
-- | a        | m        | 1           |
-- | m        | a        | 1           |
-- | m        | m        | 1           |
SELECT max_drawdown, peak_ts, trough_ts, recovery_ts FROM max_drawdown(TABLE wide, a);
-- | max_drawdown | peak_ts | trough_ts | recovery_ts |
-- | -0.2         | 8       | 9         | 10          |
SELECT * FROM returns(TABLE wide, a, every => '1d');
-- error: 1210 every needs dates or times
SELECT * FROM returns(TABLE (SELECT ticker, ts AS traded, DAY(ts) AS day, price FROM prices));
-- error: 1210 has both dates and whole numbers
SELECT * FROM returns(TABLE (SELECT ticker, MONTH(ts) AS day, price FROM prices));
-- error: 1210 has two prices

-- A position's value is not a price, and a market's volume is not a position.
SELECT market_value FROM concentration(TABLE (SELECT 'A' AS ticker, 7 AS quantity, 300 AS value));
-- | market_value |
-- | 300.00       |
SELECT * FROM position_pnl(TABLE (SELECT *, 5 AS volume FROM prices), TABLE (SELECT ticker, ts, qty, price FROM trades), 'fifo');
-- error: 1210 positions needs a column quantity
