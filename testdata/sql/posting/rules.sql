-- answers: worked out from the rows
CREATE TABLE inv (id VARCHAR(9) PRIMARY KEY, cust VARCHAR(9), day DATE, gross DECIMAL(9,2), tax DECIMAL(9,2), product VARCHAR(9));
CREATE TABLE pay (id VARCHAR(9) PRIMARY KEY, inv VARCHAR(9), day DATE, amount DECIMAL(9,2));
CREATE MAPPING inv FROM inv TO 'SAGE-AR-INV'
  (INVOICE_ID = id, CUST_ID = cust, INV_DATE = day, AMOUNT = gross, TAX_AMOUNT = tax, PRODUCT_ID = product, CURRENCY = 'EUR');
CREATE MAPPING pay FROM pay TO 'SAGE-AR-PAY' (PAYMENT_ID = id, INVOICE_ID = inv, PAY_DATE = day, AMOUNT = amount, CURRENCY = 'EUR');
CREATE VIEW posted AS SELECT document, account, debit, credit FROM hfo.gl_line;
INSERT INTO inv VALUES ('i1', 'a', '2024-01-10', 120, 20, 'goods'), ('i2', 'b', '2024-01-20', 50, NULL, 'advice');

-- What no rule fits is reported, and comes in with its rule.
CREATE POSTING RULE goods ON 'AR-INV' WHERE product_id = 'goods' DEBIT '411' CREDIT '707' TAX '4457';
SELECT * FROM posted;
-- | document | account | debit    | credit   |
-- | i1       | 411     | 120.0000 | 0.0000   |
-- | i1       | 707     | 0.0000   | 100.0000 |
-- | i1       | 4457    | 0.0000   | 20.0000  |
SELECT reason FROM bourse.rejects;
-- | reason                                                        |
-- | The invoice i2 of SAGE is not posted: no posting rule fits it |
SELECT document, subledger, control, difference, status FROM reconcile('AR');
-- | document | subledger | control | difference | status        |
-- | i2       | 50.0000   | 0.0000  | 50.0000    | not in ledger |
CREATE POSTING RULE sales FOR hfo.ar_inv (DEBIT = 411, CREDIT = 706);
CREATE POSTING RULE big ON 'ar-inv' CREDIT CONCAT('708', cust_id) JOURNAL 'VT' WHERE amount >= 100;
CREATE POSTING RULE receipts ON 'AR-PAY';

-- The first rule that fits wins, the default comes last, and a credit note changes sides.
INSERT INTO inv VALUES ('i3', 'c', '2024-02-01', 200, 0, NULL), ('n1', 'a', '2024-02-02', -12, -2, 'goods');
INSERT INTO pay VALUES ('p1', 'i1', '2024-02-03', 100);
UPDATE inv SET gross = 60 WHERE id = 'i2';
SELECT * FROM posted;
-- | document | account | debit    | credit   |
-- | i1       | 411     | 120.0000 | 0.0000   |
-- | i1       | 707     | 0.0000   | 100.0000 |
-- | i1       | 4457    | 0.0000   | 20.0000  |
-- | i2       | 411     | 60.0000  | 0.0000   |
-- | i2       | 706     | 0.0000   | 60.0000  |
-- | i3       | 411     | 200.0000 | 0.0000   |
-- | i3       | 708c    | 0.0000   | 200.0000 |
-- | n1       | 411     | 0.0000   | 12.0000  |
-- | n1       | 707     | 10.0000  | 0.0000   |
-- | n1       | 4457    | 2.0000   | 0.0000   |
-- | i1       | 411     | 0.0000   | 100.0000 |
-- | i1       | 512     | 100.0000 | 0.0000   |
SELECT subledger, control, status FROM reconcile(by => 'total');
-- | subledger | control  | status |
-- | 268.0000  | 268.0000 | match  |
SELECT SUM(open_amount) FROM receivables_ageing('2024-12-31');
-- | SUM(open_amount) |
-- | 268.0000         |
BEGIN;
DELETE FROM inv;
SELECT COUNT(*) FROM posted;
-- | COUNT(*) |
-- | 2        |
ROLLBACK;

-- A document is posted whole or not at all.
-- @restart
UPDATE inv SET tax = 10 WHERE id = 'i2';
UPDATE inv SET day = NULL WHERE id = 'n1';
UPDATE inv SET cust = NULL WHERE id = 'i3';
SELECT DISTINCT document FROM posted;
-- | document |
-- | i1       |
SELECT reason FROM bourse.rejects WHERE reason NOT LIKE '%fits it';
-- | reason                                                                                    |
-- | The invoice i2 of SAGE is not posted: it has tax, and the rule sales gives no TAX account |
-- | The invoice n1 of SAGE is not posted: it has no date                                      |
-- | The invoice i3 of SAGE is not posted: the rule big gives no CREDIT account                |
CREATE OR REPLACE POSTING RULE sales ON 'AR-INV' DEBIT '411' CREDIT '706' TAX '4457';
SELECT COUNT(*) FROM posted WHERE document = 'i2';
-- | COUNT(*) |
-- | 3        |

