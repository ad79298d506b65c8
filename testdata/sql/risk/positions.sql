-- answers: worked out from the rows above
CREATE TABLE trades (account VARCHAR(8), ticker VARCHAR(8), ts DATETIME, side VARCHAR(4), qty INT, price DECIMAL(10,2), fee DECIMAL(6,2));
INSERT INTO trades VALUES ('x', 'A', '2024-01-03 10:00', 'SELL', 150, 13, 1), ('x', 'A', '2024-01-01 10:00', 'buy', 100, 10, 1),
  ('x', 'a', '2024-01-02 10:00', 'B', 100, 12, NULL), ('x', 'B', '2024-01-01 10:00', 'buy', 10, 20, 0), ('x', 'B', '2024-01-02 10:00', 'sell', 20, 25, 0),
  ('y', 'GONE', '2024-01-01 10:00', 'sell', 3, 6, 0), ('y', 'GONE', '2024-01-01 10:00', 'buy', 3, 5, 0);
CREATE TABLE marks (ticker VARCHAR(8), day DATE, close DECIMAL(10,2));
INSERT INTO marks VALUES ('A', '2024-01-02', 12), ('A', '2024-01-03', 14), ('A', '2024-01-04', NULL), ('B', '2024-01-01', 30);
SELECT * FROM position_pnl(TABLE trades, TABLE marks);
-- | account | ticker | quantity | average_cost | price | cost_basis | market_value | realized_pnl | unrealized_pnl | pnl | weight |
-- | x | A    | 50  | 11.0000000000 | 14.00 | 550.00  | 700.00  | 298.00 | 150.00 | 448.00 | 0.7000000000 |
-- | x | B    | -10 | 25.0000000000 | 30.00 | -250.00 | -300.00 | 50.00  | -50.00 | 0.00   | 0.3000000000 |
-- | y | GONE | 0   | NULL          | NULL  | 0.00    | 0.00    | 3.00   | 0.00   | 3.00   | NULL |
SELECT realized_pnl, unrealized_pnl FROM position_pnl(TABLE trades, TABLE marks, method => 'FIFO') WHERE ticker = 'A';
-- | realized_pnl | unrealized_pnl |
-- | 348.00 | 100.00 |
SELECT quantity, pnl FROM position_pnl(TABLE trades, TABLE marks, as_of => DATE '2024-01-02') WHERE ticker = 'A';
-- | quantity | pnl |
-- | 200 | 199.00 |
SELECT * FROM concentration(TABLE trades, TABLE marks);
-- | account | positions | largest_ticker | largest_weight | hhi | market_value | gross_exposure | pnl |
-- | x | 2 | A    | 0.7000000000 | 0.5800000000 | 400.00 | 1000.00 | 448.00 |
-- | y | 0 | NULL | NULL         | NULL         | 0.00   | 0.00    | 3.00 |
SELECT hhi, pnl FROM concentration(TABLE (SELECT 'A' AS ticker, 1 AS shares), TABLE marks);
-- | hhi | pnl |
-- | 1.0000000000 | NULL |

-- No float holds these.
SELECT market_value, pnl FROM pnl(TABLE (SELECT 'A' AS ticker, 9007199254740993 AS quantity, 0.10 AS avg_cost, 0.11 AS price));
-- | market_value | pnl |
-- | 990791918021509.23 | 90071992547409.93 |

SELECT * FROM position_pnl(TABLE trades);
-- error: 1210 prices is missing
SELECT * FROM position_pnl(TABLE trades, TABLE (SELECT * FROM marks WHERE ticker = 'A'));
-- error: 1210 ticker 'B' is held, but has no price
SELECT * FROM position_pnl(TABLE trades, TABLE (SELECT ticker, close FROM marks));
-- error: 1210 has several prices, and no column ts
SELECT * FROM position_pnl(TABLE trades, TABLE marks, as_of => '01/02/24');
-- error: 1210 as_of must be a date or time
SELECT * FROM position_pnl(TABLE (SELECT 'A' AS ticker, 1 AS qty, 2 AS price, 'hold' AS side), TABLE marks);
-- error: 1210 row 1 of positions: side must be 'buy'
SELECT * FROM concentration(TABLE (SELECT *, IF(ticker = 'A', 'USD', 'EUR') AS currency FROM trades), TABLE marks);
-- error: 1210 convert them to one currency
SELECT * FROM pnl(TABLE (SELECT 'A' AS ticker, 99999999999999999999999999999999 AS quantity, 1 AS cost, 99999999999 AS price));
-- error: 1690 market_value does not fit
