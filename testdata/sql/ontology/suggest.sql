-- answers: worked out from the rows below
CREATE TABLE `open items` (`Invoice #` VARCHAR(9), customer VARCHAR(9), `date` VARCHAR(10), amount_usd DECIMAL(8,2), `a``b` INT);
INSERT INTO `open items` VALUES ('1', 'C01', '01/14/2024', 10, 1), ('1', 'C02', '02/01/2024', 20, 2);
-- The invoice number repeats, so it is no key.
SELECT DISTINCT statement FROM hfo_suggest('open items', system => 'qb');
-- | statement |
-- | CREATE MAPPING `open items_ar_inv` FROM `open items` TO 'QB-AR-INV' (INVOICE_ID = `Invoice #`, CUST_ID = customer, INV_DATE = STR_TO_DATE(date, '%m/%d/%Y'), AMOUNT = amount_usd, CURRENCY = 'USD') |
SET @proposed = (SELECT statement FROM hfo_suggest(TABLE `open items`) LIMIT 1);
PREPARE proposed FROM @proposed;
EXECUTE proposed;
SELECT source_system, cust_id, inv_date, amount, currency FROM hfo.ar_inv;
-- | source_system | cust_id | inv_date   | amount  | currency |
-- | OPEN_ITEMS    | C01     | 2024-01-14 | 10.0000 | USD      |
-- | OPEN_ITEMS    | C02     | 2024-02-01 | 20.0000 | USD      |

-- With no rows, names and types decide.
CREATE TABLE bsik (LIFNR CHAR(10), BELNR CHAR(10) PRIMARY KEY, SHKZG CHAR(1), WRBTR DECIMAL(13,2), WAERS CHAR(3));
SELECT hfo_key, expression FROM hfo_suggest(TABLE bsik) WHERE hfo_key IS NOT NULL;
-- | hfo_key               | expression |
-- | SAP-AP-INV-VENDOR_ID  | LIFNR |
-- | SAP-AP-INV-INVOICE_ID | BELNR |
-- | SAP-AP-INV-AMOUNT     | IF(SHKZG IN ('H', 'C', 'CR', 'credit'), WRBTR, -WRBTR) |
-- | SAP-AP-INV-CURRENCY   | WAERS |

CREATE TABLE doubtful (invoice_no INT, customer VARCHAR(20), amount INT, total INT, due_date VARCHAR(9), currency VARCHAR(9), invoice_date VARCHAR(10));
INSERT INTO doubtful VALUES (1, 'Acme Ltd', 5, 7, 'net 30', 'euros', '01/02/2024');
SELECT hfo_column, reason FROM hfo_suggest(TABLE doubtful, dataset => 'ar_inv');
-- | hfo_column | reason |
-- | INVOICE_ID | 'invoice no' is a synonym (en) |
-- | CUST_NAME  | 'customer' is a synonym (en) |
-- | NULL       | it is like AMOUNT, but so is total |
-- | NULL       | it is like AMOUNT, but so is amount |
-- | NULL       | it is named like DUE_DATE, but its values are not dates |
-- | NULL       | it is named like CURRENCY, but its values are not ISO currency codes |
-- | INV_DATE   | 'invoice date' is a synonym (en); its values do not show whether the day or the month is first, so say which with STR_TO_DATE |

-- @write bare.csv
-- > INV-1,2024-01-15,10.50,EUR,7
-- > INV-2,2024-01-16,20.25,USD,9
SELECT DISTINCT statement FROM hfo_suggest(TABLE read_file('bare.csv', header => FALSE));
-- | statement |
-- | CREATE TABLE bare AS SELECT * FROM read_file('bare.csv', header => '0'); CREATE MAPPING bare_ar_inv FROM bare TO 'BARE-AR-INV' KEY (column_1) (INVOICE_ID = column_1, INV_DATE = column_2, AMOUNT = column_3, CURRENCY = column_4) |
SELECT DISTINCT hfo_key, statement FROM hfo_suggest(TABLE (SELECT 'x' AS name, CURDATE() AS date, 1.5 AS amount));
-- | hfo_key | statement |
-- | NULL    | NULL      |

-- A user's own names overrule the shipped ones, a system's only in that system's tables.
-- @write odoo.yaml
-- > datasets:
-- >   - name: AR-INV
-- >     columns:
-- >       - {name: INVOICE_ID, fields: {ODOO: [name]}}
-- >       - {name: AMOUNT, synonyms: [Bruttobetrag]}
-- >       - {name: NET, type: money, synonyms: {en: [total]}}
CREATE ONTOLOGY odoo FROM 'odoo.yaml';
CREATE TABLE moves2 (name VARCHAR(9), Bruttobetrag INT, total INT, invoice_date DATE);
SELECT hfo_key, score FROM hfo_suggest(TABLE moves2, system => 'odoo');
-- | hfo_key                | score |
-- | ODOO-AR-INV-INVOICE_ID | 0.98  |
-- | ODOO-AR-INV-AMOUNT     | 0.98  |
-- | ODOO-AR-INV-NET        | 0.98  |
-- | ODOO-AR-INV-INV_DATE   | 0.95  |
SELECT hfo_key FROM hfo_suggest(TABLE moves2) WHERE source_column = 'name';
-- | hfo_key                 |
-- | MOVES2-AR-INV-CUST_NAME |
DROP ONTOLOGY odoo;

CREATE TABLE factures (piece INT, tiers VARCHAR(9), nom VARCHAR(30), date_piece DATE, montant DECIMAL(9,2), devise CHAR(3));
SELECT hfo_key, reason FROM hfo_suggest(TABLE factures, system => 'SAGE');
-- | hfo_key                | reason                         |
-- | SAGE-AR-INV-INVOICE_ID | 'pièce' is a synonym (fr)      |
-- | SAGE-AR-INV-CUST_ID    | 'tiers' is a synonym (fr)      |
-- | SAGE-AR-INV-CUST_NAME  | 'nom' is a synonym (fr)        |
-- | SAGE-AR-INV-INV_DATE   | 'date pièce' is a synonym (fr) |
-- | SAGE-AR-INV-AMOUNT     | 'montant' is a synonym (fr)    |
-- | SAGE-AR-INV-CURRENCY   | 'devise' is a synonym (fr)     |

CREATE TABLE signed_lines (voucher INT, account INT, amount INT);
SELECT hfo_key, reason FROM hfo_suggest(TABLE signed_lines, 'GL-LINE') WHERE source_column = 'amount';
-- | hfo_key | reason |
-- | NULL    | nothing shows its side; if debits are positive, write DEBIT = GREATEST(amount, 0), CREDIT = GREATEST(-amount, 0) |

SELECT * FROM hfo_suggest(TABLE doubtful, 'AR-NOPE');
-- error: 1210 It has AR-INV
SELECT * FROM hfo_suggest();
-- error: 1210 needs a table
CREATE USER outsider;
-- @connection outsider outsider
SELECT * FROM hfo_suggest(TABLE script_suggest.doubtful);
-- error: 1142
