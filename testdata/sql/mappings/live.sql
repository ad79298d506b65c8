-- answers: worked out from the rows above
SELECT COUNT(*) FROM hfo.ar_inv;
-- | COUNT(*) |
-- | 0        |
CREATE TABLE factures (piece VARCHAR(10), tiers INT, nom VARCHAR(40), date_piece DATE, montant DECIMAL(12,2), devise CHAR(3));
INSERT INTO factures VALUES ('F1', 7, 'Atlas', '2018-12-14', 100, 'EUR'), ('F2', 8, 'Rif', '2018-12-15', 20.5, 'EUR');
SET use_rollups = OFF;
CREATE CUBE receivables FROM hfo.ar_inv DIMENSIONS (cust_name) MEASURES (SUM(amount) AS total);
CREATE MAPPING sage_invoices FROM factures TO 'SAGE-AR-INV' KEY (piece)
  (INVOICE_ID = piece, CUST_ID = tiers, CUST_NAME = nom, INV_DATE = date_piece, AMOUNT = montant, CURRENCY = devise);
SELECT invoice_id, cust_id, inv_date, due_date, amount, source_system, row_id, mapping FROM hfo.ar_inv;
-- | invoice_id | cust_id | inv_date   | due_date | amount   | source_system | row_id | mapping                   |
-- | F1         | 7       | 2018-12-14 | NULL     | 100.0000 | SAGE          | 1      | script_live.sage_invoices |
-- | F2         | 8       | 2018-12-15 | NULL     | 20.5000  | SAGE          | 2      | script_live.sage_invoices |

-- A join, under the primary key of the table that settles the others, and a system that nobody has declared.
CREATE TABLE rates (ccy CHAR(3) PRIMARY KEY, rate DECIMAL(8,4));
CREATE TABLE bills (id INT PRIMARY KEY, who VARCHAR(9), total VARCHAR(12), ccy CHAR(3), void BOOL);
INSERT INTO rates VALUES ('USD', 9.62), ('EUR', 11);
INSERT INTO bills VALUES (1, 'Atlas', '4320,00', 'USD', 0), (2, 'Rif', '5', 'USD', 1);
CREATE MAPPING other FROM rates r JOIN bills b USING (ccy) WHERE NOT void TO 'newerp-ar-inv'
  (invoice_id = id, cust_name = who, amount = CAST(REPLACE(total, ',', '.') AS DECIMAL(12,2)) * r.rate, currency = 'MAD');
SELECT * FROM receivables;
-- | cust_name | total      |
-- | Atlas     | 41658.4000 |
-- | Rif       | 20.5000    |
UPDATE bills SET ccy = 'EUR', void = 0;
UPDATE rates SET rate = 10 WHERE ccy = 'EUR';
SELECT invoice_id, amount, source_system, row_id FROM hfo.ar_inv WHERE currency = 'MAD';
-- | invoice_id | amount     | source_system | row_id |
-- | 1          | 43200.0000 | NEWERP        | 3      |
-- | 2          | 50.0000    | NEWERP        | 4      |

-- The dataset follows inside the transaction, and back.
BEGIN;
DELETE FROM bills;
SELECT COUNT(*) FROM hfo.ar_inv;
-- | COUNT(*) |
-- | 2        |
ROLLBACK;

-- A key keeps its number, whatever happens to its row.
DELETE FROM factures WHERE piece = 'F1';
-- @restart
TRUNCATE factures;
SELECT COUNT(*) FROM hfo.ar_inv WHERE source_system = 'SAGE';
-- | COUNT(*) |
-- | 0        |
INSERT INTO factures (piece, nom, montant) VALUES ('F3', 'Rif', 3), ('f2', 'Rif', 2), ('F1', 'Atlas', 1);
REFRESH MAPPING sage_invoices;
ALTER TABLE factures ADD COLUMN note TEXT;
CREATE OR REPLACE MAPPING sage_invoices FROM factures TO 'SAGE-AR-INV' KEY (piece) (INVOICE_ID = piece, CUST_NAME = nom, AMOUNT = -montant);
SELECT invoice_id, amount, row_id FROM hfo.ar_inv WHERE source_system = 'SAGE';
-- | invoice_id | amount  | row_id |
-- | F1         | -1.0000 | 1      |
-- | f2         | -2.0000 | 2      |
-- | F3         | -3.0000 | 5      |
SHOW MAPPINGS;
-- | Name          | Target        | Definer |
-- | other         | NEWERP-AR-INV | <any>   |
-- | sage_invoices | SAGE-AR-INV   | <any>   |
SHOW CREATE MAPPING sage_invoices;
-- | Mapping       | Create Mapping |
-- | sage_invoices | CREATE MAPPING `sage_invoices` FROM factures TO 'SAGE-AR-INV' KEY (piece) (INVOICE_ID = piece, CUST_NAME = nom, AMOUNT = -montant) |

-- Nothing else writes a dataset, or breaks a mapping.
DELETE FROM hfo.ar_inv;
-- error: 1288 mappings write it
TRUNCATE hfo.ar_inv;
-- error: 1044
DROP DATABASE hfo;
-- error: 1044
DROP TABLE factures;
-- error: 3730 the mapping 'script_live.sage_invoices'
ALTER TABLE factures DROP COLUMN montant;
-- error: 3730 the mapping 'script_live.sage_invoices'
CREATE MAPPING other FROM bills TO 'X-AR-INV' (INVOICE_ID = id);
-- error: 1050
CREATE MAPPING IF NOT EXISTS other FROM bills TO 'X-AR-INV' (INVOICE_ID = id);
CREATE MAPPING bad FROM bills TO 'X-AR-INV' (TOTAL = id);
-- error: 1054 It has INVOICE_ID
CREATE MAPPING bad FROM factures TO 'X-AR-INV' (AMOUNT = date_piece);
-- error: 1210 AMOUNT is
CREATE MAPPING bad FROM receivables TO 'X-AR-INV' (AMOUNT = total);
-- error: 1210 would feed itself
CREATE MAPPING bad FROM bills TO 'X-AR-INV';
-- error: 1235 write CREATE MAPPING name FROM

-- One dataset may feed another. Without any key, equal rows are all kept.
CREATE MAPPING lines_ FROM hfo.ar_inv TO 'DW-GL-LINE' (ACCOUNT = 411, PARTY_NAME = cust_name);
DELETE FROM factures WHERE piece = 'F3';
SELECT party_name, COUNT(*) FROM hfo.gl_line GROUP BY 1;
-- | party_name | COUNT(*) |
-- | Atlas      | 2        |
-- | Rif        | 2        |
DROP MAPPING other;
DROP MAPPING other;
-- error: 1305
DROP MAPPING IF EXISTS other;
SELECT * FROM receivables;
-- | cust_name | total   |
-- | Atlas     | -1.0000 |
-- | Rif       | -2.0000 |
SELECT name, action FROM bourse.schema_changes WHERE kind = 'mapping' ORDER BY changed_at;
-- | name          | action |
-- | sage_invoices | create |
-- | other         | create |
-- | sage_invoices | alter  |
-- | lines_        | create |
-- | other         | drop   |
DROP DATABASE script_live;
SELECT (SELECT COUNT(*) FROM hfo.ar_inv) + (SELECT COUNT(*) FROM hfo.gl_line) AS remaining;
-- | remaining |
-- | 0         |
