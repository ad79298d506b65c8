-- answers: worked out from the rows above
-- @needs BOURSE_HBASE
CREATE TABLE bills (id INT PRIMARY KEY, total DECIMAL(8,2)) ENGINE=HBASE CONNECTION='hbase://${BOURSE_HBASE}/script_mapping_bills';
INSERT INTO bills VALUES (1, 10);
CREATE MAPPING m FROM bills TO 'SAP-AR-INV' (INVOICE_ID = id, AMOUNT = total);
INSERT INTO bills VALUES (2, 20);
UPDATE bills SET total = 11 WHERE id = 1;
-- @retry
SELECT invoice_id, amount, row_id FROM hfo.ar_inv;
-- | invoice_id | amount  | row_id |
-- | 1          | 11.0000 | 1      |
-- | 2          | 20.0000 | 2      |
-- @restart
DELETE FROM bills WHERE id = 1;
REFRESH MAPPING m;
SELECT invoice_id, row_id FROM hfo.ar_inv;
-- | invoice_id | row_id |
-- | 2          | 2      |
DROP MAPPING m;
DROP TABLE bills;
