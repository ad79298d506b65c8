-- answers: the worked examples in Hull's Options, Futures and Other Derivatives, and limits
SELECT black_scholes(42, 40, 0.5, 0.1, 0.2) AS a, black_scholes(42, 40, 0.5, 0.1, 0.2, 'PUT') AS b, black_scholes('p', 42, 40, 0.5, 0.1, 0.2) AS c,
  black_scholes(930, 900, 2e0 / 12, 0.08, 0.2, 0.03, 'call') AS d, Black_Scholes(930, 900, dividend => 0.03, sigma => 0.2, rate => 0.08, maturity => 2e0 / 12) AS e;
-- | a     | b     | c     | d      | e      |
-- | ~4.76 | ~0.81 | ~0.81 | ~51.83 | ~51.83 |
SELECT * FROM black_scholes_greeks(49, 50, 0.3846, 0.05, 0.2);
-- | price | delta  | gamma  | vega  | theta  | rho   |
-- | ~2.40 | ~0.522 | ~0.066 | ~12.1 | ~-4.31 | ~8.91 |
SELECT * FROM black_scholes_greeks(49, 50, 0, 0.05, 0.2, 'put');
-- | price | delta | gamma | vega | theta | rho |
-- | 1     | -1    | 0     | 0    | 2.5   | 0   |
SELECT black_scholes(50, 50, 0, 0.05, 0.2) AS a, bs_gamma(50, 50, 0, 0.05, 0.2) AS b, black_scholes(NULL, 50, 1, 0, 0.2) AS c, black_scholes(60, 50, 1, 0, 0) AS d;
-- | a | b    | c    | d  |
-- | 0 | NULL | NULL | 10 |
SELECT implied_volatility(1.875, 21, 20, 0.25, 0.1) AS a, implied_volatility(1, 21, 20, 0.25, 0) AS b;
-- | a      | b    |
-- | ~0.235 | NULL |
CREATE TABLE book (side ENUM('call', 'put'), strike INT, volatility DOUBLE, dividend DECIMAL(4,2));
INSERT INTO book VALUES ('call', 60, 0.3, NULL), ('put', 150, 0.25, 0.02), ('call', 300, 0.1, 0), ('put', 100, 4, 0), ('put', 100, 0.001, 0.05);
SELECT COUNT(*) AS recovered FROM book
  WHERE ABS(implied_volatility(black_scholes(100, strike, 2, 0.05, volatility, side, dividend), 100, strike, 2, 0.05, side, dividend) / volatility - 1) < 1e-9;
-- | recovered |
-- | 5         |
SELECT black_scholes(100, strike, 1, 0, -volatility) FROM book;
-- error: 1210 black_scholes: volatility must be a number from 0 to 100
SELECT black_scholes(100, '1,5', 1, 0, 0.2);
-- error: 1210 strike must be a number
SELECT black_scholes(100, 100, 1, 0, 0.2, 'straddle');
-- error: 1210 option_type must be one of
SELECT black_scholes(100, 100, 1, 0);
-- error: 1210 volatility is missing
SELECT black_scholes(100, 100, 1, 0, 0.2, spot => 1);
-- error: 1210 spot is given twice
SELECT black_scholes(1, 1, 1, 0, 1, 'put', 0, 0);
-- error: 1210 argument 8
SELECT implied_volatility(0.5, 21, 20, 0.25, 0);
-- error: 1210 price must be from 1 to below 21
SELECT ABS(x => 1);
-- error: 1064 by position
