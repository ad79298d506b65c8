-- answers: pandas and SciPy, written by testdata/reference/risk.py
-- @shared data/market/yahoo_AAPL.csv
-- @shared data/market/quandl_IBM_2011.csv
-- @shared data/market/yahoo_MSFT.csv
-- @shared data/market/ecb_rates_history.csv
CREATE TABLE prices (ticker VARCHAR(8), ts DATE, price DOUBLE);
INSERT INTO prices SELECT 'AAPL', `Date`, `Adj Close` FROM read_file('yahoo_AAPL.csv');
INSERT INTO prices SELECT 'IBM', `Date`, `Adj. Close` FROM read_file('quandl_IBM_2011.csv');
INSERT INTO prices SELECT 'MSFT', `Date`, `Adj Close` FROM read_file('yahoo_MSFT.csv');
UPDATE prices SET price = NULL WHERE ticker = 'AAPL' AND DAY(ts) = 13;
SELECT ticker, COUNT(ret) AS n, SUM(ret) AS total, SUM(ret * DAY(ts)) / 31 AS weighted FROM returns(TABLE prices) GROUP BY ticker;
-- | ticker | n | total | weighted |
-- | AAPL | 2464 | ~3.4346458 | ~1.5511041 |
-- | IBM | 251 | ~0.2625422 | ~0.2295102 |
-- | MSFT | 2552 | ~2.3068448 | ~1.1365637 |
SELECT ticker, COUNT(log_return) AS n, SUM(log_return) AS total, SUM(log_return * DAY(ts)) / 31 AS weighted FROM returns(TABLE prices, 5) GROUP BY ticker;
-- | ticker | n | total | weighted |
-- | AAPL | 2460 | ~14.9300765 | ~7.4007281 |
-- | IBM | 247 | ~1.2015100 | ~0.8413769 |
-- | MSFT | 2548 | ~9.6939831 | ~5.2807380 |
SELECT ticker, COUNT(cumulative_return) AS n, SUM(cumulative_return) AS total, SUM(cumulative_return * DAY(ts)) / 31 AS weighted FROM returns(TABLE prices) GROUP BY ticker;
-- | ticker | n | total | weighted |
-- | AAPL | 2465 | ~22463.8948145 | ~11486.3088052 |
-- | IBM | 252 | ~42.7376474 | ~21.9186747 |
-- | MSFT | 2553 | ~4648.8569178 | ~2366.7696524 |
SELECT ticker, COUNT(ret) AS n, SUM(ret) AS total, SUM(ret * DAY(ts)) / 31 AS weighted FROM returns(TABLE prices, every => '1mo') GROUP BY ticker;
-- | ticker | n | total | weighted |
-- | AAPL | 122 | ~3.4450499 | ~3.3195770 |
-- | IBM | 11 | ~0.1499034 | ~0.1416826 |
-- | MSFT | 122 | ~2.2526908 | ~2.1866234 |
SELECT ticker, COUNT(ema) AS n, SUM(ema) AS total, SUM(ema * DAY(ts)) / 31 AS weighted FROM ema(TABLE prices, 12) GROUP BY ticker;
-- | ticker | n | total | weighted |
-- | AAPL | 2465 | ~201787.8662213 | ~103209.5651694 |
-- | IBM | 252 | ~36707.7455965 | ~18547.6045790 |
-- | MSFT | 2553 | ~108291.6641155 | ~55028.0547899 |
SELECT ticker, COUNT(ema) AS n, SUM(ema) AS total, SUM(ema * DAY(ts)) / 31 AS weighted FROM ema(TABLE prices, halflife => 7, adjust => TRUE) GROUP BY ticker;
-- | ticker | n | total | weighted |
-- | AAPL | 2465 | ~201149.9109073 | ~102894.1991286 |
-- | IBM | 252 | ~36585.1477780 | ~18493.6896951 |
-- | MSFT | 2553 | ~107921.9760844 | ~54836.1956070 |
SELECT ticker, COUNT(annualized_volatility) AS n, SUM(annualized_volatility) AS total, SUM(annualized_volatility * DAY(ts)) / 31 AS weighted FROM rolling_volatility(TABLE prices) GROUP BY ticker;
-- | ticker | n | total | weighted |
-- | AAPL | 2445 | ~630.3442718 | ~319.4801579 |
-- | IBM | 232 | ~49.3043776 | ~25.1771757 |
-- | MSFT | 2533 | ~574.8791084 | ~290.2377144 |
SELECT ticker, COUNT(volatility) AS n, SUM(volatility) AS total, SUM(volatility * DAY(ts)) / 31 AS weighted FROM volatility(TABLE prices, 63, 'simple') GROUP BY ticker;
-- | ticker | n | total | weighted |
-- | AAPL | 2402 | ~39.6970489 | ~20.2542489 |
-- | IBM | 189 | ~2.6265268 | ~1.3504201 |
-- | MSFT | 2490 | ~36.1977647 | ~18.3233377 |
SELECT ticker, COUNT(drawdown) AS n, SUM(drawdown) AS total, SUM(drawdown * DAY(ts)) / 31 AS weighted FROM drawdown(TABLE prices) GROUP BY ticker;
-- | ticker | n | total | weighted |
-- | AAPL | 2465 | ~-209.2009793 | ~-106.7263822 |
-- | IBM | 252 | ~-8.0375540 | ~-4.2521932 |
-- | MSFT | 2553 | ~-169.8168134 | ~-85.4628550 |
SELECT ticker, max_drawdown, peak_ts, trough_ts, recovery_ts FROM max_drawdown(TABLE prices);
-- | ticker | max_drawdown | peak_ts | trough_ts | recovery_ts |
-- | AAPL | ~-0.4011967614 | 2012-09-19 | 2013-04-19 | 2013-12-23 |
-- | IBM | ~-0.1455599858 | 2011-07-19 | 2011-08-19 | 2011-10-10 |
-- | MSFT | ~-0.2652277253 | 2009-01-06 | 2009-03-09 | 2009-04-24 |
SELECT ticker, beta, alpha, r_squared, std_error, observations FROM beta(TABLE prices, 'msft') WHERE ticker <> 'MSFT';
-- | ticker | beta | alpha | r_squared | std_error | observations |
-- | AAPL | ~0.4879724374 | ~0.0009371084 | ~0.1978267503 | ~0.0198035408 | 2464 |
-- | IBM | ~0.6524869510 | ~0.0011013514 | ~0.4666445511 | ~0.0442066317 | 251 |
SELECT ticker, beta, alpha, r_squared, std_error, observations FROM beta(TABLE prices, market => TABLE read_file('yahoo_MSFT.csv')) WHERE ticker <> 'MSFT';
-- | ticker | beta | alpha | r_squared | std_error | observations |
-- | AAPL | ~0.4879724374 | ~0.0009371084 | ~0.1978267503 | ~0.0198035408 | 2464 |
-- | IBM | ~0.6524869510 | ~0.0011013514 | ~0.4666445511 | ~0.0442066317 | 251 |
SELECT ticker_a, ticker_b, correlation, covariance, observations FROM correlation_matrix(TABLE prices);
-- | ticker_a | ticker_b | correlation | covariance | observations |
-- | AAPL | AAPL | ~1.0000000000 | ~0.0003048073 | 2464 |
-- | AAPL | IBM | ~0.5801779049 | ~0.0001433556 | 243 |
-- | AAPL | MSFT | ~0.4447771917 | ~0.0001235706 | 2464 |
-- | IBM | AAPL | ~0.5801779049 | ~0.0001433556 | 243 |
-- | IBM | IBM | ~1.0000000000 | ~0.0001997349 | 251 |
-- | IBM | MSFT | ~0.6831138639 | ~0.0001428460 | 251 |
-- | MSFT | AAPL | ~0.4447771917 | ~0.0001235706 | 2464 |
-- | MSFT | IBM | ~0.6831138639 | ~0.0001428460 | 251 |
-- | MSFT | MSFT | ~1.0000000000 | ~0.0002446676 | 2552 |
SELECT ticker_b, correlation FROM correlation_matrix(TABLE read_file('ecb_rates_history.csv'), columns => 'USD,JPY,GBP', method => 'log') WHERE ticker_a = 'USD';
-- | ticker_b | correlation |
-- | USD | ~1.0000000000 |
-- | JPY | ~0.2765867495 |
-- | GBP | ~0.1513708046 |
SELECT ticker_b, correlation FROM correlation_matrix(TABLE read_file('ecb_rates_history.csv'), columns => 'USD,JPY,GBP', method => 'levels') WHERE ticker_a = 'USD';
-- | ticker_b | correlation |
-- | USD | ~1.0000000000 |
-- | JPY | ~0.1468661476 |
-- | GBP | ~-0.2605518591 |
SELECT ticker, value_at_risk, expected_shortfall, observations FROM value_at_risk(TABLE prices, 0.99);
-- | ticker | value_at_risk | expected_shortfall | observations |
-- | AAPL | ~0.0448868274 | ~0.0598053603 | 2464 |
-- | IBM | ~0.0411569210 | ~0.0443752779 | 251 |
-- | MSFT | ~0.0399645153 | ~0.0569280762 | 2552 |
CREATE TABLE book AS SELECT 'AAPL' AS ticker, 300 AS quantity UNION SELECT 'MSFT', -200;
SELECT value_at_risk, expected_shortfall, observations FROM value_at_risk(TABLE prices, TABLE book);
-- | value_at_risk | expected_shortfall | observations |
-- | ~1183.6351590 | ~1768.9613104 | 2464 |
SELECT value_at_risk, expected_shortfall, observations FROM value_at_risk(TABLE prices, TABLE book, 0.975, window => 500);
-- | value_at_risk | expected_shortfall | observations |
-- | ~1321.2421897 | ~2007.8597385 | 500 |
SELECT value_at_risk, expected_shortfall, observations FROM value_at_risk(TABLE prices, TABLE book, horizon => 10);
-- | value_at_risk | expected_shortfall | observations |
-- | ~3693.3416444 | ~4885.5351062 | 2455 |
SELECT value_at_risk, expected_shortfall, observations FROM value_at_risk(TABLE prices, TABLE book, horizon => 4, method => 'parametric');
-- | value_at_risk | expected_shortfall | observations |
-- | ~2468.0869 | ~3147.4690 | 2464 |
SELECT ABS(value_at_risk - 5257.10) < 4 * std_error AS near, ABS(expected_shortfall / 6027.56 - 1) < 0.01 AS beyond, std_error / value_at_risk < 0.003 AS tight FROM value_at_risk(TABLE prices, TABLE book, 0.99, 10, 'monte_carlo', paths => 500000);
-- | near | beyond | tight |
-- | 1 | 1 | 1 |
