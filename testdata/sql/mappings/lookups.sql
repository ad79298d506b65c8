-- answers: worked out by hand: 4320 at 9.62 is 41558.40
CREATE TABLE cours (devise CHAR(3) PRIMARY KEY, taux DECIMAL(8,4) NOT NULL, zone INT);
CREATE TABLE clients (id INT PRIMARY KEY, nom VARCHAR(20) NOT NULL);
CREATE TABLE factures (piece VARCHAR(8) PRIMARY KEY, client BIGINT, montant VARCHAR(12), devise CHAR(3));
INSERT INTO cours VALUES ('USD', 9.62, 1);
INSERT INTO clients VALUES (1, 'Atlas');
INSERT INTO factures VALUES ('F1', 1, '4320,00', 'usd'), ('F2', 2, '10', 'GBP');
CREATE MAPPING m FROM factures f TO 'SAGE-AR-INV' (INVOICE_ID = piece,
  CUST_NAME = COALESCE((SELECT nom FROM clients WHERE id = client), '?'), AMOUNT = montant * (SELECT taux FROM cours c WHERE c.devise = f.devise));
SELECT invoice_id, cust_name, amount, row_id FROM hfo.ar_inv;
-- | invoice_id | cust_name | amount     | row_id |
-- | F1         | Atlas     | 41558.4000 | 1      |
-- | F2         | ?         | NULL       | 2      |
INSERT INTO cours VALUES ('GBP', 12, 1);
UPDATE clients SET id = 2;
DELETE FROM cours WHERE devise = 'USD';
INSERT INTO factures VALUES ('F3', NULL, '0,50', 'GBP');
SELECT invoice_id, cust_name, amount, row_id FROM hfo.ar_inv;
-- | invoice_id | cust_name | amount   | row_id |
-- | F1         | ?         | NULL     | 1      |
-- | F2         | Atlas     | 120.0000 | 2      |
-- | F3         | ?         | 6.0000   | 3      |

-- What might find two rows is refused, and the key cannot go.
CREATE MAPPING bad FROM factures TO 'X-AR-INV' (AMOUNT = (SELECT taux FROM cours WHERE zone = client));
-- error: 1235 subquery
CREATE MAPPING bad FROM factures TO 'X-AR-INV' (AMOUNT = (SELECT taux FROM cours WHERE cours.devise = client));
-- error: 1235 subquery
CREATE MAPPING bad FROM factures TO 'X-AR-INV' (CUST_NAME = (SELECT nom FROM clients WHERE id = id));
-- error: 1235 subquery
ALTER TABLE cours DROP PRIMARY KEY;
-- error: 3730 mapping
