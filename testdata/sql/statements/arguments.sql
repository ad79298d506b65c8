-- answers: worked out from the entries below
CREATE TABLE gl (entry_id INT, post_date DATE, account VARCHAR(9), debit DECIMAL(12,2), credit DECIMAL(12,2));
INSERT INTO gl VALUES (1, '2023-07-15', '1000', 100, 0), (1, '2023-07-15', '4000', 0, 100),
  (2, '2023-10-31', '1000', 20, 0), (2, '2023-10-31', '4000', 0, 20), (3, '2024-07-01', '1000', 3, 0), (3, '2024-07-01', '4000', 0, 3);
CREATE MAPPING books FROM gl TO 'SAGE-GL-LINE' (ENTRY_ID = entry_id, POST_DATE = post_date, ACCOUNT = account, DEBIT = debit, CREDIT = credit);

-- With no chart, the statements say what to do.
SELECT amount, note LIKE '%chart => ''generic''%CREATE MAPPING chart FROM t TO ''SAGE-GL-ACCOUNT'' (ACCOUNT = account, CATEGORY = category)' AS advises
FROM balance_sheet() WHERE line_item = 'unclassified_debits';
-- | amount   | advises |
-- | 123.0000 | 1       |
SELECT * FROM cash_flow();
-- error: 1210 there is no chart of accounts. Add chart => 'pcg'
CREATE TABLE t (account VARCHAR(9), category VARCHAR(9));
INSERT INTO t VALUES ('1', 'asset'), ('4', 'revenue');
CREATE MAPPING chart FROM t TO 'SAGE-GL-ACCOUNT' (ACCOUNT = account, CATEGORY = category);

SELECT amount FROM balance_sheet(as_of => '2023-10') WHERE line_item = 'total_equity';
-- | amount   |
-- | 120.0000 |
SELECT amount, period_start, period_end FROM income_statement('2023-08', '2024') WHERE line_item = 'profit';
-- | amount  | period_start | period_end |
-- | 23.0000 | 2023-08-01   | 2024-12-31 |
SELECT amount FROM income_statement(fiscal_year => 2024, period => 1, year_end => 6) WHERE line_item = 'profit';
-- | amount   |
-- | 100.0000 |
SELECT amount FROM income_statement(fiscal_year => 2024, period => 'q2', year_end => 6) WHERE line_item = 'profit';
-- | amount  |
-- | 20.0000 |
SELECT * FROM income_statement(fiscal_year => 2024, period => 13);
-- error: 1210 from 1 to 12

CREATE MAPPING other FROM gl TO 'SAP-GL-LINE' (ENTRY_ID = entry_id, POST_DATE = post_date, ACCOUNT = account, DEBIT = 2 * debit, CREDIT = 2 * credit);
SELECT amount FROM income_statement(source_system => 'sap') WHERE line_item = 'profit';
-- | amount   |
-- | 246.0000 |

-- The warehouse's chart, where 4 is revenue, does not classify a FEC file, where it is customers.
CREATE TABLE fec (EcritureNum INT, EcritureDate DATE, CompteNum VARCHAR(9), Debit INT, Credit INT);
INSERT INTO fec VALUES (1, '2023-01-05', '411', 50, 0), (1, '2023-01-05', '706', 0, 50), (2, '2023-12-31', '681000', 8, 0), (2, '2023-12-31', '281', 0, 8);
SELECT line_item, amount FROM income_statement(TABLE fec) WHERE NOT is_total;
-- | line_item    | amount  |
-- | revenue      | 50.0000 |
-- | depreciation | -8.0000 |

SELECT * FROM aged_receivables(TABLE (SELECT * FROM hfo.ar_inv WHERE entity = 'FR'));
-- error: 1210 add payments => TABLE hfo.ar_pay
SELECT COUNT(*) AS differences FROM ar_reconciliation('1000');
-- | differences |
-- | 3           |

CREATE USER clerk;
GRANT SELECT ON script_arguments.* TO clerk;
-- @connection clerk clerk
USE script_arguments;
SELECT amount FROM income_statement(TABLE fec) WHERE line_item = 'profit';
-- | amount  |
-- | 42.0000 |
SELECT amount FROM income_statement(TABLE gl, chart => 'generic') WHERE line_item = 'profit';
-- | amount   |
-- | 123.0000 |
SELECT amount FROM income_statement(TABLE gl, TABLE t) WHERE line_item = 'profit';
-- | amount   |
-- | 123.0000 |
SELECT * FROM income_statement(TABLE gl);
-- error: 1142 accounts => TABLE t
