-- answers: worked out from the rows
CREATE TABLE inv (invoice_id VARCHAR(9), cust_id VARCHAR(9), inv_date DATE, due_date DATE, amount DECIMAL(9,2), currency CHAR(3));
CREATE TABLE pay (payment_id INT, invoice_id VARCHAR(9), cust_id VARCHAR(9), pay_date DATETIME, amount DECIMAL(9,2), currency CHAR(3));
INSERT INTO inv VALUES ('due', 'a', '2024-03-01', '2024-03-31', 1, 'EUR'), ('d1', 'a', '2024-03-01', '2024-03-30', 2, 'EUR'),
  ('d30', 'a', '2024-02-01', '2024-03-01', 4, 'EUR'), ('d31', 'a', '2024-02-01', '2024-02-29', 8, 'EUR'),
  ('d90', 'b', '2024-01-01', NULL, 16, 'EUR'), ('d91', 'b', '2023-12-01', '2023-12-31', 32, 'EUR'),
  ('undated', 'b', NULL, NULL, 64, 'EUR'), ('later', 'b', '2024-04-01', '2024-05-01', 128, 'EUR'),
  ('note', 'b', '2024-03-20', NULL, -0.5, 'EUR'), ('usd', 'a', '2024-03-01', '2024-04-30', 100, 'USD');
SELECT invoice_id, kind, days_overdue, bucket, open_amount FROM receivables_ageing(TABLE inv, '2024-03-31');
-- | invoice_id | kind        | days_overdue | bucket  | open_amount |
-- | due        | invoice     | 0            | current | 1.00        |
-- | d1         | invoice     | 1            | 1-30    | 2.00        |
-- | d30        | invoice     | 30           | 1-30    | 4.00        |
-- | d31        | invoice     | 31           | 31-60   | 8.00        |
-- | d90        | invoice     | 90           | 61-90   | 16.00       |
-- | d91        | invoice     | 91           | over 90 | 32.00       |
-- | undated    | invoice     | NULL         | undated | 64.00       |
-- | note       | credit note | 11           | 1-30    | -0.50       |
-- | usd        | invoice     | -30          | current | 100.00      |

-- In turn: a full payment, two equal parts, an overpayment, one too late, an advance, another currency, another customer.
INSERT INTO pay VALUES (1, 'D1', 'a', '2024-03-31 23:59:59', 2, 'EUR'), (2, 'd31', NULL, '2024-03-05', 3, NULL), (2, 'd31', NULL, '2024-03-05', 3, NULL),
  (3, 'd30', 'a', '2024-03-05', 5, 'EUR'), (4, 'd91', 'b', '2024-04-01', 32, 'EUR'), (5, 'later', 'b', '2024-03-15', 28, 'EUR'),
  (6, 'usd', 'a', '2024-03-15', 90, 'EUR'), (7, 'due', 'b', '2024-03-15', 1, 'EUR');
SELECT cust_id, currency, not_due, days_1_30, days_31_60, days_61_90, over_90, undated, unapplied, open_amount
FROM receivables_ageing(TABLE inv, TABLE pay, as_of => DATE '2024-03-31', by => 'Customer');
-- | cust_id | currency | not_due | days_1_30 | days_31_60 | days_61_90 | over_90 | undated | unapplied | open_amount |
-- | a       | EUR      | 1.00    | -1.00     | 2.00       | 0.00       | 0.00    | 0.00    | -90.00    | -88.00      |
-- | b       | EUR      | 0.00    | -0.50     | 0.00       | 16.00      | 32.00   | 64.00   | -29.00    | 82.50       |
-- | a       | USD      | 100.00  | 0.00      | 0.00       | 0.00       | 0.00    | 0.00    | 0.00      | 100.00      |
SELECT invoice_id, invoiced, paid, open_amount FROM ar_aging('2024-04', TABLE inv, TABLE pay) WHERE invoice_id IN ('later', 'd91');
-- | invoice_id | invoiced | paid  | open_amount |
-- | later      | 128.00   | 28.00 | 100.00      |
SELECT * FROM ageing(TABLE inv, '2024-Q1', 'bucket', buckets => '45', basis => 'inv_date', currency => 'eur');
-- | entity | currency | bucket_no | bucket  | items | open_amount |
-- | NULL   | EUR      | 1         | 1-45    | 3     | 2.50        |
-- | NULL   | EUR      | 2         | over 45 | 4     | 60.00       |
-- | NULL   | EUR      | 3         | undated | 1     | 64.00       |
SELECT SUM(open_amount) FROM receivables_ageing(TABLE inv, TABLE pay, currency => 'USD');
-- | SUM(open_amount) |
-- | 100.00           |

-- Instalments are paid oldest first, and a credit note with the invoice's number counts as a payment.
DELETE FROM inv;
DELETE FROM pay;
INSERT INTO inv VALUES ('1', 'a', '2024-01-01', '2024-01-31', 100, 'EUR'), ('1', 'a', '2024-01-01', '2024-02-29', 100, 'EUR'),
  ('1', 'a', '2024-01-01', '2024-03-31', 100, 'EUR'), ('1', 'a', '2024-03-01', NULL, -30, 'EUR');
INSERT INTO pay VALUES (1, '1', 'a', '2024-02-01', 120, 'EUR');
SELECT due_date, open_amount FROM receivables_ageing(TABLE inv, TABLE pay, '2024-03-31');
-- | due_date   | open_amount |
-- | 2024-02-29 | 50.00       |
-- | 2024-03-31 | 100.00      |

-- Two systems use the same numbers. A bank has no invoices, so its payments look in all systems.
CREATE TABLE bills (source_system VARCHAR(9), invoice_id INT, vendor_id INT, inv_date DATE, amount INT);
CREATE TABLE paid (source_system VARCHAR(9), invoice_id INT, pay_date DATE, amount DOUBLE);
INSERT INTO bills VALUES ('SAP', 1, 7, '2024-01-01', 100), ('SAGE', 1, 7, '2024-01-01', 200), ('SAGE', 2, 7, '2024-01-01', 400);
INSERT INTO paid VALUES ('SAP', 1, '2024-01-02', 10), ('SAP', 2, '2024-01-02', 20), ('BANK', 1, '2024-01-02', 0.1), ('BANK', 2, '2024-01-02', 40);
SELECT source_system, vendor_id, kind, invoice_id, open_amount FROM payables_ageing(TABLE bills, TABLE paid, 2024);
-- | source_system | vendor_id | kind    | invoice_id | open_amount |
-- | SAP           | 7         | invoice | 1          | 90.0000     |
-- | SAGE          | 7         | invoice | 1          | 200.0000    |
-- | SAGE          | 7         | invoice | 2          | 360.0000    |
-- | SAP           | NULL      | payment | 2          | -20.0000    |
-- | BANK          | NULL      | payment | 1          | -0.1000     |

SELECT * FROM receivables_ageing(TABLE inv, '31/03/2024');
-- error: 1210 as_of must be a date
SELECT * FROM receivables_ageing(TABLE inv, buckets => '60,30');
-- error: 1210 rising numbers of days
SELECT * FROM receivables_ageing(TABLE pay);
-- error: 1210 invoices needs a column inv_date
SELECT COUNT(*) FROM receivables_ageing(TABLE inv, entity => ''' OR TRUE -- \\{as_of}');
-- | COUNT(*) |
-- | 0        |
