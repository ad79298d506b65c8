-- answers: worked out from the files
-- A mirror with no primary key deletes an edited line and inserts it again. To its mapping that is one change.
-- @write bills.csv
-- > piece,montant
-- > F1,10
-- > F2,20
CREATE TABLE bills (piece VARCHAR(9), montant DECIMAL(8,2));
CREATE MAPPING m FROM bills TO 'SI-AR-INV' KEY (piece) (INVOICE_ID = piece, AMOUNT = montant);
CREATE SOURCE erp INTO bills FROM FILES WITH (path='bills.csv', mode='mirror');
-- @retry
SELECT SUM(amount) FROM hfo.ar_inv;
-- | SUM(amount) |
-- | 30.0000     |
-- @write bills.csv
-- > piece,montant
-- > F2,20
-- > F1,11
-- @retry
SELECT hfo_key, value FROM hfo_changes('SI-AR-INV') WHERE hfo_key NOT LIKE 'INSERT%';
-- | hfo_key                   | value   |
-- | CHANGE-SI-AR-INV-1-AMOUNT | 11.0000 |

-- A TIMESTAMP has its day on the clocks under which the mapping was made.
SET time_zone = '+09:00';
CREATE TABLE paid (id INT PRIMARY KEY, at TIMESTAMP);
CREATE MAPPING p FROM paid TO 'SI-AR-PAY' (PAYMENT_ID = id, PAY_DATE = at);
SET time_zone = '+00:00';
INSERT INTO paid VALUES (1, '2024-01-01 20:00:00'), (2, '2024-01-01 10:00:00');
UPDATE paid SET id = id + 1 ORDER BY id DESC;
SELECT payment_id, pay_date, row_id FROM hfo.ar_pay;
-- | payment_id | pay_date   | row_id |
-- | 2          | 2024-01-02 | 2      |
-- | 3          | 2024-01-01 | 3      |

-- A line that a cube on the dataset cannot take is a reject, and the file's other changes go on.
CREATE TABLE owed (piece VARCHAR(9) PRIMARY KEY, montant DECIMAL(18,2));
CREATE MAPPING o FROM owed TO 'SI-AP-INV' (INVOICE_ID = piece, AMOUNT = montant);
CREATE CUBE cubed FROM hfo.ap_inv DIMENSIONS (source_system) MEASURES (SUM(amount * amount * amount) AS volume);
-- @write owed.csv
-- > piece,montant
-- > F1,2
-- > F2,99999999999999
-- > F3,3
CREATE SOURCE owing INTO owed FROM FILES WITH (path='owed.csv', mode='mirror');
-- @retry
SELECT ROUND(volume) AS volume FROM cubed;
-- | volume |
-- | 35     |
SELECT place FROM bourse.rejects WHERE source = 'owing';
-- | place      |
-- | owed.csv:3 |
