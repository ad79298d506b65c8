-- answers: worked out from the rows above
CREATE TABLE prices (vendor VARCHAR(8), ticker VARCHAR(8), day DATE, close DECIMAL(12,5), PRIMARY KEY (vendor, ticker, day));
CREATE CROSSCHECK closes ON prices KEY (ticker, day) SOURCE vendor VALUE close WITH (sources='a,b,c', tolerance=0.0001, wait='1h');
CREATE CROSSCHECK hasty ON prices KEY (ticker, day) SOURCE vendor VALUE close WITH (sources='a, b, c', tolerance='1%', wait='200ms');
INSERT INTO prices VALUES ('a', 'IBM', '2024-01-02', 10), ('B', 'ibm', '2024-01-02', 10.0001), ('z', 'IBM', '2024-01-02', 99);
SELECT COUNT(*) FROM closes;
-- | COUNT(*) |
-- | 0        |
-- @restart
-- @retry
SELECT status, differs, late, reported FROM hasty;
-- | status | differs | late | reported              |
-- | late   | NULL    | c    | a=10.00000,b=10.00010 |
INSERT INTO prices VALUES ('c', 'IBM', '2024-01-02', 10.00005),
  ('a', 'SAP', '2024-01-02', 20), ('b', 'SAP', '2024-01-02', 20.00011), ('c', 'SAP', '2024-01-02', 20),
  ('a', 'BP', '2024-01-02', 1), ('b', 'BP', '2024-01-02', 2), ('c', 'BP', '2024-01-02', 3),
  ('a', 'GE', '2024-01-02', 5), ('b', 'GE', '2024-01-02', 6), ('c', 'GE', '2024-01-02', NULL);
SELECT ticker, status, differs, late, low, high FROM closes;
-- | ticker | status   | differs | late | low      | high     |
-- | IBM    | match    | NULL    | NULL | 10.00000 | 10.00010 |
-- | SAP    | mismatch | b       | NULL | 20.00000 | 20.00011 |
-- | BP     | mismatch | a,b,c   | NULL | 1.00000  | 3.00000  |
-- @retry
SELECT ticker, status, differs, late FROM hasty;
-- | ticker | status   | differs | late |
-- | IBM    | match    | NULL    | NULL |
-- | SAP    | match    | NULL    | NULL |
-- | BP     | mismatch | a,b,c   | NULL |
-- | GE     | late     | a,b     | c    |
UPDATE prices SET close = 20 WHERE ticker = 'SAP';
DELETE FROM prices WHERE ticker = 'BP' OR ticker = 'IBM' AND vendor = 'a';
SELECT ticker, status, late FROM closes;
-- | ticker | status | late |
-- | IBM    | late   | a    |
-- | SAP    | match  | NULL |

-- Vendors' own ids, and a mapping that is completed afterwards.
CREATE TABLE quotes (vendor VARCHAR(8), code VARCHAR(12), px DOUBLE);
CREATE TABLE codes (vendor VARCHAR(8), code VARCHAR(12), isin VARCHAR(12));
CREATE CROSSCHECK aligned ON quotes JOIN codes USING (vendor, code) WHERE px > 0 KEY (isin AS security) SOURCE vendor VALUE px
  WITH (sources='x,y', tolerance=0.1);
CREATE ALERT breaks AS SELECT security, differs FROM aligned WHERE status <> 'match';
INSERT INTO codes VALUES ('x', 'IBM.N', 'US459');
INSERT INTO quotes VALUES ('x', 'IBM.N', 1.0), ('y', 'IBM US', 1.1);
INSERT INTO codes VALUES ('y', 'IBM US', 'US459');
SELECT security, status FROM aligned;
-- | security | status |
-- | US459    | match  |
INSERT INTO quotes VALUES ('y', 'IBM US', 7);
SELECT security, differs FROM breaks;
-- | security | differs |
-- | US459    | y       |

SHOW CREATE CROSSCHECK closes;
-- | Crosscheck | Create Crosscheck |
-- | closes | CREATE CROSSCHECK `closes` ON prices KEY (ticker, day) SOURCE vendor VALUE close WITH (sources='a,b,c', tolerance='0.0001', wait='1h') |
CREATE CROSSCHECK bad ON prices KEY (day) SOURCE vendor VALUE close WITH (sources='a');
-- error: 1210 sources
CREATE CROSSCHECK bad ON prices KEY (day) SOURCE vendor VALUE close WITH (sources='a,b', wait='soon');
-- error: 1210 wait
CREATE CROSSCHECK bad ON prices KEY (day) SOURCE vendor VALUE ticker WITH (sources='a,b');
-- error: 1210 number
ALTER TABLE prices DROP COLUMN close;
-- error: 3730 crosscheck 'script_crosschecks.closes'
TRUNCATE prices;
SELECT COUNT(*) FROM closes;
-- | COUNT(*) |
-- | 0        |
DROP CROSSCHECK closes, hasty;
DROP TABLE prices;
