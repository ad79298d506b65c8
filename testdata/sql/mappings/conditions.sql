-- answers: worked out from the rows above
CREATE TABLE w (id INT PRIMARY KEY, kind CHAR(1), day VARCHAR(20), total VARCHAR(20), n BIGINT);
CREATE MAPPING m FROM w WHERE total > 0 AND n * n > 0 AND STR_TO_DATE(day, '%d/%m/%Y') > '2018-01-01' AND kind = 'i'
  TO 'SAGE-AR-INV' (INVOICE_ID = id, AMOUNT = total);
INSERT INTO w VALUES (1, 'I', '01/02/2019', '0,50', 1), (2, 'i', 'soon', '1', 1), (3, 'i', '01/02/2019', '5', 9999999999),
  (4, 'i', '01/02/2019', 'abc', 1), (5, 'x', 'soon', 'abc', 9999999999), (6, 'i', '01/02/2019', '-0,50', 1), (7, NULL, '01/02/2019', '1', 1);
SELECT invoice_id, amount FROM hfo.ar_inv;
-- | invoice_id | amount |
-- | 1          | 0.5000 |
SELECT RIGHT(place, 1) AS id, SUBSTRING_INDEX(reason, ':', 1) AS bad FROM bourse.rejects WHERE source = 'm';
-- | id | bad   |
-- | 2  | WHERE |
-- | 3  | WHERE |
-- | 4  | WHERE |
UPDATE w SET n = 2 WHERE id = 3;
SELECT SUM(amount) FROM hfo.ar_inv;
-- | SUM(amount) |
-- | 5.5000      |

-- A missing rate in WHERE is a reject until the rate comes, in a join by a comma too.
CREATE TABLE fx (day DATE, from_currency CHAR(3), to_currency CHAR(3), rate DECIMAL(9,4));
CREATE TABLE kinds (kind CHAR(1) PRIMARY KEY, ccy CHAR(3));
INSERT INTO kinds VALUES ('i', 'USD');
CREATE MAPPING big FROM w, kinds WHERE w.kind = kinds.kind AND convert_currency(n, ccy, 'MAD', '2019-02-01', TABLE fx) > 10
  TO 'SAGE-AR-PAY' (PAYMENT_ID = id, AMOUNT = n);
SELECT COUNT(*) AS n FROM bourse.rejects WHERE source = 'big' AND reason LIKE 'WHERE: %no rate from USD to MAD%';
-- | n |
-- | 5 |
INSERT INTO fx VALUES ('2019-02-01', 'USD', 'MAD', 9.62);
SELECT payment_id FROM hfo.ar_pay;
-- | payment_id |
-- | 3          |

-- Below the mapping, texts are read as SQL reads them, and it says so.
CREATE MAPPING lax FROM (SELECT id, total * 2 AS twice FROM w) AS d TO 'SAGE-AP-INV' KEY (id) (AMOUNT = twice);
SELECT @@warning_count AS n;
-- | n |
-- | 1 |
CREATE MAPPING wrong FROM w TO 'SAGE-AP-INV' (total AS AMOUNT);
-- error: 1235 write COLUMN = expression
SELECT convert_currency(1, 'USD', 'MAD', whenever => '2019-02-01');
-- error: 1210 An argument is unknown
SELECT convert_currency(1, 'USD', 'MAD', '2019-02-01', TABLE fx, 'EUR', 'EUR', 1, 1);
-- error: 1210 An argument is unknown
