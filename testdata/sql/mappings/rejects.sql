-- answers: worked out from the rows above
CREATE TABLE raw (id VARCHAR(9), day VARCHAR(20), total VARCHAR(30), ccy VARCHAR(9));
CREATE MAPPING m FROM raw TO 'SAGE-AR-INV' KEY (id) (INVOICE_ID = id, INV_DATE = day, AMOUNT = total, CURRENCY = ccy);
INSERT INTO raw VALUES ('a', '14/12/2018', '4320,00', 'USD'), ('b', '20181214', '1 234,56785', NULL), ('c', '', ' -0.00005 ', 'EUR'),
  ('d', '2018-02-30', '1', 'EUR'), ('e', '01/02/2018', '1', 'EUR'), ('f', NULL, 'n/a', 'EUR'), ('g', NULL, '100000000000000', 'EUR'),
  ('h', NULL, '1', 'EURO'), ('i', NULL, '1,234', 'EUR'), (NULL, NULL, '1', 'EUR'), ('A', NULL, '7', 'EUR');
-- affected: 11
SELECT invoice_id, inv_date, amount FROM hfo.ar_inv;
-- | invoice_id | inv_date   | amount    |
-- | a          | 2018-12-14 | 4320.0000 |
-- | b          | 2018-12-14 | 1234.5679 |
-- | c          | NULL       | -0.0001   |
SELECT place, reason FROM bourse.rejects WHERE source = 'm';
-- | place                  | reason |
-- | SAGE-AR-INV, id = "d"  | INV_DATE: '2018-02-30' in column 'inv_date' is not a date |
-- | SAGE-AR-INV, id = "e"  | INV_DATE: '01/02/2018' in column 'inv_date' could be more than one date: set the option date_format to 'dmy', 'mdy' or 'ymd', in WITH (…) after the mapping's columns |
-- | SAGE-AR-INV, id = "f"  | AMOUNT: 'n/a' in column 'amount' is not a number |
-- | SAGE-AR-INV, id = "g"  | AMOUNT: 100000000000000 is out of range for column 'amount', which is decimal(18,4) |
-- | SAGE-AR-INV, id = "h"  | CURRENCY: The value is too long for column 'currency', which is varchar(3) |
-- | SAGE-AR-INV, id = "i"  | AMOUNT: '1,234' in column 'amount' could be 1234 or 1.234: set the option decimal to '.' or ',', in WITH (…) after the mapping's columns |
-- | SAGE-AR-INV, id = null | The key id is NULL |
-- | SAGE-AR-INV, id = "A"  | Duplicate key: an earlier row has the same id. KEY must tell the rows apart |
SELECT CAST(record AS CHAR) AS record FROM bourse.rejects WHERE place LIKE '%"f"';
-- | record |
-- | {"AMOUNT": "n/a", "CURRENCY": "EUR", "INV_DATE": null, "INVOICE_ID": "f"} |

-- A mended row comes in, a spoiled one leaves, and a duplicate takes the place of the row that goes.
UPDATE raw SET total = IF(id = 'f', '2', 'x') WHERE id IN ('b', 'f');
DELETE FROM raw WHERE total = '4320,00';
REFRESH MAPPING m;
SELECT invoice_id, amount, row_id FROM hfo.ar_inv;
-- | invoice_id | amount  | row_id |
-- | A          | 7.0000  | 1      |
-- | c          | -0.0001 | 3      |
-- | f          | 2.0000  | 4      |
SELECT COUNT(*) FROM bourse.rejects;
-- | COUNT(*) |
-- | 9        |
DELETE FROM raw WHERE id NOT IN ('e', 'i');
CREATE OR REPLACE MAPPING m FROM raw TO 'SAGE-AR-INV' KEY (id) (INVOICE_ID = id, INV_DATE = day, AMOUNT = total) WITH (date_format='dmy', decimal=',');
SELECT invoice_id, inv_date, amount FROM hfo.ar_inv;
-- | invoice_id | inv_date   | amount |
-- | e          | 2018-02-01 | 1.0000 |
-- | i          | NULL       | 1.2340 |

