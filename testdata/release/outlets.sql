-- answers: worked out from the rows above
CREATE TABLE quotes (vendor VARCHAR(8), ticker VARCHAR(8), close DECIMAL(10,2), PRIMARY KEY (vendor, ticker));
CREATE ALERT spikes AS SELECT ticker, close FROM quotes WHERE close > 99;
CREATE CROSSCHECK closes ON quotes KEY (ticker) SOURCE vendor VALUE close WITH (sources = 'a,b', wait = '36500d');
CREATE TABLE journal (close DECIMAL(10,2), _op VARCHAR(6));
CREATE SINK publish FROM quotes INTO TABLE journal;
INSERT INTO quotes VALUES ('a', 'ACME', 100);
-- @retry
SELECT close FROM journal;
-- | close  |
-- | 100.00 |
ALTER SINK publish PAUSE;
INSERT INTO quotes VALUES ('a', 'BOLT', 5);

-- @restart
ALTER SINK publish RESUME;
INSERT INTO quotes VALUES ('b', 'ACME', 101);
-- @retry
SELECT * FROM journal;
-- | close  | _op    |
-- | 100.00 | insert |
-- | 5.00   | insert |
-- | 101.00 | insert |
SELECT ticker, close FROM spikes;
-- | ticker | close  |
-- | ACME   | 100.00 |
-- | ACME   | 101.00 |
SELECT ticker, status, reported FROM closes;
-- | ticker | status   | reported          |
-- | ACME   | mismatch | a=100.00,b=101.00 |
