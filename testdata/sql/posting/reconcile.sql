-- answers: worked out from the rows
CREATE TABLE inv (invoice_id VARCHAR(9), cust_id VARCHAR(9), inv_date DATE, amount DECIMAL(9,2));
CREATE TABLE pay (payment_id VARCHAR(9), invoice_id VARCHAR(9), cust_id VARCHAR(9), pay_date DATE, amount DECIMAL(9,2));
CREATE TABLE gl (entry_id INT, post_date DATE, account INT, document VARCHAR(9), party_id VARCHAR(9), debit DECIMAL(9,2), credit DECIMAL(9,2));
INSERT INTO inv VALUES ('same', 'a', '2024-01-01', 100), ('typo', 'a', '2024-01-02', 45), ('lost', 'b', '2024-01-03', 9), ('late', 'b', '2024-01-31', 500);
-- The ledger knows one payment by its own number, and the other by its invoice's.
INSERT INTO pay VALUES ('p1', 'same', 'a', '2024-01-05', 30), ('p2', 'same', 'a', '2024-01-06', 20);
INSERT INTO gl VALUES (1, '2024-01-01', 41100, 'same', 'a', 100, NULL), (1, '2024-01-01', 70600, 'same', 'a', NULL, 100),
  (2, '2024-01-02', 41100, 'typo', 'a', 54, NULL), (3, '2024-01-05', 41100, 'p1', 'a', NULL, 30), (4, '2024-01-06', 41100, 'same', 'a', NULL, 20),
  (5, '2024-02-01', 41101, 'late', 'b', 500, NULL), (6, '2024-01-09', 41600, NULL, NULL, 7, NULL), (7, '2024-01-09', 41600, '', NULL, NULL, 7);

-- The totals agree, and the documents do not.
SELECT subledger, control, status FROM reconcile(TABLE inv, TABLE pay, TABLE gl, by => 'total');
-- | subledger | control | status |
-- | 604.00    | 604.00  | match  |
SELECT document, party_id, subledger, control, difference, status, entry FROM reconcile_receivables(TABLE inv, TABLE pay, TABLE gl, '411, 416', '2024-01');
-- | document | party_id | subledger | control | difference | status            | entry |
-- | NULL     | NULL     | 0.00      | 7.00    | -7.00      | not in sub-ledger | 6     |
-- | NULL     | NULL     | 0.00      | -7.00   | 7.00       | not in sub-ledger | 7     |
-- | late     | b        | 500.00    | 0.00    | 500.00     | not in ledger     | NULL  |
-- | lost     | b        | 9.00      | 0.00    | 9.00       | not in ledger     | NULL  |
-- | typo     | a        | 45.00     | 54.00   | -9.00      | differs           | 2     |
SELECT party_id, difference FROM reconcile('AR', 411, invoices => TABLE inv, payments => TABLE pay, gl => TABLE gl, by => 'customer');
-- | party_id | difference |
-- | a        | -9.00      |
-- | b        | 9.00       |

-- Payments and invoices are numbered alike.
DELETE FROM inv;
DELETE FROM pay;
DELETE FROM gl;
INSERT INTO inv VALUES ('1', 'a', '2024-01-01', 100), ('2', 'a', '2024-01-01', 200);
INSERT INTO pay VALUES ('1', '2', 'a', '2024-01-05', 30), ('2', '1', 'a', '2024-01-05', 40);
INSERT INTO gl VALUES (1, '2024-01-01', 411, '1', 'a', 100, 0), (2, '2024-01-01', 411, '2', 'a', 200, 0),
  (3, '2024-01-05', 411, '1', 'a', 0, 30), (4, '2024-01-05', 411, '1', 'a', 0, 40);
SELECT COUNT(*) FROM reconcile(TABLE inv, TABLE pay, TABLE gl);
-- | COUNT(*) |
-- | 0        |
SELECT * FROM reconcile('GL');
-- error: 1210 subledger must be one of
SELECT * FROM reconcile('AR', '2024-01-31');
-- error: 1210 give a date as as_of
