-- answers: the lognormal distribution's moments, and payoffs worked out from the rows
SELECT * FROM mc_paths(100, 1, 0.07, 0, 2, 2, dividend => 0.02);
-- | path | step | time | price        |
-- | 1    | 0    | 0    | 100          |
-- | 1    | 1    | 0.5  | ~102.5315121 |
-- | 1    | 2    | 1    | ~105.1271096 |
-- | 2    | 0    | 0    | 100          |
-- | 2    | 1    | 0.5  | ~102.5315121 |
-- | 2    | 2    | 1    | ~105.1271096 |
SELECT COUNT(*) AS n, COUNT(DISTINCT path) AS paths, MAX(step) AS steps FROM mc_paths(100, 1, 0.05, 0.2);
-- | n     | paths | steps |
-- | 25300 | 100   | 252   |
SELECT time, COUNT(DISTINCT path) AS paths, AVG(LN(price / 100)) AS mean, VAR_POP(LN(price)) AS variance
  FROM mc_paths(100, 2, 0.05, 0.2, steps => 2, paths => 100001) WHERE step > 0 GROUP BY time ORDER BY time;
-- | time | paths  | mean  | variance |
-- | 1    | 100001 | ~0.03 | ~0.040   |
-- | 2    | 100001 | ~0.06 | ~0.080   |

-- They are the paths that method 'plain' prices.
SELECT ABS(AVG(GREATEST(mean - 100, 0)) * EXP(-0.05) - (SELECT price FROM mc_option_price(100, 100, 1, 0.05, 0.2,
    style => 'asian', method => 'plain', steps => 37, paths => 6001, seed => -7))) < 1e-5 AS same
  FROM (SELECT AVG(price) AS mean FROM mc_paths(100, 1, 0.05, 0.2, 37, 6001, seed => -7) WHERE step > 0 GROUP BY path) AS means;
-- | same |
-- | 1    |
SELECT COUNT(*) AS same FROM mc_paths(100, 1, 0.05, 0.2, 3, 5) AS a JOIN mc_paths(100, 1, 0.05, 0.2, 3, 500) AS b USING (path, step, price);
-- | same |
-- | 20   |
SELECT path, step FROM mc_paths(100, 1, 0.05, 0.2, paths => 1000000000) LIMIT 2;
-- | path | step |
-- | 1    | 0    |
-- | 1    | 1    |

SELECT * FROM mc_paths(100, 1, 0.05, 0.2, steps => 0);
-- error: 1210 steps must be
SELECT * FROM mc_paths(100, 1, 0.05, 20);
-- error: 1210 volatility * sqrt(maturity) must be from 0 to 5
SELECT * FROM mc_paths(100, 1, 0.05, 0.2, paths => 1e11);
-- error: 1210 paths * (steps + 1) must be at most 1000000000000 rows
SELECT * FROM mc_paths(NULL, 1, 0.05, 0.2);
-- error: 1210 spot must be
