-- answers: worked out by hand: 4320 at 9.62 is 41558.40
CREATE TABLE fx (day DATE, code CHAR(3), mad DECIMAL(12,6), PRIMARY KEY (day, code));
CREATE MAPPING rates FROM fx TO 'BANK-MD-FX' (RATE_DATE = day, FROM_CURRENCY = code, TO_CURRENCY = 'MAD', RATE = mad);
INSERT INTO fx VALUES ('2018-12-03', 'USD', 9.62);
CREATE TABLE factures (piece VARCHAR(8) PRIMARY KEY, jour VARCHAR(10), montant VARCHAR(12), devise CHAR(3));
CREATE MAPPING sage FROM factures TO 'SAGE-AR-INV'
  (INVOICE_ID = piece, INV_DATE = jour, AMOUNT = convert_currency(montant, devise, 'MAD', jour), CURRENCY = 'MAD');
INSERT INTO factures VALUES ('F1', '14/12/2018', '4320,00', 'USD'), ('F2', '14/12/2018', '10', 'GBP'), ('F3', '14/12/2018', '7', 'MAD');
SELECT invoice_id, amount FROM hfo.ar_inv;
-- | invoice_id | amount     |
-- | F1         | 41558.4000 |
-- | F3         | 7.0000     |
SELECT COUNT(*) AS n FROM bourse.rejects WHERE reason LIKE '%no rate from GBP to MAD is in force on 2018-12-14%';
-- | n |
-- | 1 |
INSERT INTO fx VALUES ('2018-12-14', 'GBP', 12), ('2018-12-14', 'USD', 10);
SELECT invoice_id, amount FROM hfo.ar_inv;
-- | invoice_id | amount     |
-- | F1         | 43200.0000 |
-- | F2         | 120.0000   |
-- | F3         | 7.0000     |
SELECT value FROM hfo_changes('CHANGE-SAGE');
-- | value      |
-- | 43200.0000 |
DELETE FROM fx WHERE code = 'USD';
SELECT invoice_id FROM hfo.ar_inv;
-- | invoice_id |
-- | F2         |
-- | F3         |
