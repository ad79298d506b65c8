-- answers: closed forms, Longstaff and Schwartz's first put, and parities
SELECT price FROM mc_option_price(100, 100, 1, 0.05, 0.2, style => 'Asian-Geometric', steps => 12, method => 'sobol');
-- | price |
-- | ~5.94 |
SELECT price FROM mc_option_price(spot => 100, maturity => 1, rate => 0.05, volatility => 0.2, style => 'lookback', method => 'sobol');
-- | price  |
-- | ~17.22 |
SELECT price FROM mc_option_price(36, 40, 1, 0.06, 0.2, option_type => 'put', style => 'american', steps => 50);
-- | price |
-- | ~4.48 |
SELECT price, std_error FROM mc_option_price(20, 40, 1, 0.06, 0.2, option_type => 'P', style => 'american', paths => 1000);
-- | price | std_error |
-- | 20    | 0         |

CREATE TABLE book (id INT, style VARCHAR(20), strike DECIMAL(6,2), barrier DOUBLE, barrier_type VARCHAR(20), greeks BOOL);
INSERT INTO book VALUES (1, 'barrier', 100, 125, 'up_in', FALSE), (2, 'barrier', 100, 125, 'Up and Out', NULL),
  (3, 'european', 100, NULL, '', TRUE), (4, 'lookback', NULL, NULL, NULL, FALSE);
CREATE VIEW priced AS
  SELECT * FROM mc_option_price(TABLE book, spot => 100, maturity => 1, rate => 0.05, volatility => 0.2, method => 'sobol');
SELECT SUM(price) AS in_and_out FROM priced WHERE id < 3;
-- | in_and_out |
-- | ~10.451    |
SELECT id, delta, gamma, vega, theta, rho, delta_std_error < 0.001 AS close FROM priced WHERE id IN (2, 3) ORDER BY id;
-- | id | delta  | gamma   | vega  | theta | rho   | close |
-- | 2  | NULL   | NULL    | NULL  | NULL  | NULL  | NULL  |
-- | 3  | ~0.637 | ~0.0188 | ~37.5 | ~-6.4 | ~53.2 | 1     |
SELECT price, delta FROM mc_option_price(100, 90, 0, 0.05, 0.2, greeks => TRUE);
-- | price | delta |
-- | 10    | NULL  |

SELECT price, std_error <= 0.0002 AS met, paths_used > 100000 AS grew
FROM mc_option_price(100, 100, 1, 0.05, 0.2, style => 'asian', steps => 12, target_error => 0.0002);
-- | price  | met | grew |
-- | ~6.156 | 1   | 1    |
SELECT * FROM mc_option_price(100, 100, 1, 0.05, 0.2, target_error => 0);
-- error: 1210 target_error must be a number above 0
SELECT * FROM mc_option_price(100, 100, 1, 0.05, 0.2, target_error => 1e-12);
-- error: 1210 target_error must be at least
SELECT * FROM mc_option_price(TABLE book, spot => 100, maturity => 1, rate => 0.05, volatility => 0.2, target_error => 1e-10);
-- error: 1210 row 1 of book: target_error 1e-10 needs over

SELECT * FROM mc_option_price(100, 100, 1, 0.05, 0.2, style => 'lookback');
-- error: 1210 takes no strike
SELECT * FROM mc_option_price(spot => 100, maturity => 1, rate => 0.05, volatility => 0.2);
-- error: 1210 strike is missing
SELECT * FROM mc_option_price(100, 100, 1, 0.05, 0.2, style => 'asian_geometric');
-- error: 1210 needs steps
SELECT * FROM mc_option_price(100, 100, 1, 0.05, 0.2, style => 'barrier', barrier_type => 'up_in');
-- error: 1210 needs barrier,
SELECT * FROM mc_option_price(100, 100, 1, 0.05, 0.2, style => 'barrier', barrier => 120);
-- error: 1210 needs barrier_type, one of 'up_in'
SELECT * FROM mc_option_price(100, 100, 1, 0.05, 0.2, style => 'barrier', barrier => 120, barrier_type => 'down_out');
-- error: 1210 barrier must be below spot
SELECT * FROM mc_option_price(TABLE book, spot => 130, maturity => 1, rate => 0.05, volatility => 0.2);
-- error: 1210 row 1 of book: barrier must be above spot
SELECT * FROM mc_option_price(100, 100, 1, 0.05, 0.2, method => 'sobol', paths => 1e12);
-- error: 1210 paths must be from 2 to 1e+11

-- A phrase in a column named method is a note, and other names for the arguments serve for columns too.
CREATE TABLE quoted (spot_price INT, strike INT, maturity INT, rate DOUBLE, sigma DOUBLE, dividend_yield DOUBLE, method VARCHAR(40));
INSERT INTO quoted VALUES (100, 100, 1, 0.05, 0.2, 0.03, 'closed form, from the desk');
SELECT method, price FROM mc_option_price(TABLE quoted, method => 'sobol');
-- | method                     | price  |
-- | closed form, from the desk | ~8.653 |
SELECT price FROM mc_option_price(TABLE quoted, call_put => 'put');
-- | price |
-- | ~6.7  |
UPDATE quoted SET method = 'sobel';
SELECT price FROM mc_option_price(TABLE quoted);
-- error: 1210 row 1 of book: method must be one of
UPDATE quoted SET method = 'control variate';
SELECT price FROM mc_option_price(TABLE quoted, method => 'sobol');
-- error: 1210 method is given both
