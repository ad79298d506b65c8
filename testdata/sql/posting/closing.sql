-- answers: worked out from the rows
CREATE TABLE gl (id INT PRIMARY KEY, entity CHAR(2), entry INT, day DATE, account VARCHAR(9), debit DECIMAL(9,2), credit DECIMAL(9,2));
CREATE MAPPING gl FROM gl TO 'SAP-GL-LINE' (ENTITY = entity, JOURNAL = 'OD', ENTRY_ID = entry, POST_DATE = day, ACCOUNT = account, DEBIT = debit, CREDIT = credit);
INSERT INTO gl VALUES (1, 'fr', 1, '2023-03-01', '1000', 100, NULL), (2, 'fr', 1, '2023-03-01', '4000', NULL, 100),
  (3, 'fr', 2, '2023-12-31', '6000', 30, NULL), (4, 'fr', 2, '2023-12-31', '1000', NULL, 30),
  (5, 'uk', 1, '2023-06-01', '6000', 5, NULL), (6, 'uk', 1, '2023-06-01', '1000', NULL, 5),
  (7, 'fr', 3, '2024-01-01', '1000', 8, NULL), (8, 'fr', 3, '2024-01-01', '4000', NULL, 8);
CLOSE PERIOD 2023;
-- error: 1210 are unclassified
CREATE TABLE chart (account VARCHAR(9) PRIMARY KEY, category VARCHAR(9), item VARCHAR(30));
CREATE MAPPING chart FROM chart TO 'SAP-GL-ACCOUNT' (ACCOUNT = account, CATEGORY = category, LINE_ITEM = item);
INSERT INTO chart VALUES ('1000', 'asset', 'cash'), ('1100', 'asset', NULL), ('2200', 'liability', NULL), ('3300', 'equity', 'retained_earnings'),
  ('4', 'revenue', NULL), ('6', 'expense', NULL);
CREATE VIEW closing AS SELECT entity, post_date, account, debit - credit AS amount FROM hfo.gl_line WHERE journal = 'CLOSE';
CREATE VIEW closed AS SELECT COUNT(*) AS n, SUM(debit) AS debit, SUM(credit) AS credit FROM hfo.gl_line WHERE post_date <= '2023-12-31';
CLOSE PERIOD 2023 INTO '1000';
-- error: 1210 '1000' is asset
CLOSE PERIOD 2023 INTO '4999';
-- error: 1210 '4999' is revenue
CLOSE PERIOD 'last year';
-- error: 1210 named by its last day
CLOSE PERIOD '2023-12-31';
SELECT * FROM closing;
-- | entity | post_date  | account | amount   |
-- | fr     | 2023-12-31 | 4000    | 100.0000 |
-- | fr     | 2023-12-31 | 6000    | -30.0000 |
-- | fr     | 2023-12-31 | 3300    | -70.0000 |
-- | uk     | 2023-12-31 | 6000    | -5.0000  |
-- | uk     | 2023-12-31 | 3300    | 5.0000   |
SELECT amount FROM income_statement(fiscal_year => 2023) WHERE line_item = 'profit';
-- | amount  |
-- | 65.0000 |
SELECT amount FROM balance_sheet(as_of => '2023-12-31') WHERE line_item = 'retained_earnings';
-- | amount  |
-- | 65.0000 |
CLOSE PERIOD '2023-06';
-- error: 1210 closed already

-- No write reaches it: a new line, an edit, a delete, a move out, a move in, a new mapping, or an emptied source.
-- @restart
INSERT INTO gl VALUES (9, 'de', 4, '2023-12-31', '6000', 1, NULL), (10, 'de', 4, '2023-12-31', '1000', NULL, 1);
UPDATE gl SET debit = 999 WHERE id = 1;
DELETE FROM gl WHERE id = 3;
UPDATE gl SET day = '2024-06-01' WHERE entity = 'uk';
UPDATE gl SET day = '2023-01-01' WHERE entry = 3;
SELECT reason, COUNT(*) FROM bourse.rejects GROUP BY reason;
-- | reason                                  | COUNT(*) |
-- | The period through 2023-12-31 is closed | 8        |
CREATE MAPPING again FROM gl WHERE entity = 'fr' TO 'AX-GL-LINE' (POST_DATE = day, ACCOUNT = account, DEBIT = debit);
DROP MAPPING again;
DROP MAPPING gl;
-- error: 3730 is closed
REFRESH MAPPING gl;
SELECT * FROM closed;
-- | n  | debit    | credit   |
-- | 11 | 240.0000 | 240.0000 |
SELECT COUNT(*) FROM hfo.gl_line WHERE post_date > '2023-12-31';
-- | COUNT(*) |
-- | 2        |

