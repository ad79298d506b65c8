-- answers: the check values of the shared data's README, and sums of the file's lines
-- @shared data/erp/fec_ledger.txt
CREATE TABLE fec AS SELECT * FROM read_file('fec_ledger.txt', encoding => 'windows-1252');
CREATE MAPPING books FROM fec TO 'FEC-GL-LINE' (JOURNAL = JournalCode, ENTRY_ID = EcritureNum, POST_DATE = EcritureDate,
  ACCOUNT = CompteNum, ACCOUNT_NAME = CompteLib, DEBIT = Debit, CREDIT = Credit);
SELECT COUNT(*) AS accounts, SUM(debit) AS debit, SUM(credit) AS credit FROM trial_balance(2023);
-- | accounts | debit       | credit      |
-- | 48       | 225682.2300 | 225682.2300 |
SELECT LEFT(account, 1) AS class, SUM(balance) AS balance FROM trial_balance(TABLE fec) GROUP BY class;
-- | class | balance     |
-- | 1     | -1230.2600  |
-- | 3     | 17121.0900  |
-- | 4     | -43233.8400 |
-- | 5     | 26061.9200  |
-- | 6     | 37758.4000  |
-- | 7     | -36477.3100 |
SELECT COUNT(*) AS problems FROM ledger_problems();
-- | problems |
-- | 0        |
SELECT amount FROM income_statement(fiscal_year => 2023) WHERE line_item = 'profit';
-- | amount     |
-- | -1281.0900 |
SELECT COUNT(*) AS sides, COUNT(DISTINCT amount) AS totals FROM balance_sheet('2023-12-31') WHERE line_item IN ('total_assets', 'total_equity_and_liabilities');
-- | sides | totals |
-- | 2     | 1      |
SELECT line_item, amount FROM cash_flow(TABLE fec, 2023) WHERE section = 'cash';
-- | line_item          | amount     |
-- | net_change_in_cash | 13059.4800 |
-- | opening_cash       | 13002.4400 |
-- | closing_cash       | 26061.9200 |
SELECT line_item, amount FROM changes_in_equity(2023);
-- | line_item      | amount     |
-- | opening_equity | 1230.2600  |
-- | profit         | -1281.0900 |
-- | closing_equity | -50.8300   |

CREATE USER clerk;
-- @connection clerk clerk
SELECT * FROM balance_sheet();
-- error: 1142