-- What would be a warning or an error inside an expression is a reject too, never a 0 or a NULL.
CREATE TABLE paid (id INT PRIMARY KEY, day VARCHAR(20), total VARCHAR(20), n BIGINT, big DECIMAL(30,6));
CREATE MAPPING p FROM paid TO 'SAP-AR-PAY'
  (PAYMENT_ID = id, PAY_DATE = STR_TO_DATE(day, '%d.%m.%Y'), AMOUNT = COALESCE(total * 9.62, 10 / (n * n), big));
INSERT INTO paid VALUES (1, '01.02.2018', '4320,50', NULL, NULL), (2, 'soon', '1', NULL, NULL), (3, NULL, '12abc', NULL, NULL),
  (4, NULL, NULL, 0, NULL), (5, NULL, NULL, 9999999999, NULL), (6, NULL, NULL, NULL, 1e20), (7, NULL, NULL, 2, NULL);
SELECT payment_id, pay_date, amount FROM hfo.ar_pay;
-- | payment_id | pay_date   | amount     |
-- | 1          | 2018-02-01 | 41563.2100 |
-- | 7          | NULL       | 2.5000     |
SELECT RIGHT(place, 1) AS id, SUBSTRING_INDEX(reason, ':', 1) AS bad FROM bourse.rejects WHERE source = 'p';
-- | id | bad      |
-- | 2  | PAY_DATE |
-- | 3  | AMOUNT   |
-- | 4  | AMOUNT   |
-- | 5  | AMOUNT   |
-- | 6  | AMOUNT   |
CREATE MAPPING exact FROM paid TO 'SAP-AP-PAY' (PAYMENT_ID = id, AMOUNT = big);
SHOW WARNINGS;
-- | Level   | Code | Message |
-- | Warning | 1265 | The mapping 'script_rejects.exact' left out 1 of its rows: see bourse.rejects |
UPDATE paid SET big = IF(id = 6, -1.00005, 99999999999999.99995) WHERE id > 5;
SELECT payment_id, amount FROM hfo.ap_pay WHERE payment_id > 5;
-- | payment_id | amount  |
-- | 6          | -1.0001 |

-- Rejects are shown to those who may read the source, and a mapping needs INSERT on its dataset.
CREATE USER map_ann;
GRANT SELECT, REFERENCES ON paid TO map_ann;
GRANT CREATE VIEW ON script_rejects.* TO map_ann;
GRANT SELECT ON bourse.* TO map_ann;
-- @connection ann map_ann
SELECT DISTINCT source FROM bourse.rejects;
-- | source |
-- | p      |
-- | exact  |
CREATE MAPPING script_rejects.mine FROM script_rejects.paid TO 'X-AR-PAY' (PAYMENT_ID = id);
-- error: 1142 INSERT
DROP MAPPING script_rejects.p;
-- error: 1044
-- @connection main
GRANT INSERT ON hfo.* TO map_ann;
-- @connection ann
CREATE MAPPING script_rejects.mine FROM script_rejects.raw TO 'X-AR-PAY' (PAYMENT_ID = id);
-- error: 1142 SELECT
CREATE MAPPING script_rejects.mine FROM script_rejects.paid TO 'X-AR-PAY' (PAYMENT_ID = id);

-- A mapping passes on no rows that neither its creator nor the reader may read.
-- @connection main
GRANT SELECT ON hfo.* TO map_ann;
REVOKE SELECT ON paid FROM map_ann;
SELECT COUNT(*) FROM hfo.ar_pay WHERE source_system = 'X';
-- | COUNT(*) |
-- | 7        |
-- @connection ann
SELECT COUNT(*) FROM hfo.ar_pay;
-- error: 1356 script_rejects.mine
-- @connection main
DROP MAPPING mine;
-- @connection ann
SELECT COUNT(*) FROM hfo.ar_pay WHERE source_system = 'X';
-- | COUNT(*) |
-- | 0        |
