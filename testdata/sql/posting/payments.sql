-- answers: worked out from the rows below
CREATE TABLE inv (id VARCHAR(9), entity VARCHAR(9), customer VARCHAR(9), currency CHAR(3), amount INT, PRIMARY KEY (id, entity));
CREATE TABLE bank (id INT PRIMARY KEY, invoice VARCHAR(9), amount INT);
CREATE MAPPING inv FROM inv TO 'SAGE-AR-INV'
  (INVOICE_ID = id, ENTITY = entity, CUST_ID = customer, CURRENCY = currency, AMOUNT = amount, INV_DATE = DATE '2023-01-10');
CREATE MAPPING bank FROM bank TO 'SAGE-AR-PAY' (PAYMENT_ID = id, INVOICE_ID = invoice, AMOUNT = amount, PAY_DATE = DATE '2023-02-01');
CREATE POSTING RULE sales ON 'AR-INV';
CREATE POSTING RULE receipts ON 'AR-PAY';

-- A payment that names only its invoice is booked with it, whichever comes first. B fits two invoices.
INSERT INTO bank VALUES (1, 'A', 100), (2, 'B', 7);
INSERT INTO inv VALUES ('A', 'FR', 'acme', 'EUR', 120), ('B', 'FR', 'bolt', 'EUR', 30), ('B', 'US', 'cork', 'USD', 9);
SELECT entity, currency, amount FROM balance_sheet(chart => 'pcg', by_entity => TRUE) WHERE line_item = 'trade_receivables';
-- | entity | currency | amount  |
-- | NULL   | NULL     | -7.0000 |
-- | FR     | EUR      | 50.0000 |
-- | US     | USD      | 9.0000  |
SELECT entity, currency, open_amount FROM receivables_ageing('2023-12-31', by => 'total');
-- | entity | currency | open_amount |
-- | NULL   | NULL     | -7.0000     |
-- | FR     | EUR      | 50.0000     |
-- | US     | USD      | 9.0000      |
SELECT party_id, subledger, control FROM reconcile(by => 'party', matches => TRUE);
-- | party_id | subledger | control |
-- | NULL     | -7.0000   | -7.0000 |
-- | acme     | 20.0000   | 20.0000 |
-- | bolt     | 30.0000   | 30.0000 |
-- | cork     | 9.0000    | 9.0000  |

-- @restart
DELETE FROM inv WHERE entity = 'US';
SELECT entity, currency, party_id, debit FROM hfo.gl_line WHERE account = '512';
-- | entity | currency | party_id | debit    |
-- | FR     | EUR      | acme     | 100.0000 |
-- | FR     | EUR      | bolt     | 7.0000   |
