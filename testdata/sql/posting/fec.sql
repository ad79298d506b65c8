-- answers: the check values of the shared data's README
-- @shared data/erp/fec_ledger.txt
CREATE TABLE fec AS SELECT * FROM read_file('fec_ledger.txt', encoding => 'windows-1252');
CREATE MAPPING books FROM fec TO 'FEC-GL-LINE' (JOURNAL = JournalCode, ENTRY_ID = EcritureNum, POST_DATE = EcritureDate,
  ACCOUNT = CompteNum, DEBIT = Debit, CREDIT = Credit);
CREATE TABLE sheet AS SELECT line_item, amount FROM balance_sheet('2023-12-31');
CLOSE PERIOD 2023;
SELECT LEFT(account, 1) AS class, SUM(debit - credit) AS carried FROM hfo.gl_line WHERE journal = 'CLOSE' GROUP BY class;
-- | class | carried     |
-- | 1     | 1281.0900   |
-- | 6     | -37758.4000 |
-- | 7     | 36477.3100  |
SELECT amount FROM income_statement(fiscal_year => 2023) WHERE line_item = 'profit';
-- | amount     |
-- | -1281.0900 |
SELECT COUNT(*) AS moved FROM balance_sheet('2023-12-31') b JOIN sheet USING (line_item) WHERE line_item LIKE 'total%' AND b.amount <> sheet.amount;
-- | moved |
-- | 0     |

-- The file has no key, so a new date is a delete and an insert. Neither gets through.
UPDATE fec SET EcritureDate = '2024-01-01' WHERE Debit > 1000;
SELECT COUNT(*) AS n, SUM(debit) AS debit FROM hfo.gl_line WHERE journal <> 'CLOSE';
-- | n   | debit       |
-- | 934 | 225682.2300 |
