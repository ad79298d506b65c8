-- answers: the worked examples in Excel's manual, and closed forms
SELECT npv(0.1, -10000, 3000, 4200, 6800) AS a, NPV(0.1, '[-10000, 3000, 4200, 6800]') AS b, npv(0.1, 110) AS c, npv(0.1, 110, 121) AS d;
-- | a        | b        | c            | d            |
-- | ~1188.44 | ~1188.44 | ~100.0000000 | ~200.0000000 |
SELECT irr(-70000, 12000, 15000, 18000, 21000, 26000) AS a, irr('-70000,12000,15000,18000,21000') AS b, irr(-100, 100) AS c, irr('-100', '110') AS d;
-- | a       | b        | c | d            |
-- | ~0.0866 | ~-0.0212 | 0 | ~0.100000000 |
SELECT xirr(JSON_ARRAY(-100, 110), '["2021-01-01", "2022-01-01"]') AS a, xnpv(0.1, '-100, 121', '2021-01-01, 2022-01-01') AS b;
-- | a            | b           |
-- | ~0.100000000 | ~10.0000000 |
CREATE TABLE flows (deal INT, n INT, day DATE, amount DECIMAL(12,2));
INSERT INTO flows VALUES (1, 3, '2009-02-15', 3250), (1, 0, '2008-01-01', -10000), (1, 1, '2008-03-01', 2750), (1, 2, '2008-10-30', 4250),
  (1, 4, '2009-04-01', 2750), (2, 0, '2021-01-01', -100), (2, 2, '2023-01-01', 121), (2, 3, NULL, NULL);
SELECT deal, xnpv(0.09, amount, day) AS worth, xirr(amount, day) AS yield FROM flows GROUP BY deal;
-- | deal | worth    | yield       |
-- | 1    | ~2086.65 | ~0.37336253 |
-- | 2    | ~1.8433  | ~0.10000000 |
SELECT npv(0.05, amount, n) AS a, irr(amount, n) AS b, npv(0.1, amount ORDER BY day) AS c, irr(amount ORDER BY n) AS d,
  irr(amount, period => n / 2) AS e, xirr(dates => day, amounts => amount, guess => 0.5) AS f FROM flows WHERE deal = 2;
-- | a        | b           | c        | d           | e           | f           |
-- | ~9.75057 | ~0.10000000 | ~9.09091 | ~0.21000000 | ~0.21000000 | ~0.10000000 |
SELECT n, npv(0.1, amount, n) OVER (ORDER BY n) + 1 AS running FROM flows WHERE deal = 2 ORDER BY n;
-- | n | running    |
-- | 0 | -99        |
-- | 2 | ~1.0000000 |
-- | 3 | ~1.0000000 |
SELECT xirr(amount, day) AS a, npv(0.1, amount, n) AS b FROM flows WHERE deal = 3;
-- | a    | b    |
-- | NULL | NULL |
SELECT irr(100, 200) AS a, npv(NULL, 1, 2) AS b, irr('[-100, 230, -132]') AS c, irr('[-100, 230, -132]', 0.3) AS d, irr(-1, 1e6) AS e, irr(-1e6, 1) AS f;
-- | a    | b    | c           | d           | e          | f             |
-- | NULL | NULL | ~0.10000000 | ~0.20000000 | ~999999.00 | ~-0.999999000 |
SELECT npv(0.1, 121, n) AS a, npv(0.1, amount, period => 1) AS b FROM flows WHERE deal = 2 AND n < 3;
-- | a          | b         |
-- | ~221.00000 | ~19.09091 |
-- A rate that only touches 0, two that lie close, and one too near -1 to tell from it.
SELECT irr(-100, 220, -121) AS a, irr(-1, 2.2001, -1.21011) AS b, irr('[-1, 2.2001, -1.21011]', 0.2) AS c, irr(-0.3, 0.1, 0.2) AS d,
  irr(-100, 220, -121.001) AS e, xirr('[-100, 80]', '2020-01-01, 2020-01-03') AS f;
-- | a           | b           | c           | d | e    | f  |
-- | ~0.10000000 | ~0.10000000 | ~0.10010000 | 0 | NULL | -1 |
-- A last small payment adds a rate near -1, which is not the one meant: 1 + rate is (3 ± sqrt(8.96)) / 2.
SELECT irr(-100, 300, -1) AS a, irr('[-100, 300, -1]', -0.99) AS b, irr(-100, 110, guess => 0.2) AS c;
-- | a          | b           | c           |
-- | ~1.9966630 | ~-0.9966630 | ~0.10000000 |
CREATE TABLE wide (a INT, b INT, cf1 INT, cf2 INT);
INSERT INTO wide VALUES (-100, 121, -100, 121);
SELECT npv(0.1, cf1, cf2) AS a, irr(cf1, cf2) AS b, irr(-100, b) AS c, npv(0.1, JSON_ARRAY(a, b)) AS d, irr(a, 0, b) AS e FROM wide;
-- | a        | b           | c           | d        | e           |
-- | ~9.09091 | ~0.21000000 | ~0.21000000 | ~9.09091 | ~0.10000000 |
SELECT irr(amount, n, deal / 10) AS a, irr(amount, n, guess => deal / 10) AS b FROM flows WHERE deal = 2;
-- | a           | b           |
-- | ~0.10000000 | ~0.10000000 |
SELECT npv(0.1, a, b) FROM wide;
-- error: 1210 its period or a second amount
SELECT npv(0.1, a, 500) FROM wide;
-- error: 1210 its period or a second amount
SELECT irr(a, b, 500) FROM wide;
-- error: 1210 its period or a second amount
SELECT npv(0.1, n, deal) FROM flows;
-- error: 1210 its period or a second amount
SELECT irr(amount) OVER (ORDER BY n) FROM flows;
-- error: 1210 with OVER
CREATE MATERIALIZED VIEW yields AS SELECT deal, xirr(amount, day) AS yield FROM flows GROUP BY deal;
UPDATE flows SET amount = 144 WHERE deal = 2 AND n = 2;
SELECT yield FROM yields WHERE deal = 2;
-- | yield       |
-- | ~0.20000000 |
SELECT npv(0.1, amount) FROM flows;
-- error: 1210 npv(rate, amount, period)
SELECT npv(0.1, amount, n / 2) FROM flows;
-- error: 1210 period must be an integer
SELECT npv(0.1, amount, YEAR(day)) FROM flows;
-- error: 1210 subtract the first year
SELECT irr(amount, day) FROM flows;
-- error: 1210 xirr()
SELECT irr(amount ORDER BY deal) FROM flows;
-- error: 1210 tie
SELECT xirr(day, amount) FROM flows;
-- error: 1210 date must be a date
SELECT xirr(amount, NULLIF(day, '2008-03-01')) FROM flows;
-- error: 1210 2750 has NULL
SELECT xirr(amount, DATE_FORMAT(day, '%d/%m/%y')) FROM flows;
-- error: 1292 start with the year
SELECT npv(-1, 1, 2);
-- error: 1210 rate must be a number above -1
SELECT xirr('[-1, 2]', '["2020-01-01"]');
-- error: 1210 2 amounts and 1 dates
SELECT irr('[-1, null]');
-- error: 1210 cannot hold 'null'
SELECT irr();
-- error: 1210 write irr(
SELECT xirr(amount, when_paid => day) FROM flows;
-- error: 1210 unknown
SELECT * FROM xirr(TABLE flows);
-- error: 1305 returns a value
