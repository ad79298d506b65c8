-- answers: worked out from the lines of the files
-- @write drop/first.csv
-- > n,amount
-- > 1,1.50
-- > 2,unknown
-- @write rates.csv
-- > currency,rate
-- > EUR,1.10
-- > GBP,1.30
CREATE TABLE ticks (n INT, amount DECIMAL(8,2));
CREATE SOURCE drops INTO ticks FROM FILES WITH (path = 'drop/*.csv');
CREATE TABLE rates (currency CHAR(3) PRIMARY KEY, rate DECIMAL(4,2));
CREATE SOURCE mirrored INTO rates FROM FILES WITH (path = 'rates.csv', mode = 'mirror');
-- @retry
SELECT (SELECT COUNT(*) FROM ticks) AS ticks, (SELECT COUNT(*) FROM rates) AS rates, COUNT(*) AS rejects FROM bourse.rejects WHERE source = 'drops';
-- | ticks | rates | rejects |
-- | 1     | 2     | 1       |

-- @restart
-- @append drop/first.csv
-- > 3,3.50
-- @write rates.csv
-- > currency,rate
-- > EUR,1.20
-- > GBP,1.30
-- > JPY,0.01
-- @retry
SELECT * FROM ticks;
-- | n | amount |
-- | 1 | 1.50   |
-- | 3 | 3.50   |
-- @retry
SELECT * FROM rates;
-- | currency | rate |
-- | EUR      | 1.20 |
-- | GBP      | 1.30 |
-- | JPY      | 0.01 |
SELECT record FROM bourse.rejects WHERE source = 'drops';
-- | record    |
-- | 2,unknown |
