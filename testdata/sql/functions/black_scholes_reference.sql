-- answers: QuantLib's, in the reference data. Its prices have 12 digits, so a small vega leaves the volatility fewer
-- @shared finance/options.csv
SELECT COUNT(*) > 5 AS enough, MAX(GREATEST(
  ABS(black_scholes(spot, strike, maturity, rate, volatility, option_type, dividend) - price),
  ABS(bs_delta(spot, strike, maturity, rate, volatility, option_type, dividend) - delta),
  ABS(bs_gamma(spot, strike, maturity, rate, volatility, option_type, dividend) - gamma),
  ABS(bs_vega(spot, strike, maturity, rate, volatility, option_type, dividend) - vega),
  ABS(bs_theta(spot, strike, maturity, rate, volatility, option_type, dividend) - theta),
  ABS(bs_rho(spot, strike, maturity, rate, volatility, option_type, dividend) - rho),
  ABS(implied_volatility(price, spot, strike, maturity, rate, option_type, dividend) - volatility) * LEAST(vega, 1)) / tolerance) < 1 AS agree
FROM read_file('options.csv') WHERE style = 'european';
-- | enough | agree |
-- | 1      | 1     |
