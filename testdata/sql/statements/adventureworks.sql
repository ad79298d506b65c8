-- answers: the check values of the shared data's README
-- @shared data/erp/adventureworks_accounts.csv
-- @shared data/erp/adventureworks_finance.csv
CREATE VIEW chart (account, parent, code, parent_code, name, category, operator, formula, unit, options) AS
  SELECT * FROM read_file('adventureworks_accounts.csv');
CREATE VIEW facts (id, post_date, entity, department, scenario, account, amount, stamp) AS SELECT * FROM read_file('adventureworks_finance.csv');
SELECT line_item, amount FROM balance_sheet(TABLE facts, TABLE chart, '2011-01-29', balances => TRUE)
WHERE line_item IN ('total_assets', 'total_equity_and_liabilities') OR note IS NOT NULL;
-- | line_item                    | amount      |
-- | total_assets                 | 614878.0000 |
-- | total_equity_and_liabilities | 614878.0000 |
SELECT line_item, amount FROM balance_sheet(TABLE facts, TABLE chart, '2013-11', balances => TRUE)
WHERE line_item IN ('total_assets', 'total_equity_and_liabilities') OR note IS NOT NULL;
-- | line_item                    | amount       |
-- | total_assets                 | 1721491.0000 |
-- | total_equity_and_liabilities | 1721491.0000 |
SELECT amount FROM income_statement(TABLE facts, TABLE chart, '2011-01', balances => TRUE) WHERE line_item = 'profit';
-- | amount    |
-- | 8397.0000 |
SELECT amount FROM income_statement(TABLE facts, TABLE chart, '2013-11', balances => TRUE) WHERE line_item = 'profit';
-- | amount     |
-- | 98196.0000 |

-- The file's cash, account 4, in December and January.
SELECT line_item, amount FROM cash_flow(TABLE facts, TABLE chart, '2011-01', balances => TRUE) WHERE section IN ('cash', 'problems');
-- | line_item          | amount      |
-- | net_change_in_cash | 72125.0000  |
-- | opening_cash       | 76978.0000  |
-- | closing_cash       | 149103.0000 |

-- Accounts 43 and 46, which the chart types as liabilities under the heading Owners Equity.
SELECT share_premium, retained_earnings FROM changes_in_equity(TABLE facts, TABLE chart, '2011-01', balances => TRUE) WHERE line_item = 'closing_equity';
-- | share_premium | retained_earnings |
-- | -89958.0000   | -17111.0000       |
