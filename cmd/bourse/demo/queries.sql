-- One-minute bars, kept current with the feed. Run it twice.
SELECT * FROM bars WHERE ticker = 'ALDR' ORDER BY minute DESC LIMIT 5;

-- The last price and VWAP of every stock.
SELECT name, max_by(price, ts) AS latest, ROUND(vwap(price, size), 2) AS vwap, COUNT(*) AS trades
FROM ticks JOIN members USING (ticker) GROUP BY name ORDER BY name;

-- A capitalisation-weighted index of them, every ten seconds.
SELECT ts, ROUND(value, 2) AS level FROM market_index ORDER BY ts DESC LIMIT 5;

-- Invoices by year and region, from a cube.
SELECT yr, region, SUM(total) AS billed, SUM(invoices) AS invoices FROM sales GROUP BY yr, region WITH ROLLUP;

-- An Asian call, by a million Monte Carlo paths.
SELECT price, std_error FROM mc_option_price(spot => 100, strike => 100, maturity => 1, rate => 0.05,
  volatility => 0.2, style => 'asian', steps => 36, paths => 1000000);