-- Reopening takes the closing entries away, and lets in what was refused.
UPDATE gl SET debit = 100 WHERE id = 1;
INSERT INTO gl VALUES (3, 'fr', 2, '2023-12-31', '6000', 30, NULL);
REOPEN PERIOD 2023;
SELECT * FROM closed;
-- | n | debit    | credit   |
-- | 8 | 139.0000 | 139.0000 |
REOPEN PERIOD 2023;
-- error: 1305 SHOW CLOSED PERIODS

-- One entity, and then the rest. Each close carries what the last one left.
CLOSE PERIOD '2023-Q1' FOR ENTITY 'FR';
INSERT INTO gl VALUES (11, 'de', 5, '2023-02-01', '6000', 2, NULL), (12, 'de', 5, '2023-02-01', '1000', NULL, 2),
  (13, 'fr', 5, '2023-02-01', '6000', 4, NULL), (14, 'fr', 5, '2023-02-01', '1000', NULL, 4);
CLOSE YEAR 2023;
SELECT entity, post_date, amount FROM closing WHERE account = '3300';
-- | entity | post_date  | amount    |
-- | fr     | 2023-03-31 | -108.0000 |
-- | fr     | 2023-12-31 | 30.0000   |
-- | de     | 2023-12-31 | 3.0000    |
SHOW CLOSED PERIODS;
-- | Through    | Entity | Closed_by | Closed_at |
-- | 2023-03-31 | FR     | root      | <any>     |
-- | 2023-12-31 | NULL   | root      | <any>     |
REOPEN PERIOD '2023-03-31' FOR ENTITY 'fr';
-- error: 3730 Reopen that first

-- Rules are held too, and an entry is held whole: its new tax line is in an open period, and still stays out.
CREATE TABLE inv (id INT PRIMARY KEY, day DATE, gross INT, tax INT);
CREATE MAPPING inv FROM inv TO 'SAP-AR-INV' (INVOICE_ID = id, INV_DATE = day, AMOUNT = gross, TAX_AMOUNT = tax);
CREATE POSTING RULE sales ON 'AR-INV' DEBIT '1100' CREDIT '4000' TAX '2200';
INSERT INTO inv VALUES (1, '2023-05-05', 10, 0), (2, '2024-01-05', 20, 0), (3, '2024-02-05', 36, 6);
CLOSE PERIOD '2024-01';
UPDATE inv SET day = '2024-02-01', tax = 5 WHERE id = 2;
UPDATE inv SET day = '2024-01-01', tax = 0 WHERE id = 3;
SELECT document, post_date, COUNT(*), SUM(debit - credit) AS excess FROM hfo.gl_line WHERE journal = 'AR-INV' GROUP BY 1, 2;
-- | document | post_date  | COUNT(*) | excess |
-- | 2        | 2024-01-05 | 2        | 0.0000 |
-- | 3        | 2024-02-05 | 3        | 0.0000 |
SELECT document, difference FROM reconcile();
-- | document | difference |
-- | 1        | 10.0000    |
DROP POSTING RULE sales;
-- error: 3730 is closed
TRUNCATE gl;
SELECT * FROM closed;
-- | n  | debit    | credit   |
-- | 16 | 282.0000 | 282.0000 |

-- A transaction that began before a close cannot post into it.
-- @connection early
BEGIN;
SELECT COUNT(*) FROM inv;
-- | COUNT(*) |
-- | 3        |
-- @connection main
CLOSE PERIOD '2024-02';
-- @connection early
INSERT INTO inv VALUES (4, '2024-02-10', 1, 0);
COMMIT;
SELECT COUNT(*) FROM hfo.gl_line WHERE document = '4';
-- | COUNT(*) |
-- | 0        |
