-- answers: worked out from the statements
CREATE TABLE factures (piece VARCHAR(8) PRIMARY KEY, nom VARCHAR(20), montant DECIMAL(10,2), note INT);
INSERT INTO factures VALUES ('F1', '3:é.-', 10, 0);
CREATE MAPPING sage FROM factures TO 'SI-AR-INV' (INVOICE_ID = piece, CUST_NAME = nom, AMOUNT = montant);
CREATE TABLE paid (id INT PRIMARY KEY, amount INT);
CREATE MAPPING sap FROM paid TO 'SAP-AR-PAY' (AMOUNT = amount);
INSERT INTO factures VALUES ('F2', NULL, 20, 0);
UPDATE factures SET note = 1;
BEGIN;
DELETE FROM factures;
ROLLBACK;
INSERT INTO paid VALUES (1, 5);
UPDATE factures SET nom = '' WHERE piece = 'F2';
-- @restart
UPDATE factures SET nom = '3:É.-', montant = NULL WHERE piece = 'F1';
DELETE FROM factures WHERE piece = 'F2';
SELECT seq, hfo_key, value FROM hfo_changes() ORDER BY seq;
-- | seq | hfo_key                       | value   |
-- | 1   | INSERT-SI-AR-INV-1-INVOICE_ID | F1      |
-- | 2   | INSERT-SI-AR-INV-1-CUST_NAME  | 3:é.-   |
-- | 3   | INSERT-SI-AR-INV-1-AMOUNT     | 10.0000 |
-- | 4   | INSERT-SI-AR-INV-2-INVOICE_ID | F2      |
-- | 5   | INSERT-SI-AR-INV-2-CUST_NAME  | NULL    |
-- | 6   | INSERT-SI-AR-INV-2-AMOUNT     | 20.0000 |
-- | 7   | INSERT-SAP-AR-PAY-1-AMOUNT    | 5.0000  |
-- | 8   | CHANGE-SI-AR-INV-2-CUST_NAME  |         |
-- | 9   | CHANGE-SI-AR-INV-1-CUST_NAME  | 3:É.-   |
-- | 10  | CHANGE-SI-AR-INV-1-AMOUNT     | NULL    |
-- | 11  | DELETE-SI-AR-INV-2-INVOICE_ID | NULL    |
-- | 12  | DELETE-SI-AR-INV-2-CUST_NAME  | NULL    |
-- | 13  | DELETE-SI-AR-INV-2-AMOUNT     | NULL    |
SELECT (SELECT GROUP_CONCAT(seq ORDER BY seq) FROM hfo_changes('sap')) AS sap, (SELECT COUNT(*) FROM hfo_changes('S')) AS part,
  (SELECT GROUP_CONCAT(seq ORDER BY seq) FROM hfo_changes('CHANGE-SI-AR-INV-1-')) AS one_row,
  (SELECT GROUP_CONCAT(seq ORDER BY seq) FROM hfo_changes('SI-AR-INV-AMOUNT', after => 3)) AS amounts,
  (SELECT GROUP_CONCAT(seq ORDER BY seq) FROM hfo_changes('AR-INV') WHERE seq >= 10) AS late;
-- | sap | part | one_row | amounts | late        |
-- | 7   | 0    | 9,10    | 6,10,13 | 10,11,12,13 |
SELECT hfo_key, source_system FROM hfo_changes('DW-AR-PAY');
-- | hfo_key                   | source_system |
-- | INSERT-DW-AR-PAY-1-AMOUNT | SAP           |
SELECT * FROM hfo_changes('SI-AR-INVOICE');
-- error: 1210 no dataset AR-INVOICE
SELECT * FROM hfo_changes('SI-AR-INV-AMONT');
-- error: 1210 no column AMONT
DROP MAPPING sap;
SELECT seq, hfo_key FROM hfo_changes(after => 13);
-- | seq | hfo_key                    |
-- | 14  | DELETE-SAP-AR-PAY-1-AMOUNT |
DELETE FROM bourse.hfo_log WHERE first_seq = 8;
SELECT seq FROM hfo_changes(after => 5);
-- error: 1210 up to seq 8 are no longer kept
ALTER TABLE bourse.hfo_log RETENTION '1d', DROP COLUMN body;
-- error: 1044

CREATE USER payments_reader;
GRANT SELECT ON hfo.ar_pay TO payments_reader;
-- @connection reader payments_reader
SELECT seq FROM hfo_changes();
-- | seq |
-- | 7   |
-- | 14  |
SELECT * FROM hfo_changes('SI-AR-INV');
-- error: 1142
SELECT COUNT(*) FROM bourse.hfo_log;
-- error: 1142
ALTER TABLE bourse.hfo_log RETENTION '1s';
-- error: 1142

-- @connection main
ALTER TABLE bourse.hfo_log RETENTION '1s';
-- @retry
SELECT COUNT(*) AS n FROM hfo_changes();
-- | n |
-- | 0 |
ALTER TABLE bourse.hfo_log REMOVE RETENTION;
UPDATE factures SET montant = 1;
SELECT seq FROM hfo_changes(after => 13);
-- error: 1210 up to seq 14 are no longer kept
SELECT seq FROM hfo_changes(after => 14);
-- | seq |
-- | 15  |
