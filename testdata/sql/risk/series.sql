-- answers: worked out from the rows above
CREATE TABLE t (symbol VARCHAR(8), day DATE, close DECIMAL(8,2), note VARCHAR(8));
INSERT INTO t VALUES ('a', '2024-01-05', 75, 'e'), ('A', '2024-01-01', 100, 'a'), ('A', '2024-01-02', 150, 'b'), ('A', '2024-01-03', NULL, 'c'),
  ('A', '2024-01-02', 120, 'tie'), ('A', '2024-02-01', 150, 'f'), ('B', '2024-01-01', 7, 'only');
SELECT note, ret, cumulative_return FROM returns(TABLE t);
-- | note | ret  | cumulative_return |
-- | a    | NULL | 0     |
-- | b    | 0.5  | 0.5   |
-- | c    | NULL | NULL  |
-- | e    | -0.5 | -0.25 |
-- | f    | 1    | 0.5   |
-- | only | NULL | 0     |
SELECT note, ret FROM returns(TABLE t, 'symbol', day, 'CLOSE', 'LOG', every => '1mo') WHERE symbol = 'A';
-- | note | ret |
-- | e    | NULL |
-- | f    | ~0.693147181 |
SELECT note, ema FROM ema(TABLE t, close, 3) WHERE symbol = 'A';
-- | note | ema |
-- | a    | 100 |
-- | b    | 125 |
-- | c    | NULL |
-- | e    | 100 |
-- | f    | 125 |
SELECT note, volatility * volatility AS variance FROM rolling_volatility(TABLE t, window => 2, method => simple) WHERE volatility IS NOT NULL;
-- | note | variance |
-- | e    | 0.5   |
-- | f    | 1.125 |
SELECT drawdown, max_drawdown, peak, peak_ts FROM drawdown(TABLE t) WHERE note IN ('e', 'f');
-- | drawdown | max_drawdown | peak | peak_ts |
-- | -0.5     | -0.5         | 150  | 2024-01-02 |
-- | 0        | -0.5         | 150  | 2024-02-01 |
SELECT * FROM max_drawdown(TABLE t);
-- | ticker | max_drawdown | peak_ts    | trough_ts  | recovery_ts |
-- | A      | -0.5         | 2024-01-02 | 2024-01-05 | 2024-02-01  |
-- | B      | 0            | NULL       | NULL       | NULL        |
SELECT COUNT(*) AS n FROM returns(TABLE (SELECT * FROM t WHERE FALSE));
-- | n |
-- | 0 |

-- Ticks of one instant are each a price if seq orders them.
SELECT seq, ret FROM returns(TABLE (SELECT TIMESTAMP '2024-01-01 09:30:00' AS ts, column_0 AS seq, column_1 AS price FROM (VALUES ROW(2, 10), ROW(1, 20)) v));
-- | seq | ret  |
-- | 1   | NULL |
-- | 2   | -0.5 |

-- Series go on across batches: each price is 1 more than the last.
CREATE TABLE many AS WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 99)
  SELECT c.i AS ticker, DATE '2000-01-01' + INTERVAL (a.i * 100 + b.i) DAY AS ts, a.i * 100 + b.i + 1 - d.i / 2 AS price
  FROM n a, n b, n c, n d WHERE c.i < 3 AND d.i < 2;
SELECT COUNT(*) AS n, COUNT(ret) AS returns, MAX(ABS(ret * (price - 1) - 1)) < 1e-12 AS exact FROM returns(TABLE many);
-- | n     | returns | exact |
-- | 30000 | 29997   | 1     |

-- Nothing can be said of one price, or against a benchmark that does not move.
SELECT ticker, beta, observations FROM beta(TABLE t, 'A');
-- | ticker | beta | observations |
-- | A      | 1    | 3 |
-- | B      | NULL | 0 |
SELECT beta, correlation FROM beta(TABLE t, TABLE (SELECT DISTINCT day, 5 AS level FROM t)) WHERE ticker = 'A';
-- | beta | correlation |
-- | NULL | NULL |
SELECT correlation FROM correlation_matrix(TABLE (VALUES ROW(1, 6), ROW(2, 4), ROW(3, 2), ROW(4, NULL))) WHERE ticker_a < ticker_b;
-- | correlation |
-- | -1 |

-- Of the outcomes -10 to 10, the fifth percentile is the second.
CREATE TABLE outcomes AS SELECT price - 11 AS pnl FROM many WHERE ticker = 0 AND price <= 21 AND price = FLOOR(price);
SELECT value_at_risk, expected_shortfall, observations FROM value_at_risk(TABLE outcomes);
-- | value_at_risk | expected_shortfall | observations |
-- | 9 | 9.5 | 21 |
SELECT value_at_risk FROM value_at_risk(TABLE (SELECT pnl / 100 AS ret FROM outcomes), 'ret', 0.975, amount => 1000);
-- | value_at_risk |
-- | 95 |
SELECT ticker, value_at_risk FROM value_at_risk(TABLE t, method => 'monte_carlo') WHERE ticker = 'B';
-- | ticker | value_at_risk |
-- | B      | NULL |
SELECT account, ABS(value_at_risk) < 1e-9 AS hedged FROM value_at_risk(TABLE (SELECT * FROM many WHERE price < 50), method => 'mc', paths => 1000,
  positions => TABLE (SELECT 'x' AS account, 0 AS ticker, 5 AS quantity UNION SELECT 'x', 1, -5 UNION SELECT 'y', 1, 5));
-- | account | hedged |
-- | x | 1 |
-- | y | 0 |

SELECT * FROM returns(TABLE (SELECT symbol, day, close - 7 AS close FROM t));
-- error: 1210 returns: ticker 'B' of prices at 2024-01-01: price must be above 0
SELECT * FROM returns(TABLE (SELECT symbol AS firm, day, close FROM t));
-- error: 1210 has two prices: write ticker => 'column'
SELECT * FROM returns(TABLE (SELECT symbol, NULLIF(day, '2024-01-05') AS day, close FROM t));
-- error: 1210 has a row with a NULL ts
SELECT * FROM ema(TABLE t, 0);
-- error: 1210 span must be a number from 1 to 1000000, not 0
SELECT * FROM ema(TABLE t, 3, alpha => 0.5);
-- error: 1210 only one of span, alpha and halflife
SELECT * FROM drawdown(TABLE t, 'clsoe');
-- error: 1210 price must name a column of prices
SELECT * FROM beta(TABLE t);
-- error: 1210 benchmark is missing
SELECT * FROM beta(TABLE t, 'SPY');
-- error: 1210 benchmark must be a ticker of prices, not 'SPY'
SELECT * FROM value_at_risk(TABLE t, 99);
-- error: 1210 confidence must be a number from 0.5 to 0.99999, not 99
SELECT * FROM value_at_risk(TABLE t, TABLE (SELECT 'Z' AS ticker, 1 AS quantity));
-- error: 1210 ticker 'Z' is held, but has no price
SELECT * FROM value_at_risk(TABLE t, TABLE (SELECT 'A' AS ticker, 1 AS quantity), ticker => 'nope');
-- error: 1210 ticker must name a column