SHOW POSTING RULES;
-- | Name     | Dataset | Where                | Debit | Credit                 | Tax    | Journal |
-- | goods    | AR-INV  | product_id = 'goods' | '411' | '707'                  | '4457' | NULL    |
-- | sales    | AR-INV  | NULL                 | '411' | '706'                  | '4457' | NULL    |
-- | big      | AR-INV  | amount >= 100        | NULL  | CONCAT('708', cust_id) | NULL   | 'VT'    |
-- | receipts | AR-PAY  | NULL                 | NULL  | NULL                   | NULL   | NULL    |
SHOW CREATE POSTING RULE big;
-- | Posting Rule | Create Posting Rule                                                                                |
-- | big          | CREATE POSTING RULE `big` ON 'AR-INV' WHERE amount >= 100 CREDIT CONCAT('708', cust_id) JOURNAL 'VT' |
SELECT action FROM bourse.schema_changes WHERE kind = 'posting rule' AND name = 'sales';
-- | action |
-- | create |
-- | alter  |
CREATE POSTING RULE IF NOT EXISTS Sales ON 'AR-INV';
CREATE POSTING RULE Sales ON 'AR-INV';
-- error: 1050
CREATE POSTING RULE twice ON 'AR-INV' DEBIT '1' CREDIT '2';
-- error: 1210 would both take every row
CREATE POSTING RULE r ON 'SAGE-AR-INV';
-- error: 1210 add WHERE source_system
CREATE POSTING RULE r ON 'AR-INV' WHERE nothing = 1;
-- error: 1054 nothing
CREATE POSTING RULE r ON 'AP-PAY' TAX '1';
-- error: 1210 takes no TAX
CREATE POSTING RULE r ON 'AP-PAY' DR '1';
-- error: 1064 DEBIT account CREDIT account
DROP POSTING RULE sales;
-- error: 1210 'big' needs both DEBIT and CREDIT
DROP MAPPING hfo.posting_rules_ar_inv;
-- error: 1347 DROP POSTING RULE
CREATE OR REPLACE MAPPING hfo.posting_rules_ar_inv FROM inv TO 'X-GL-LINE' (DEBIT = gross);
-- error: 1347 DROP POSTING RULE
SET sql_mode = 'PIPES_AS_CONCAT';
CREATE POSTING RULE r ON 'AP-PAY' DEBIT '401' || vendor_id CREDIT '512';
-- error: 1210 default sql_mode
SET sql_mode = DEFAULT;

CREATE USER clerk;
GRANT SELECT ON hfo.ar_pay TO clerk;
-- @connection clerk clerk
SHOW POSTING RULES;
-- | Name     | Dataset | Where | Debit | Credit | Tax  | Journal |
-- | receipts | AR-PAY  | NULL  | NULL  | NULL   | NULL | NULL    |
DROP POSTING RULE receipts;
-- error: 1142
CREATE POSTING RULE r ON 'AR-PAY' WHERE amount > 1;
-- error: 1142
SELECT * FROM receivables_ageing();
-- error: 1142
CLOSE PERIOD 2024;
-- error: 1142
-- @connection main
DROP POSTING RULE big;
DROP POSTING RULE sales;
DROP POSTING RULE goods;
DROP POSTING RULE receipts;
DROP POSTING RULE IF EXISTS receipts;
SELECT COUNT(*) FROM posted;
-- | COUNT(*) |
-- | 0        |

-- Payables mirror receivables.
CREATE MAPPING bills FROM inv WHERE id = 'i1' TO 'SAP-AP-INV' (INVOICE_ID = id, VENDOR_ID = cust, INV_DATE = day, AMOUNT = gross, TAX_AMOUNT = tax);
CREATE MAPPING paid FROM pay TO 'SAP-AP-PAY' (INVOICE_ID = inv, PAY_DATE = day, AMOUNT = amount);
CREATE POSTING RULE purchases ON 'AP-INV';
CREATE POSTING RULE payments ON 'AP-PAY';
SELECT * FROM posted;
-- | document | account | debit    | credit   |
-- | i1       | 401     | 0.0000   | 120.0000 |
-- | i1       | 606     | 100.0000 | 0.0000   |
-- | i1       | 44566   | 20.0000  | 0.0000   |
-- | i1       | 401     | 100.0000 | 0.0000   |
-- | i1       | 512     | 0.0000   | 100.0000 |
SELECT document, subledger, control, status FROM reconcile('payables', matches => TRUE);
-- | document | subledger | control | status |
-- | i1       | 20.0000   | 20.0000 | match  |
