-- answers: worked out from the rows above
CREATE TABLE invoices (id INT PRIMARY KEY, day DATE, gross DECIMAL(9,2));
CREATE MAPPING invoices FROM invoices TO 'SAGE-AR-INV' (INVOICE_ID = id, INV_DATE = day, AMOUNT = gross);
CREATE POSTING RULE sales ON 'AR-INV' DEBIT '411' CREDIT '706';
INSERT INTO invoices VALUES (1, '2024-01-10', 120);
CLOSE PERIOD '2024-03-31' INTO '120' WITH (chart = 'pcg');

-- @restart
INSERT INTO invoices VALUES (2, '2024-03-30', 7), (3, '2024-04-02', 50);
SELECT account, SUM(debit - credit) AS balance FROM hfo.gl_line GROUP BY account;
-- | account | balance   |
-- | 411     | 170.0000  |
-- | 706     | -50.0000  |
-- | 120     | -120.0000 |
SELECT DISTINCT reason FROM bourse.rejects WHERE reason LIKE '%closed';
-- | reason                                  |
-- | The period through 2024-03-31 is closed |
